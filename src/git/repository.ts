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

export const BRANCH_PREFIX = "sayso/";

/** The head of each of Sayso's branches, in one call. There are none outside a repository. */
export function findBranches(cwd: string): Map<string, string> {
  const args = ["for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", `refs/heads/${BRANCH_PREFIX}`];
  const lines = spawnSync("git", args, { cwd, encoding: "utf8" }).stdout?.match(/.+/g) ?? [];
  return new Map(lines.map((line) => line.split(" ") as [string, string]));
}
