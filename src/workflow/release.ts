import { randomBytes } from "node:crypto";
import type { Change } from "../change/change.js";
import { describeRelease, idsOf, type Release } from "../change/release.js";
import { outcomeOf, type Run } from "../change/run.js";
import type { Settings } from "../change/settings.js";
import type { ChangeView } from "../change/view.js";
import { SaysoError } from "../error.js";
import type { Git } from "../git/git.js";
import { askConsent, askWaivers, commandFor, consentLapsed, oneAtATime } from "./consent.js";
import { type Context, witness } from "./context.js";
import { runDeploy } from "./deploy.js";
import { finishRelease } from "./finish.js";
import { followPullRequest, land, type Progress, recoverLanding, tipNow } from "./land.js";
import { declined, requirePerson } from "./person.js";
import { requireProject } from "./project.js";
import { changeOf, type Held, type Stepped, updateChanges, viewOf } from "./step.js";
import { testFailed } from "./test.js";
import { runTrial, viewRun } from "./trial.js";

export interface Released {
  changes: ChangeView[];
  release: Release;
}

async function save(context: Context, release: Release, progress: Progress): Promise<void> {
  await context.workspace.write(() => context.workspace.release(release.id).write(Object.assign(release, progress)));
}

export function releaseOf({ workspace }: Context, id: string): Release {
  const file = workspace.release(id);
  const release = file.read();
  if (release) return release;
  throw new SaysoError("state-damaged", `${file.path} is missing.`, "Restore it from a backup.");
}

const resultOf = (context: Context, release: Release): Released => ({
  changes: idsOf(release).map((id) => viewOf(context, id)),
  release,
});

/** Whether the target holds just what was tested. Deploying the candidate over anything newer would take that back. */
const isAsTested = (git: Git, release: Release): boolean =>
  git.treeOf(tipNow(git, release)) === git.treeOf(release.consents.at(-1)!.commit);

async function deploy(context: Context, git: Git, release: Release, deployed: boolean): Promise<void> {
  const { settings } = release;
  const steps = {
    starting: () => save(context, release, { status: "deploying" }),
    deployed: () => save(context, release, { status: "deployed" }),
  };
  const cmd = deployed ? undefined : settings.cmd;
  const failure =
    (cmd ?? settings.verify) === undefined
      ? undefined
      : await runDeploy(context, git, release.consents.at(-1)!.commit, { ...settings, cmd }, steps);
  const deployment = settings.verify ? "verified" : (release.deployment ?? "unchecked");
  await save(
    context,
    release,
    failure ? { status: "failed", failure } : { status: "done", failure: undefined, deployment },
  );
}

/** Takes a release as far as its consent reaches. A deploy that has once begun is never begun again here. */
export async function carryOn(context: Context, git: Git, release: Release, { commands = true } = {}): Promise<void> {
  const { cmd, verify } = release.settings;
  if (release.status === "landing") await save(context, release, recoverLanding(git, release));
  if (release.status === "pull-request") await save(context, release, followPullRequest(git, release));
  if (release.status === "merged" && cmd !== undefined && !isAsTested(git, release)) {
    await save(context, release, {
      status: "failed",
      failure: `it is merged but not deployed, as ${release.target} now holds more than was tested`,
    });
  }
  if ((release.status === "merged" || release.status === "deployed") && (commands || (cmd ?? verify) === undefined)) {
    await deploy(context, git, release, release.status === "deployed");
  }
  if (release.status === "done" || release.status === "abandoned") await finishRelease(context, git, release);
}

function conclude(context: Context, release: Release): Released {
  const result = resultOf(context, release);
  if (release.status === "done" || release.status === "pull-request") return result;
  const ids = idsOf(release);
  const again = commandFor(release.kind, ids);
  if (release.status === "abandoned")
    throw new SaysoError(
      "release-failed",
      `Nothing shipped: ${release.failure}.`,
      `Run it again, with a new consent: ${again}`,
      result,
    );
  const fix = `A person can try again (${again}) or, if it did deploy, say so (sayso done ${ids[0]}).`;
  throw new SaysoError(
    "release-failed",
    `${ids.join(", ")} reached ${release.target}, but ${describeRelease(release)}.`,
    fix,
    result,
  );
}

