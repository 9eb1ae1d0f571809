import { linkTo } from "../transcript/recording.js";
import { parseClock } from "../transcript/time.js";
import { type Span, spansOverlap } from "../transcript/turn.js";
import type { Change, Hold, Kind, Quote, State } from "./change.js";
import type { Maybe, Meeting } from "./meeting.js";

/** What every interface shows. The stored shapes can change; these are the contract. */
export interface QuoteView extends Omit<Quote, "span"> {
  /** Opens the recording at the quote. */
  link?: string;
}

export interface ChangeView {
  id: string;
  meeting: string;
  title: string;
  kind: Kind;
  state: State;
  quotes: QuoteView[];
  /** Numbers and names in the title that nobody said there. */
  unsupported?: string[];
  mergedInto?: string;
  /** Changes that it builds on. */
  after?: string[];
  branch?: string;
  hold?: Hold;
  closed?: "proven" | "attested";
  deployment?: "verified" | "unchecked" | "attested";
}

export interface MaybeView {
  id: string;
  title: string;
  quotes: QuoteView[];
}

export type MeetingView = Pick<
  Meeting,
  "id" | "title" | "importedAt" | "speakers" | "seconds" | "recording" | "extracted"
>;

export interface ChangeList {
  meeting: MeetingView;
  changes: ChangeView[];
  maybe: MaybeView[];
}

function viewQuote({ recording }: Meeting, { text, time, speaker, verdict, reason }: Quote): QuoteView {
  const link = recording && time !== null ? linkTo(recording, parseClock(time) ?? 0) : undefined;
  return { text, time, speaker, verdict, ...(reason && { reason }), ...(link && { link }) };
}

export function viewChange(meeting: Meeting, change: Change): ChangeView {
  const { id, title, kind, state, quotes, unsupported, mergedInto, plan, work, hold, closed, live } = change;
  return {
    id,
    meeting: meeting.id,
    title,
    kind,
    state,
    quotes: quotes.map((quote) => viewQuote(meeting, quote)),
    ...(unsupported.length > 0 && { unsupported }),
    ...(mergedInto && { mergedInto }),
    ...(plan?.after?.length && { after: plan.after }),
    ...(work && { branch: work.branch }),
    ...(hold && { hold }),
    ...(closed && { closed: closed.how }),
    ...(live && state === "live" && { deployment: live.deployment }),
  };
}

export function viewMeeting({ id, title, importedAt, speakers, seconds, recording, extracted }: Meeting): MeetingView {
  return { id, title, importedAt, speakers, seconds, recording, extracted };
}

/** Tells whether any change, in any state, quotes a span. */
export function citedBy(changes: readonly { quotes: readonly Quote[] }[]): (span: Span) => boolean {
  const cited = changes.flatMap(({ quotes }) => quotes.map(({ span }) => span));
  return (span) => cited.some((other) => spansOverlap(span, other));
}

function openMaybes(meeting: Meeting): Maybe[] {
  const cited = citedBy(meeting.changes);
  return meeting.maybe.filter(({ quotes }) => !cited(quotes[0]!.span));
}

export function viewList(meeting: Meeting): ChangeList {
  return {
    meeting: viewMeeting(meeting),
    changes: meeting.changes.map((change) => viewChange(meeting, change)),
    maybe: openMaybes(meeting).map(({ id, title, quotes }) => ({
      id,
      title,
      quotes: quotes.map((quote) => viewQuote(meeting, quote)),
    })),
  };
}

export function isStruck({ state }: Pick<Change, "state">): boolean {
  return state === "withdrawn" || state === "dropped";
}
