import type { Brief } from "../change/triage.js";
import { SaysoError } from "../error.js";
import { catchUp } from "./approval.js";
import { RELEASE_LEASE } from "./consent.js";
import type { Context } from "./context.js";
import { requireProject } from "./project.js";
import { carryOn, releaseOf } from "./release.js";

/** Notices new commits, lapsed approvals and merged pull requests. It never runs a deploy or any other of the project's commands. */
export async function lookAround(
  context: Context,
  moving: readonly Brief[],
  look: boolean,
): Promise<{ warnings: string[]; releasing: boolean }> {
  const warnings: string[] = [];
  const attempt = (step: () => Promise<unknown>): Promise<unknown> =>
    step().catch((error: unknown) => {
      if (!(error instanceof SaysoError)) throw error;
      warnings.push(error.message);
    });
  if (look)
    await attempt(() =>
      catchUp(
        context,
        moving.map(({ id }) => id),
      ),
    );
  const releases = new Set(moving.flatMap(({ release }) => release ?? []));
  if (releases.size === 0) return { warnings, releasing: false };
  const release = await context.workspace.lease(RELEASE_LEASE);
  if (!release) return { warnings, releasing: true };
  try {
    for (const id of look ? releases : [])
      await attempt(async () => carryOn(context, requireProject(context), releaseOf(context, id), { commands: false }));
  } finally {
    release();
  }
  return { warnings, releasing: false };
}
