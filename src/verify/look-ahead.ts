import { Boundary, boundaryAt, startsWithSubject } from "./clauses.js";
import { type Finding, flag, reject } from "./finding.js";
import { Grammar } from "./grammar.js";
import { CHINESE, ENGLISH } from "./phrases.js";
import { type Stream, turnOf } from "./speech.js";
import { has, Pause, pauseBefore, previousSpoken, type Token } from "./token.js";
import { cite, citePhrase } from "./words-of.js";

const REACH = { punctuated: 40, unpunctuated: 8 };
const SURE_DISTANCE = 6;
const NEAR_DISTANCE = 2;
const EVERYTHING = new Set(["everything", "everyone", "everybody", "everywhere", "anything", "anyone", "all"]);

interface Cut {
  stream: Stream;
  /** The index after the last quoted token. */
  end: number;
  punctuated: boolean;
  english: boolean;
}

const exception = (stream: Stream, at: number): Finding =>
  flag(() => `it leaves out an exception after it (${cite(stream, at, Math.min(at + 3, stream.tokens.length))})`, at);

/** "But not the invoices" and "not yet" take something back; "blue, not green" does not. */
export function makesException(tokens: readonly Token[], at: number): boolean {
  const [before, key, after] = [at - 1, at, at + 1].map((index) => tokens[index]?.word.key);
  return (
    key === "not" &&
    (before === "but" || before === "just" || before === "though" || after === "yet" || after === "now")
  );
}

function weighNegation(
  { stream, end, punctuated, english }: Cut,
  at: number,
  distance: number,
  boundary: Boundary,
): Finding | undefined {
  const { tokens } = stream;
  const mayReach = flag(() => `${citePhrase(stream, at)} follows it and may apply to it`, at);
  const cutOff = reject(() => `it cuts the negation ${citePhrase(stream, at)} from its clause`, at);
  if (!english) {
    // In German or Japanese the negation often comes last. In Chinese it comes first, so a later one is about something else.
    const trails = !(turnOf(stream, at).languages & CHINESE);
    if (
      boundary === Boundary.none &&
      trails &&
      (punctuated || (distance === 0 && pauseBefore(tokens, at + 1) === Pause.sentence))
    )
      return cutOff;
    return boundary < Boundary.clause ? mayReach : undefined;
  }
  if (boundary !== Boundary.none)
    return distance <= NEAR_DISTANCE && makesException(tokens, at) ? exception(stream, at) : undefined;
  if (distance === 0) return has(tokens[end - 1], Grammar.auxiliary) ? cutOff : mayReach;
  if (!punctuated)
    return distance <= NEAR_DISTANCE && has(tokens[at - 1], Grammar.auxiliary) && !has(tokens[end], Grammar.pronoun)
      ? mayReach
      : undefined;
  const subordinate = tokens.slice(end, at).some((token) => has(token, Grammar.relative));
  return distance <= SURE_DISTANCE && !subordinate ? cutOff : mayReach;
}

/** A hedge with a subject after it belongs to that clause: "..., maybe we could". */
function leadsOn(tokens: readonly Token[], hedge: number): boolean {
  let next = hedge;
  while (tokens[next]?.role === "hedge") next++;
  return pauseBefore(tokens, next) < Pause.clause && startsWithSubject(tokens, next);
}

function weigh(cut: Cut, at: number, distance: number, boundary: Boundary): Finding | undefined {
  const { stream, punctuated } = cut;
  const { tokens } = stream;
  const sameClause = boundary === Boundary.none;
  switch (tokens[at]!.role) {
    case "negation":
      return weighNegation(cut, at, distance, boundary);
    case "condition": {
      // "And if" and "so if" look forward, to a clause of their own.
      const leadIn = previousSpoken(tokens, at);
      if (tokens[at]!.word.key === "if" && leadIn >= cut.end && has(tokens[leadIn], Grammar.coordinator))
        return undefined;
      const applies = punctuated
        ? boundary < Boundary.clause || distance <= SURE_DISTANCE
        : (sameClause && distance <= NEAR_DISTANCE * 2) || distance === 0 || tokens[at - 1]!.word.key === "only";
      return applies ? flag(() => `it leaves out a condition after it (${citePhrase(stream, at)})`, at) : undefined;
    }
    case "timing":
      return boundary <= Boundary.comma && distance <= (punctuated ? SURE_DISTANCE : 0)
        ? flag(() => `it leaves out a condition after it (${citePhrase(stream, at)})`, at)
        : undefined;
    case "hedge":
      return (distance === 0 && !leadsOn(tokens, at)) || (sameClause && punctuated)
        ? flag(() => `it leaves out the hedge ${citePhrase(stream, at)}`, at)
        : undefined;
    case "doubt":
      return sameClause && punctuated
        ? flag(() => `${citePhrase(stream, at)} follows it and may reverse it`, at)
        : undefined;
    case "conjunction":
      return distance === 0 &&
        tokens[at]!.word.key === "but" &&
        tokens[at]!.pause < Pause.clause &&
        EVERYTHING.has(tokens[at - 1]!.word.key)
        ? exception(stream, at)
        : undefined;
    default:
      return undefined;
  }
}

/** What the words after a piece of a quote, up to `ceiling`, do to it. Returns where its sentence ends, if that is near. */
export function lookAhead(stream: Stream, end: number, ceiling: number, findings: Finding[]): number {
  const { tokens } = stream;
  const { punctuated, languages } = turnOf(stream, end - 1);
  const cut = { stream, end, punctuated, english: languages === ENGLISH };
  const reach = punctuated ? REACH.punctuated : REACH.unpunctuated;
  let boundary: Boundary = Boundary.none;
  let at = end;
  for (let distance = 0; at < ceiling && distance < reach; at++) {
    const here = boundaryAt(stream, at);
    if (here === Boundary.sentence) break;
    if (here > boundary) boundary = here;
    // With no punctuation, a new turn is the one sure sign of a pause.
    if (
      !punctuated &&
      boundary < Boundary.comma &&
      tokens[at]!.turn !== tokens[end - 1]!.turn &&
      !has(tokens[end - 1], Grammar.auxiliary)
    )
      boundary = Boundary.comma;
    const { role } = tokens[at]!;
    const finding = role === "plain" ? undefined : weigh(cut, at, distance, boundary);
    if (finding) findings.push(finding);
    if (role !== "filler") distance++;
  }
  return at;
}
