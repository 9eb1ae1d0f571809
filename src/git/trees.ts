import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Git } from "./git.js";
import { mergeLines } from "./merge-lines.js";

/** Trees are built in an index of their own, so no file is written and no checkout is touched. */
function withIndex<Result>(work: (env: Record<string, string>) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "sayso-index-"));
  try {
    return work({ GIT_INDEX_FILE: join(folder, "index") });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The paths that a patch writes, or git's reason for not reading it. */
export function pathsOfPatch(git: Git, patch: string): string[] | { error: string } {
  const { ok, bytes, error } = git.attempt(["apply", "--recount", "--numstat", "-z", "-"], { input: patch });
  return ok
    ? bytes
        .toString()
        .split("\0")
        .map((entry) => entry.replace(/^[\d-]+\t[\d-]+\t/, ""))
        .filter(Boolean)
    : { error };
}

export function patchedTree(git: Git, commit: string, patch: string): string | { error: string } {
  return withIndex((env) => {
    git.run(["read-tree", commit], { env });
    const apply = (...options: string[]): ReturnType<Git["attempt"]> =>
      git.attempt(["apply", "--cached", "--whitespace=nowarn", ...options, "-"], { input: patch, env });
    const exact = apply();
    // People and models miscount a hunk's lines, and leave out its context.
    return exact.ok || apply("--recount").ok || apply("--recount", "--unidiff-zero").ok
      ? git.run(["write-tree"], { env })
      : { error: exact.error };
  });
}

interface Stage {
  mode: string;
  blob: string;
}

function mergeFile(git: Git, [base, ours, theirs]: (Stage | undefined)[]): Stage | undefined {
  if (!base || !ours || !theirs || ![base, ours, theirs].every(({ mode }) => mode.startsWith("100"))) return undefined;
  // Latin-1 keeps every byte, whatever the file's real encoding.
  const texts = [base, ours, theirs].map(({ blob }) => git.bytes(["cat-file", "blob", blob]).toString("latin1")) as [
    string,
    string,
    string,
  ];
  const merged = texts.some((text) => text.includes("\0")) ? undefined : mergeLines(...texts);
  if (merged === undefined) return undefined;
  return {
    mode: theirs.mode === base.mode ? ours.mode : theirs.mode,
    blob: git.run(["hash-object", "-w", "--stdin"], { input: Buffer.from(merged, "latin1") }),
  };
}

/** The tree of `onto` with the difference from `from` to `to` added, or the paths where that cannot be done. */
export function carriedTree(git: Git, from: string, to: string, onto: string): string | { conflicts: string[] } {
  return withIndex((env) => {
    git.run(["read-tree", "-i", "-m", "--aggressive", from, onto, to], { env });
    const unmerged = new Map<string, (Stage | undefined)[]>();
    for (const entry of git.list(["ls-files", "--unmerged", "-z"], { env })) {
      const [, mode, blob, stage, path] = /^(\d+) (\w+) (\d)\t(.*)$/s.exec(entry)!;
      if (!unmerged.has(path!)) unmerged.set(path!, []);
      unmerged.get(path!)![Number(stage) - 1] = { mode: mode!, blob: blob! };
    }
    const conflicts = [...unmerged].flatMap(([path, stages]) => {
      const merged = mergeFile(git, stages);
      if (merged) git.run(["update-index", "--cacheinfo", merged.mode, merged.blob, path], { env });
      return merged ? [] : [path];
    });
    return conflicts.length > 0 ? { conflicts } : git.run(["write-tree"], { env });
  });
}
