import { idsOf, type Release } from "../change/release.js";
import type { Git } from "../git/git.js";
import { removeWorktree } from "../git/worktrees.js";
import type { Context } from "./context.js";
import { removeDemo } from "./demo.js";
import { worktreePath } from "./project.js";
import { changeOf, updateChanges } from "./step.js";

/** Commits or edits that were made after the consent did not ship, and must not vanish. */
function cleanUp(context: Context, git: Git, { parts }: Release): void {
  for (const { id, head, to } of parts) {
    // After a squash nothing else holds these commits, and a revert needs them.
    git.run(["update-ref", `refs/sayso/live/${id}`, to]);
    const { work } = changeOf(context, id);
    const path = worktreePath(context, id);
    const untouched = work && (git.commitOf(`refs/heads/${work.branch}`) ?? head) === head;
    if (untouched && removeWorktree(git, path, work.branch)) git.attempt(["update-ref", "-d", `refs/sayso/kept/${id}`]);
    else if (work) context.progress(`Kept ${path}, which holds work that did not ship.`);
  }
  removeDemo(
    context,
    git,
    parts.map(({ id }) => id),
  );
}

/** Moves the changes of a release that has ended. Its own file is the record, so this can be repeated after a kill. */
export async function finishRelease(context: Context, git: Git, release: Release): Promise<void> {
  const { id, kind, status, candidate, target, parts, deployment = "unchecked" } = release;
  if (status === "done" && kind === "golive") cleanUp(context, git, release);
  await updateChanges(context, idsOf(release), (all) =>
    all.forEach(({ change, take }, index) => {
      if (change.release !== id) return;
      delete change.release;
      if (status === "abandoned") return take({ type: "abandon" }, id);
      take({ type: kind === "golive" ? "ship" : "revert", candidate }, id);
      if (kind === "golive") change.live = { at: new Date().toISOString(), target, part: parts[index]!, deployment };
      // One that was reverted before it was ever live keeps its branch.
      if (change.live) delete change.work;
    }),
  );
}
