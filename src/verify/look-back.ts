import { Boundary, boundaryAt, startsWithSubject } from "./clauses.js";
import { startOfStutter } from "./disfluency.js";
import { type Finding, flag, reject } from "./finding.js";
import { Grammar } from "./grammar.js";
import { ENGLISH } from "./phrases.js";
import { type Stream, turnOf } from "./speech.js";
import { has, nextSpoken, Pause, previousSpoken } from "./token.js";
import { citePhrase } from "./words-of.js";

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
        distance === 0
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

/** Recognisers put full stops at pauses: "I don't. Want the banner." */
function negationAcrossStop({ stream, first }: Cut): Finding | undefined {
  const { tokens } = stream;
  const at = first - 1;
  const dangles =
    tokens[at]?.word.key === "not" &&
    has(tokens[at - 1], Grammar.auxiliary) &&
    tokens[at]!.turn === tokens[first]!.turn;
  if (!dangles || startsWithSubject(tokens, first) || tokens[first]!.role !== "plain") return undefined;
  return has(tokens[first], Grammar.coordinator)
    ? undefined
    : flag(() => `${citePhrase(stream, at)} comes just before it and may apply to it`, at);
}

/** What the words from `floor` up to the piece `first`..`end` of a quote do to it. */
export function lookBack(stream: Stream, first: number, end: number, floor: number, findings: Finding[]): void {
  const { tokens } = stream;
  const { punctuated, languages } = turnOf(stream, first);
  const cut = { stream, first, punctuated, turned: false };
  if (tokens[first]!.pause === Pause.sentence) {
    const finding = first > floor ? negationAcrossStop(cut) : undefined;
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
    if (role !== "filler") distance++;
  }
}
