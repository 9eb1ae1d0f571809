import { spawnSync } from "node:child_process";
import * as z from "zod/mini";
import { SaysoError } from "../error.js";
import { environmentWith } from "../process/environment.js";
import type { Git } from "./git.js";

const TIMEOUT_MS = 60_000;

const StatusSchema = z.object({
  state: z.enum(["OPEN", "CLOSED", "MERGED"]),
  headRefOid: z.string(),
  mergeCommit: z.nullish(z.object({ oid: z.string().check(z.regex(/^[\da-f]+$/)) })),
});
export type PullRequestStatus = z.infer<typeof StatusSchema>;

function gh(git: Git, args: string[], input = ""): string {
  const result = spawnSync("gh", args, {
    cwd: git.folder,
    env: environmentWith({ GH_PROMPT_DISABLED: "1" }),
    input,
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  if (result.status === 0) return result.stdout;
  const reason = result.stderr?.trim() || result.error?.message;
  throw new SaysoError(
    "gh-failed",
    `gh ${args.slice(0, 2).join(" ")} failed: ${reason}`,
    "Install GitHub's gh, sign in with gh auth login, and run this again. To give up on a go-live: sayso abandon ID",
  );
}

function answer<Data>(schema: z.ZodMiniType<Data>, text: string): Data {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new SaysoError("gh-failed", "gh gave an answer that Sayso cannot read.", "Update gh, and run this again.");
  }
}

export function requireGh(): void {
  if (spawnSync("gh", ["--version"]).error)
    throw new SaysoError(
      "gh-failed",
      "Pull requests need GitHub's gh, which is not installed.",
      "Install it, and sign in with gh auth login.",
    );
}

/** Opens a pull request and returns its address, which gh prints last. */
export function openPullRequest(
  git: Git,
  request: { base: string; head: string; title: string; body: string },
): string {
  const { base, head, title, body } = request;
  return gh(git, ["pr", "create", "--base", base, "--head", head, "--title", title, "--body-file", "-"], body)
    .trim()
    .split("\n")
    .at(-1)!;
}

export function pullRequestFrom(git: Git, head: string): string | undefined {
  return answer(
    z.array(z.object({ url: z.string() })),
    gh(git, ["pr", "list", "--head", head, "--state", "all", "--json", "url"]),
  )[0]?.url;
}

export function pullRequestStatus(git: Git, url: string): PullRequestStatus {
  return answer(StatusSchema, gh(git, ["pr", "view", url, "--json", "state,headRefOid,mergeCommit"]));
}
