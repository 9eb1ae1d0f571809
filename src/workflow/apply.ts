import { existsSync } from "node:fs";
import type { Change, Work } from "../change/change.js";
import { parsePlan } from "../change/plan.js";
import { SaysoError } from "../error.js";
import type { Git } from "../git/git.js";
import { BRANCH_PREFIX } from "../git/repository.js";
import { carriedTree, patchedTree } from "../git/trees.js";
import { ensureWorktree } from "../git/worktrees.js";
import { noteDifference, requireApproved } from "./approval.js";
import { baseFor, messageFor } from "./candidate.js";
import type { Context } from "./context.js";
import { requireProject, tipOf, worktreePath } from "./project.js";
import { changeOf, type Stepped, updateChange, viewOf, workingOn } from "./step.js";

export interface Applied extends Stepped {
  worktree: string;
  /** The rest is for a person or an agent to do there. */
  byHand: boolean;
}

export function requireInGit(change: Change): void {
  if (change.plan?.outside)
    throw new SaysoError(
      "not-allowed",
      `${change.id} is work outside git.`,
      `Do it, then run: sayso done ${change.id}`,
    );
}

export function requireCommitted(worktree: Git, id: string): void {
  const [path] = worktree.uncommitted();
  if (path)
    throw new SaysoError(
      "not-allowed",
      `${worktree.folder} has uncommitted work (${path}).`,
      `Commit it with: sayso apply ${id} --done`,
    );
}

/** The change's own worktree. The branch is recorded before it is made, so a kill cannot orphan it. */
export async function openWorktree(context: Context, git: Git, change: Change): Promise<{ worktree: Git; work: Work }> {
  let { work } = change;
  const path = worktreePath(context, change.id);
  if (!work) {
    if (existsSync(path))
      throw new SaysoError(
        "not-allowed",
        `${path} still holds earlier work on ${change.id}.`,
        "Save what you need from it, delete it, and run this again.",
      );
    const base = baseFor(
      context,
      git,
      tipOf(git, context.workspace.settings(), change.approval!.target!, "try"),
      change,
    );
    let branch = BRANCH_PREFIX + change.id;
    for (let count = 2; git.commitOf(`refs/heads/${branch}`); count++) branch = `${BRANCH_PREFIX}${change.id}.${count}`;
    work = { branch, base };
    await updateChange(context, change.id, (held) => (held.change.work = work));
  }
  return {
    worktree: ensureWorktree(git, path, work.branch, change.life?.commit ?? work.base),
    work,
  };
}

const emptyChange = (id: string, where: string): SaysoError =>
  new SaysoError(
    "empty-change",
    `Nothing differs from what ${id} started on, and an empty diff is not a change.`,
    where,
  );

/** The patch on the branch's base. If the lines round it have moved on, it is applied where it was written and carried over. */
function treeWithPatch(git: Git, { id, plannedAt }: Change, patch: string, base: string): string {
  const direct = patchedTree(git, base, patch);
  if (typeof direct === "string") return direct;
  const original = plannedAt && git.commitOf(plannedAt) && patchedTree(git, plannedAt, patch);
  const carried =
    typeof original === "string" && original !== "" ? carriedTree(git, plannedAt!, original, base) : undefined;
  if (typeof carried === "string") return carried;
  throw new SaysoError(
    "conflict",
    `The patch of ${id} does not apply: ${direct.error.replaceAll("error: ", "")}.`,
    `Give a new plan with: sayso recommend ${id} --plan FILE`,
  );
}

async function applyPatch(context: Context, git: Git, change: Change, patch: string): Promise<void> {
  const { id } = change;
  const { worktree, work } = await openWorktree(context, git, change);
  const tree = treeWithPatch(git, change, patch, work.base);
  if (tree === git.treeOf(work.base)) throw emptyChange(id, `Give a new plan with: sayso recommend ${id} --plan FILE`);
  const head = worktree.commitOf("HEAD")!;
  if (git.treeOf(head) !== tree) {
    requireCommitted(worktree, id);
    // On top of any earlier work, which stays in the branch's history.
    worktree.run(["reset", "--quiet", "--hard", git.commit(tree, head, messageFor(id))]);
  }
  await updateChange(context, id, (held) =>
    Object.assign(held.change.work!, { patch, covered: worktree.commitOf("HEAD") }),
  );
}

async function commitByHand(context: Context, git: Git, change: Change): Promise<void> {
  const { id } = change;
  const { worktree, work } = await openWorktree(context, git, change);
  if (worktree.currentBranch() !== work.branch || (work.conflict && !worktree.contains("HEAD", work.base))) {
    throw new SaysoError(
      "not-allowed",
      `${worktree.folder} is not on ${work.branch} as Sayso left it.`,
      `Check that branch out there, or run: sayso update ${id}`,
    );
  }
  // The files that tests get a copy of hold secrets, and stay out even where nothing ignores them.
  worktree.run(["add", "--all"]);
  for (const path of context.workspace.settings().copy) worktree.run(["reset", "--quiet", "--", `:(literal)${path}`]);
  const marker = worktree
    .attempt(["diff", "--cached", "--check", work.base])
    .bytes.toString()
    .split("\n")
    .find((line) => line.endsWith("leftover conflict marker"));
  if (marker && work.conflict)
    throw new SaysoError(
      "conflict",
      `The conflict is not resolved: ${marker}.`,
      `Edit it in ${worktree.folder}, then run this again.`,
    );
  const tree = worktree.run(["write-tree"]);
  if (tree === git.treeOf(work.base))
    throw emptyChange(id, `Make the change in ${worktree.folder}, then run this again.`);
  if (tree !== worktree.treeOf("HEAD"))
    worktree.run(["commit", "--quiet", "--message", messageFor(id)], { env: git.identity() });
  await updateChange(context, id, ({ change: held }) => {
    const { conflict } = held.work!;
    if (!conflict) return;
    noteDifference(git, held, conflict, worktree.commitOf("HEAD")!);
    if (conflict.after.length > 0) held.plan = parsePlan({ ...held.plan, after: conflict.after }, "The plan");
    delete held.work!.conflict;
  });
}

/** Makes an approved change in its own worktree: by its patch, or by hand, which `done` then commits. */
export function apply(
  context: Context,
  id: string,
  { done = false }: { done?: boolean | undefined } = {},
): Promise<Applied> {
  return workingOn(context, id, async () => {
    const [change] = (await requireApproved(context, [id], "apply")) as [Change];
    requireInGit(change);
    const git = requireProject(context);
    const { patch } = change.plan!;
    const unapplied = patch !== undefined && change.work?.patch !== patch && !change.work?.conflict;
    if (unapplied) await applyPatch(context, git, change, patch);
    else if (done) await commitByHand(context, git, change);
    const { worktree } = await openWorktree(context, git, changeOf(context, id));
    await requireApproved(context, [id], "apply");
    return {
      change: viewOf(context, id),
      worktree: worktree.folder,
      byHand: !done && (patch === undefined || change.work?.conflict !== undefined),
    };
  });
}