/** Records a consent that has just been given and spends it. `accept` moves each change, under the lock, or throws. */
export async function startRelease(
  context: Context,
  git: Git,
  what: Pick<Release, "kind" | "target">,
  settings: Settings,
  run: Run,
  accept: (held: Held) => void,
): Promise<Released> {
  const { tip, candidate, parts } = run.commits!;
  const consents = [{ ...witness(context), commit: candidate }];
  const waived = run.checks.filter((check) => check.waived).map(({ name }) => name);
  const id = `${parts[0]!.id}-${randomBytes(3).toString("hex")}`;
  const release: Release = {
    ...what,
    id,
    parts,
    tip,
    candidate,
    run: run.id,
    settings: settings.golive,
    consents,
    waived,
    status: "landing",
  };
  const command = commandFor(what.kind, idsOf(release));
  if (tipNow(git, release) !== tip) throw consentLapsed(`${what.target} moved`, command);
  await updateChanges(context, idsOf(release), (all) => {
    if (JSON.stringify(context.workspace.settings()) !== JSON.stringify(settings))
      throw consentLapsed("The settings changed", command);
    for (const held of all) {
      accept(held);
      held.change.release = id;
    }
    context.workspace.release(id).write(release);
  });
  await save(context, release, land(git, release));
  await carryOn(context, git, release);
  return conclude(context, release);
}

/** A new consent to deploy what the target holds now, tested first if that is not what was tested before. */
async function retry(context: Context, git: Git, release: Release): Promise<void> {
  const ids = idsOf(release);
  const command = commandFor(release.kind, ids);
  const person = requirePerson(context, command, `retry this (${describeRelease(release)})`);
  const settings = context.workspace.settings();
  const tip = tipNow(git, release);
  let run: Run | undefined;
  if (!isAsTested(git, release)) {
    const changes = release.kind === "golive" ? ids.map((id) => changeOf(context, id)) : [];
    // Checks that were added since the approval have been allowed by nobody yet.
    if (
      !(await person.confirm(
        `${release.target} holds more than was tested. Run the claims and these checks on it: ${settings.checks.map(({ cmd }) => cmd).join("; ") || "none"}?`,
      ))
    )
      throw declined("Nothing was deployed.", command);
    run = await askWaivers(
      person,
      await runTrial(context, git, settings, { tip, before: release.tip, candidate: tip, parts: [] }, changes, []),
    );
    if (outcomeOf(run) !== "passed")
      throw testFailed(context, run, release.target, "Mend it, then run this again.", resultOf(context, release));
  }
  const { changes } = resultOf(context, release);
  const request = {
    kind: release.kind,
    changes,
    target: release.target,
    candidate: tip,
    diff: git.diff(release.tip, tip),
    settings: settings.golive,
  };
  await askConsent(person, { ...request, run: run && viewRun(context, run), again: describeRelease(release) });
  if (tipNow(git, release) !== tip) throw consentLapsed(`${release.target} moved`, command);
  await updateChanges(context, ids, (all) => {
    if (JSON.stringify(context.workspace.settings()) !== JSON.stringify(settings))
      throw consentLapsed("The settings changed", command);
    for (const { take } of all)
      take({ type: release.kind === "golive" ? "consent" : "consent to revert", candidate: release.candidate }, tip);
  });
  release.consents.push({ ...witness(context), commit: tip });
  release.waived.push(...(run?.checks ?? []).filter(({ waived }) => waived).map(({ name }) => name));
  release.settings = { ...settings.golive, route: release.settings.route, remote: release.settings.remote };
  await save(context, release, { status: "merged", failure: undefined });
}

/** Goes on with a release that an earlier process began. */
export async function continueRelease(context: Context, git: Git, id: string): Promise<Released> {
  const release = releaseOf(context, id);
  if (release.status === "failed" || release.status === "deploying") await retry(context, git, release);
  await carryOn(context, git, release);
  return conclude(context, release);
}

/** A person's word that a deploy with an unknown or failed outcome did go out. Its check, if there is one, still has to pass. */
export function attestDeployment(context: Context, change: Change): Promise<Stepped> {
  return oneAtATime(context, async () => {
    const release = releaseOf(context, change.release!);
    const command = commandFor(release.kind, idsOf(release));
    if (release.status !== "failed" && release.status !== "deploying")
      throw new SaysoError(
        "not-allowed",
        `${change.id} is on its way: ${describeRelease(release)}.`,
        `Go on with: ${command}`,
      );
    const person = requirePerson(context, `sayso done ${change.id}`, "say that a deploy went out");
    if (
      !(await person.confirm(
        `As far as Sayso knows, ${describeRelease(release)}. Have you checked that ${idsOf(release).join(", ")} did go out?`,
      ))
    )
      throw declined("Nothing was recorded.", command);
    await save(context, release, { status: "deployed", deployment: "attested" });
    await carryOn(context, requireProject(context), release);
    conclude(context, release);
    return { change: viewOf(context, change.id) };
  });
}
