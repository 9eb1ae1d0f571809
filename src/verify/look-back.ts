import { Boundary, boundaryAt, startsWithSubject } from "./clauses.js";
import { startOfStutter } from "./disfluency.js";
import { type Finding, flag, reject } from "./finding.js";
import { Grammar } from "./grammar.js";
import { ENGLISH } from "./phrases.js";
import { farApart, type Stream, turnOf } from "./speech.js";
import { has, nextSpoken, Pause, previousSpoken, type Token } from "./token.js";
import { cite, citePhrase } from "./words-of.js";

/** How many words back a negation or a condition is looked for. Without punctuation, far words are another sentence. */
const REACH = { punctuated: 60, unpunctuated: 12 };
const SURE_DISTANCE = 8;
const NEAR_DISTANCE = 3;
const CONDITION_DISTANCE = 25;
const OPENING_WORDS = 6;

interface Cut {
  stream: Stream;
  /** The first quoted token. */
  first: number;
  punctuated: boolean;
  /** A "but", "because" or "I mean" lies between the quote and the word in hand. */
  turned: boolean;
}

/** "If you h-, but if you have": the word belongs to a first try at what the quote goes on to say. */
function isSaidAgain({ stream: { tokens }, first }: Cut, at: number, end: number): boolean {
  const [token, next] = [tokens[at]!, tokens[nextSpoken(tokens, at + 1)]];
  if (has(tokens[previousSpoken(tokens, first)], Grammar.embedder)) return false;
  return tokens
    .slice(first, Math.min(end, first + (token.role === "hedge" ? CONDITION_DISTANCE : OPENING_WORDS)))
    .some((again, index) => {
      if (again.word !== token.word) return false;
      return (
        token.role === "hedge" ||
        next === tokens[first] ||
        next?.word === token.word ||
        next?.word === tokens[first + index + 1]?.word
      );
    });
}

/** "Or not", "why not", "I don't know" and "not only" turn nothing after them into its opposite for certain. */
function isLoose({ stream: { tokens } }: Cut, at: number): boolean {
  const before = tokens[at - 1]?.word.key;
  const after = tokens[at + 1]?.word.key;
  return (
    before === "or" || before === "why" || before === "if" || after === "know" || after === "only" || after === "just"
  );
}

/** A negated verb with a pause where the rest of its clause should be. */
function dangles(tokens: readonly Token[], at: number): boolean {
  return (
    tokens[at]?.role === "negation" && has(tokens[at - 1], Grammar.auxiliary) && tokens[at + 1]!.pause >= Pause.clause
  );
}

/** Words with no subject of their own, which may be the rest of an earlier clause. */
function couldComplete(tokens: readonly Token[], first: number): boolean {
  return (
    tokens[first]!.role === "plain" &&
    !has(tokens[first], Grammar.coordinator | Grammar.opener | Grammar.pronoun) &&
    !startsWithSubject(tokens, first)
  );
}

/** "Perhaps, after the launch, we ..." and "we might, um, want to, um, ..." reach over their commas. */
function hedgesOverCommas({ stream: { tokens }, first, turned }: Cut, at: number): boolean {
  if (turned) return false;
  const opensSentence = tokens[at]!.pause === Pause.sentence && tokens[at + 1]!.pause === Pause.clause;
  return opensSentence || tokens[previousSpoken(tokens, first)]!.word.key === "to";
}

/** `distance` counts the spoken words between the negation and the quote. */
function weighNegation(cut: Cut, at: number, distance: number, boundary: Boundary): Finding | undefined {
  const { stream, first, punctuated } = cut;
  const { tokens } = stream;
  const last = tokens[previousSpoken(tokens, first)];
  const mayReach = flag(() => `${citePhrase(stream, at)} comes just before it and may apply to it`, at);
  const cutOff = reject(() => `it cuts the negation ${citePhrase(stream, at)} from its clause`, at);
  switch (boundary) {
    case Boundary.none: {
      if (isLoose(cut, at)) return punctuated || distance <= NEAR_DISTANCE ? mayReach : undefined;
      if (punctuated) return distance <= SURE_DISTANCE ? cutOff : mayReach;
      // A sentence can end on many words, "certainly not" among them, but not on these.
      const hangs = distance <= SURE_DISTANCE && (last?.word.key === "to" || has(last, Grammar.determiner));
      if (hangs || (distance === 0 && !has(tokens[first], Grammar.pronoun))) return cutOff;
      return distance <= NEAR_DISTANCE || (distance <= SURE_DISTANCE && has(last, Grammar.linker | Grammar.embedder))
        ? mayReach
        : undefined;
    }
    case Boundary.subject:
      if (punctuated) return distance <= SURE_DISTANCE || has(last, Grammar.embedder) ? mayReach : undefined;
      if (has(last, Grammar.embedder) && last?.word.key !== "that")
        return distance <= SURE_DISTANCE ? mayReach : undefined;
      return distance < NEAR_DISTANCE && !isLoose(cut, at) && (distance === 0 || !has(tokens[first], Grammar.opener))
        ? mayReach
        : undefined;
    case Boundary.comma: {
      // Commas round a hesitation do not end a clause: "I don't, um, want".
      const hesitates = distance === 0 && at + 1 < first && tokens[at]!.word.key === "not" && !isLoose(cut, at);
      return hesitates ? cutOff : mayReach;
    }
    case Boundary.clause:
      // An aside may be a clause of its own: "We can't, because of the audit, delete it".
      return dangles(tokens, at) && tokens[first]!.pause === Pause.clause && couldComplete(tokens, first)
        ? mayReach
        : undefined;
    case Boundary.sentence:
      return undefined;
  }
}

