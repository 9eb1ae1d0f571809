import { testSettingsOf } from "../change/settings.js";
import { type Brief, briefOf, hasLapsed, type Triage, triage } from "../change/triage.js";
import { SaysoError } from "../error.js";
import { findBranches } from "../git/repository.js";
import { shellQuote } from "../process/quote.js";
import { Workspace } from "../store/workspace.js";
import type { Context } from "./context.js";
import { findMeeting } from "./find.js";

export interface Resumed extends Triage {
  /** What could not be brought up to date, and why. */
  warnings: string[];
}

export interface ResumedAll {
  projects: ({ project: string; workspace: string } & Resumed)[];
  next: Triage["next"] & { project?: string };
}

function briefsOf(context: Context): Brief[] {
  const { workspace } = context;
  return workspace.meetingIds().flatMap((id) => {
    const line = workspace.index(id)?.briefs;
    return line ? (JSON.parse(line.toString()) as Brief[]) : findMeeting(context, id).changes.map(briefOf);
  });
}

/** The changes whose record may be behind: a go-live is under way, the settings differ, or the branch has moved. */
function outOfDate({ cwd }: Context, briefs: readonly Brief[], settings: string, look: boolean): Brief[] {
  const heads = look && briefs.some(({ head }) => head) ? findBranches(cwd) : undefined;
  const hasMoved = ({ head }: Brief): boolean =>
    head && heads ? (heads.get(head.branch) ?? head.commit) !== head.commit : false;
  return briefs.filter((brief) => brief.release !== undefined || hasLapsed(brief, settings) || hasMoved(brief));
}

/** `look`: ask git and GitHub what has happened since. Without it, only the workspace is read. */
async function standing(context: Context, look: boolean): Promise<Resumed> {
  const { workspace } = context;
  let briefs = briefsOf(context);
  let [warnings, releasing] = [[] as string[], false];
  const settings = JSON.stringify(testSettingsOf(workspace.settings()));
  const moving = outOfDate(context, briefs, settings, look);
  if (moving.length > 0) {
    // Loaded only when there is something to catch up with, which keeps the usual `resume` quick.
    ({ warnings, releasing } = await (await import("./look-around.js")).lookAround(context, moving, look));
    briefs = briefsOf(context);
  }
  let states: Map<string, Brief["state"]> | undefined;
  const { groups, next } = triage(briefs, {
    settings,
    stateOf: (id) => (states ??= new Map(briefs.map((brief) => [brief.id, brief.state]))).get(id),
    release: (id) => workspace.release(id).read(),
    releasing,
  });
  return { groups, next, warnings };
}

/** Where things stand, and the one best next step. */
export function resume(context: Context): Promise<Resumed> {
  return standing(context, true);
}

/** The same for every project. One that cannot be read is reported, and does not hide the others. */
export async function resumeAll(context: Context): Promise<ResumedAll> {
  const projects: ResumedAll["projects"] = [];
  const nothing = triage([], { settings: "", stateOf: () => undefined, release: () => undefined, releasing: false });
  for (const workspace of Workspace.all()) {
    const where = { project: workspace.project() ?? workspace.path, workspace: workspace.path };
    try {
      projects.push({ ...where, ...(await standing({ ...context, workspace }, false)) });
    } catch (error) {
      if (!(error instanceof SaysoError)) throw error;
      projects.push({ ...where, ...nothing, warnings: [error.message] });
    }
  }
  const [first] = projects.sort((a, b) => a.next.rank - b.next.rank);
  if (!first) return { projects, next: nothing.next };
  return {
    projects,
    next: {
      ...first.next,
      project: first.project,
      command: `cd ${shellQuote(first.project)} && ${first.next.command}`,
    },
  };
}
