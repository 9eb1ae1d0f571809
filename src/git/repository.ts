import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { SaysoError } from "../error.js";

/** The git folder that all worktrees of the repository around `cwd` share. Undefined outside one, or without git. */
export function findRepository(cwd: string): string | undefined {
  const git = spawnSync("git", ["rev-parse", "--git-common-dir"], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  if (git.status === 0) return realpathSync(resolve(cwd, git.stdout.replace(/\r?\n$/, "")));
  if (git.error || git.stderr.includes("not a git repository")) return undefined;
  // Going on without the repository would quietly open another workspace.
  throw new SaysoError(
    "workspace-unusable",
    `git cannot read this repository: ${git.stderr.split("\n")[0]}`,
    "Mend that, or name a workspace with --workspace.",
  );
}
