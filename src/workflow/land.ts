import { idsOf, type Release } from "../change/release.js";
import { fastForward } from "../git/fast-forward.js";
import type { Git } from "../git/git.js";
import { BRANCH_PREFIX } from "../git/repository.js";
import { openPullRequest, pullRequestFrom, pullRequestStatus } from "../git/pull-request.js";
import { tipOf } from "./project.js";

/** What a release's record becomes after a step. */
export type Progress = Partial<
  Pick<Release, "status" | "landed" | "pullRequest" | "failure" | "deployment" | "attempted">
>;

const branchOf = ({ kind, id }: Release): string => `${BRANCH_PREFIX}${kind}-${id}`;

export const tipNow = (git: Git, { settings, target }: Release): string =>
  tipOf(git, { golive: settings }, target, "always");

/** Puts exactly the candidate on the target, or into a pull request. That names only ids, as it may be public. */
export function land(git: Git, release: Release): Progress {
  const { settings, target, tip, candidate } = release;
  if (settings.route === "fast-forward") {
    const failure = fastForward(git, target, tip, candidate);
    return failure ? { status: "abandoned", failure } : { status: "merged", landed: candidate };
  }
  const pushed = git.attempt(["push", "--quiet", settings.remote, `${candidate}:refs/heads/${branchOf(release)}`], {
    hooks: true,
  });
  if (!pushed.ok) return { status: "abandoned", failure: pushed.error };
  const title = `${release.kind === "revert" ? "Revert " : ""}Sayso ${release.parts.length === 1 ? "change" : "changes"} ${idsOf(release).join(", ")}`;
  const body = `Tested as ${candidate} on ${tip}, in run ${release.run}.\n`;
  return {
    status: "pull-request",
    pullRequest: openPullRequest(git, { base: target, head: branchOf(release), title, body }),
  };
}

/** Finds out how far a landing got before its process died. Nothing is tried again. */
export function recoverLanding(git: Git, release: Release): Progress {
  const abandoned = { status: "abandoned", failure: "it was interrupted before anything shipped" } as const;
  if (release.settings.route === "fast-forward")
    return git.contains(tipNow(git, release), release.candidate)
      ? { status: "merged", landed: release.candidate }
      : abandoned;
  const pullRequest = pullRequestFrom(git, branchOf(release));
  return pullRequest ? { status: "pull-request", pullRequest } : abandoned;
}

/** Asks GitHub, since a squash leaves no trace of the candidate in git. */
export function followPullRequest(git: Git, release: Release): Progress {
  const { state, headRefOid, mergeCommit } = pullRequestStatus(git, release.pullRequest!);
  if (state === "OPEN") return {};
  if (state === "CLOSED")
    return { status: "abandoned", failure: `${release.pullRequest} was closed without being merged` };
  const tip = tipNow(git, release);
  const landed = mergeCommit?.oid ?? tip;
  if (headRefOid === release.candidate) return { status: "merged", landed };
  return {
    status: "failed",
    landed,
    failure: `${release.pullRequest} was merged with commits that were not in the consent`,
  };
}
