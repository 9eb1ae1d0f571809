import type { Change, Kind, Quote } from "../change/change.js";
import { spansOf } from "../change/change-list.js";
import { can, type Event, notAllowed } from "../change/machine.js";
import type { Meeting } from "../change/meeting.js";
import { parseTitle } from "../change/proposal.js";
import { isDone } from "../change/triage.js";
import { type ChangeView, viewChange } from "../change/view.js";
import { SaysoError } from "../error.js";
import type { Context } from "./context.js";
import { changeIn, findChange } from "./find.js";
import { quoteAt } from "./pointer.js";
import { updateMeeting } from "./save.js";
import { takeStep } from "./step.js";
import { createVerifier } from "./verify.js";

export interface Corrected {
  change: ChangeView;
  /** False when it was already so. */
  changed: boolean;
  /** The Markdown files that were written. */
  files: string[];
}

export interface EditOptions {
  title?: string | undefined;
  kind?: Kind | undefined;
  /** Words or times whose quotes replace all the others. */
  quotes?: string[] | undefined;
  addQuotes?: string[] | undefined;
  /** Counting from 1. */
  removeQuotes?: number[] | undefined;
}

type Step = Extract<Event["type"], "edit" | "merge" | "drop" | "reopen">;

/** A user's step: from here on, no extractor rewrites the change. */
function take(context: Context, meeting: Meeting, change: Change, step: Step): void {
  takeStep(context, meeting, change, { type: step });
  change.author = "user";
  // Whatever it had reached, it starts again. Its plan and its branch are kept.
  if (step !== "edit") for (const field of ["hold", "closed", "run", "live", "looked"] as const) delete change[field];
}

/** Approval is bound to the quoted words. */
function requote(context: Context, meeting: Meeting, change: Change, quotes: Quote[]): void {
  const same = JSON.stringify(quotes) === JSON.stringify(change.quotes);
  // What was shipped keeps the words that it was approved on; its title can still be tidied for the sheet.
  if (!same && isDone(change.state)) throw notAllowed(change, "changing its quotes");
  change.quotes = quotes;
  if (!same && can(change, { type: "lapse" })) takeStep(context, meeting, change, { type: "lapse" });
}

function distinct(quotes: readonly Quote[]): Quote[] {
  return quotes.filter(
    (quote, index) =>
      quotes.findIndex(
        ({ text, time, speaker }) => text === quote.text && time === quote.time && speaker === quote.speaker,
      ) === index,
  );
}

export async function editChange(context: Context, id: string, options: EditOptions): Promise<Corrected> {
  const { title, kind, quotes = [], addQuotes = [], removeQuotes = [] } = options;
  if (title === undefined && !kind && quotes.length + addQuotes.length + removeQuotes.length === 0) {
    throw new SaysoError("usage", "Say what to edit.", "Give --title, --kind, --quote, --add-quote or --remove-quote.");
  }
  const found = findChange(context, id).meeting;
  const turns = context.workspace.turnsOf(found);
  const verifier = createVerifier(turns);
  const [replacing, adding] = [quotes, addQuotes].map((list) =>
    list.map((what) => quoteAt(turns, verifier, { what })),
  ) as [Quote[], Quote[]];

  return updateMeeting(context, found.id, (meeting) => {
    const change = changeIn(meeting, id);
    const missing = removeQuotes.find((number) => !change.quotes[number - 1]);
    if (missing !== undefined)
      throw new SaysoError(
        "usage",
        `${change.id} has no quote ${missing}.`,
        `Count its quotes from 1: sayso show ${change.id}`,
      );
    const kept =
      replacing.length > 0 ? replacing : change.quotes.filter((_, index) => !removeQuotes.includes(index + 1));
    const edited = {
      title: title === undefined ? change.title : parseTitle(title),
      kind: kind ?? change.kind,
      quotes: distinct([...kept, ...adding]),
    };
    if (edited.quotes.length === 0)
      throw new SaysoError("usage", "A change needs at least one quote.", `To strike it, run: sayso drop ${change.id}`);
    const changed = JSON.stringify({ ...change, ...edited }) !== JSON.stringify(change);
    if (changed) {
      take(context, meeting, change, "edit");
      requote(context, meeting, change, edited.quotes);
      Object.assign(change, edited, { unsupported: verifier.unsupported(edited.title, spansOf(edited)) });
    }
    return { change: viewChange(meeting, change), changed };
  });
}

/** Moves the quotes of the others into the first, and drops them. */
export async function mergeChanges(
  context: Context,
  id: string,
  otherIds: readonly string[],
  options: { title?: string | undefined } = {},
): Promise<Corrected> {
  const { meeting: found, change: first } = findChange(context, id);
  for (const otherId of otherIds) {
    const other = findChange(context, otherId);
    if (other.change.id === first.id)
      throw new SaysoError("usage", `${first.id} cannot be merged into itself.`, "Name two different changes.");
    if (other.meeting.id !== found.id) {
      throw new SaysoError(
        "usage",
        `${first.id} and ${other.change.id} are from different meetings.`,
        `Keep one and drop the other: sayso drop ${other.change.id}`,
      );
    }
  }
  const verifier = createVerifier(context.workspace.turnsOf(found));

  return updateMeeting(context, found.id, (meeting) => {
    const change = changeIn(meeting, id);
    const others = [...new Set(otherIds.map((otherId) => changeIn(meeting, otherId)))].filter(
      (other) => other.mergedInto !== change.id,
    );
    if (others.length > 0) {
      take(context, meeting, change, "edit");
      for (const other of others) {
        take(context, meeting, other, "merge");
        other.mergedInto = change.id;
      }
      requote(context, meeting, change, distinct([change, ...others].flatMap(({ quotes }) => quotes)));
      if (options.title !== undefined) change.title = parseTitle(options.title);
      change.unsupported = verifier.unsupported(change.title, spansOf(change));
    }
    return { change: viewChange(meeting, change), changed: others.length > 0 };
  });
}

async function move(context: Context, id: string, step: Step, done: Change["state"]): Promise<Corrected> {
  return updateMeeting(context, findChange(context, id).meeting.id, (meeting) => {
    const change = changeIn(meeting, id);
    const changed = change.state !== done;
    if (changed) {
      take(context, meeting, change, step);
      delete change.mergedInto;
    }
    return { change: viewChange(meeting, change), changed };
  });
}

/** Strikes changes from the list. They stay on record, so extracting again does not bring them back. */
export async function dropChanges(context: Context, ids: readonly string[]): Promise<Corrected[]> {
  // A mistyped id stops the step before any of the others is touched.
  for (const id of ids) findChange(context, id);
  const results = [];
  for (const id of ids) results.push(await move(context, id, "drop", "dropped"));
  return results;
}

export function reopenChange(context: Context, id: string): Promise<Corrected> {
  return move(context, id, "reopen", "proposed");
}