function weigh(cut: Cut, at: number, distance: number, boundary: Boundary): Finding | undefined {
  const { stream, punctuated } = cut;
  const near = punctuated || distance <= NEAR_DISTANCE;
  switch (stream.tokens[at]!.role) {
    case "negation":
      return weighNegation(cut, at, distance, boundary);
    case "condition":
      return (punctuated && !cut.turned && distance <= CONDITION_DISTANCE) ||
        (boundary < Boundary.clause && distance <= REACH.unpunctuated)
        ? flag(() => `it leaves out a condition before it (${citePhrase(stream, at)})`, at)
        : undefined;
    case "timing":
      return near &&
        distance <= SURE_DISTANCE &&
        !has(stream.tokens[previousSpoken(stream.tokens, cut.first)], Grammar.coordinator)
        ? flag(() => `it leaves out a condition before it (${citePhrase(stream, at)})`, at)
        : undefined;
    case "hedge":
      return (near && boundary <= (punctuated ? Boundary.subject : Boundary.none) && distance <= SURE_DISTANCE) ||
        distance === 0 ||
        (punctuated && distance <= SURE_DISTANCE && hedgesOverCommas(cut, at))
        ? flag(() => `it leaves out the hedge ${citePhrase(stream, at)}`, at)
        : undefined;
    case "doubt":
      return near && boundary <= Boundary.subject
        ? flag(() => `${citePhrase(stream, at)} comes before it and may reverse it`, at)
        : undefined;
    default:
      return undefined;
  }
}

/** Recognisers put full stops at pauses: "I don't. Want the banner", "I don't want to. Delete it". */
function negationAcrossStop({ stream, first }: Cut): Finding | undefined {
  const { tokens } = stream;
  const at = tokens[first - 1]!.word.key === "to" ? first - 3 : first - 1;
  const hangs = at === first - 1 ? dangles(tokens, at) : tokens[at]?.role === "negation";
  return hangs && couldComplete(tokens, first) && !farApart(turnOf(stream, at), turnOf(stream, first))
    ? flag(() => `${citePhrase(stream, at)} comes just before it and may apply to it`, at)
    : undefined;
}

/** The same for a sentence that is only a condition: "If legal agrees. We ship on Friday." */
function conditionAcrossStop({ stream, first }: Cut): Finding | undefined {
  const { tokens } = stream;
  const floor = Math.max(turnOf(stream, first).from, first - OPENING_WORDS);
  let at = first - 1;
  while (at >= floor && tokens[at]!.pause < Pause.clause && tokens[at]!.role !== "condition") at--;
  if (at < floor || tokens[at]!.role !== "condition") return undefined;
  const opening = tokens[at - 1]?.word.key === "only" ? at - 1 : at;
  return tokens[opening]!.pause === Pause.sentence
    ? flag(() => `it leaves out a condition before it (${cite(stream, opening, first)})`, opening)
    : undefined;
}

/** Openings that only ask or suppose: "Should we | delete it?", "Had we the money, | we would", "Let's say | we do". */
function supposition({ stream, turned }: Cut, opening: number): Finding | undefined {
  const { tokens } = stream;
  const [verb, next] = [opening, opening + 1].map((at) => tokens[at]!.word.key);
  const supposes =
    (verb === "let" && tokens[opening + 2]?.word.key === "say") ||
    verb === "should" ||
    verb === "had" ||
    (verb === "why" && (next === "would" || next === "should"));
  return supposes && !turned
    ? flag(
        () => `its sentence only asks or supposes (${cite(stream, opening, opening + (verb === "let" ? 3 : 2))})`,
        opening,
      )
    : undefined;
}

/** What the words from `floor` up to the piece `first`..`end` of a quote do to it. */
export function lookBack(stream: Stream, first: number, end: number, floor: number, findings: Finding[]): void {
  const { tokens } = stream;
  const { punctuated, languages } = turnOf(stream, first);
  const cut = { stream, first, punctuated, turned: false };
  if (tokens[first]!.pause === Pause.sentence) {
    const finding = first > floor ? (negationAcrossStop(cut) ?? conditionAcrossStop(cut)) : undefined;
    if (finding) findings.push(finding);
    return;
  }
  const reach = punctuated ? REACH.punctuated : REACH.unpunctuated;
  let boundary: Boundary = Boundary.none;
  let distance = 0;
  const start = startOfStutter(stream, first);
  for (let at = start - 1; at >= floor && distance < reach; at--) {
    const here = boundaryAt(stream, at + 1);
    if (here === Boundary.sentence) break;
    // A subject that follows a comma and a few more words opens a clause all the same.
    if (
      here === Boundary.comma &&
      boundary === Boundary.subject &&
      languages === ENGLISH &&
      !has(tokens[previousSpoken(tokens, start)], Grammar.embedder)
    ) {
      boundary = Boundary.clause;
    } else if (here > boundary) boundary = here;
    const { role } = tokens[at]!;
    const finding = role === "plain" ? undefined : weigh(cut, at, distance, boundary);
    if (finding && (finding.verdict === "rejected" || !isSaidAgain(cut, at, end))) findings.push(finding);
    cut.turned ||= role === "conjunction" || (role === "filler" && tokens[at]!.word.key === "mean");
    const supposed = tokens[at]!.pause === Pause.sentence ? supposition(cut, at) : undefined;
    if (supposed) findings.push(supposed);
    if (role !== "filler") distance++;
  }
}
