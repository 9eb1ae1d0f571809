import { Grammar } from "./grammar.js";
import { ENGLISH } from "./phrases.js";
import { type Stream, turnOf } from "./speech.js";
import { has, nextSpoken, Pause, previousSpoken, type Token } from "./token.js";

/** How firmly two words are kept apart, weakest first. */
export const Boundary = {
  none: 0,
  /** A new subject and no punctuation: "I never said | we ship", but also "that's not it | we ship". */
  subject: 1,
  /** Punctuation and no new subject: a list, an aside, or an order. */
  comma: 2,
  /** A new clause by every sign. */
  clause: 3,
  sentence: 4,
} as const;
export type Boundary = (typeof Boundary)[keyof typeof Boundary];

const MAX_SUBJECT_WORDS = 4;

function startsWithPronoun(tokens: readonly Token[], index: number): boolean {
  const at = nextSpoken(tokens, index);
  const token = tokens[at];
  if (has(token, Grammar.subject) || (token?.word.key === "let" && tokens[at + 1]?.word.key === "'s")) return true;
  return has(token, Grammar.pronoun) && has(tokens[nextSpoken(tokens, at + 1)], Grammar.auxiliary | Grammar.verb);
}

/** "The power button could", but not "the button to be" or "the way it is". */
function startsWithNounAndVerb(tokens: readonly Token[], index: number): boolean {
  const start = nextSpoken(tokens, index);
  if (!has(tokens[start], Grammar.determiner)) return false;
  for (
    let at = start + 1;
    at <= start + MAX_SUBJECT_WORDS && at < tokens.length && tokens[at]!.pause < Pause.clause;
    at++
  ) {
    if (has(tokens[at], ~Grammar.aside))
      return at > start + 1 && has(tokens[at], Grammar.auxiliary) && tokens[at]!.word.key !== "'s";
  }
  return false;
}

export function startsWithSubject(tokens: readonly Token[], index: number): boolean {
  return startsWithPronoun(tokens, index) || startsWithNounAndVerb(tokens, index);
}

/** What opens a sentence where there is no full stop to show it: "okay", "so", "what", "can you". */
function opensSentence(tokens: readonly Token[], index: number): boolean {
  const token = tokens[index]!;
  if (has(token, Grammar.opener) || startsWithNounAndVerb(tokens, index)) return true;
  return (
    has(token, Grammar.auxiliary) &&
    has(tokens[index + 1], Grammar.subject | Grammar.pronoun) &&
    tokens[index - 1]!.role !== "negation"
  );
}

/** The boundary between a token and the one before it. */
export function boundaryAt(stream: Stream, index: number): Boundary {
  const { tokens } = stream;
  const token = tokens[index];
  if (!token || token.pause === Pause.sentence) return Boundary.sentence;
  if (token.pause === Pause.joined) return Boundary.none;
  const comma = token.pause === Pause.clause;
  if (token.role === "conjunction") {
    // "Not because we want to" is still under the "not".
    return comma || tokens[index - 1]!.role !== "negation" || token.word.key === "but"
      ? Boundary.clause
      : Boundary.none;
  }
  const { languages, punctuated } = turnOf(stream, index);
  if (!(languages & ENGLISH)) return comma ? Boundary.comma : Boundary.none;
  if (has(token, Grammar.coordinator) && token.role !== "filler") {
    const opens = startsWithSubject(tokens, index + 1) || (token.word.key === "so" && comma);
    if (opens) return token.word.key === "or" ? Boundary.subject : Boundary.clause;
  } else if (comma ? startsWithSubject(tokens, index) : startsWithPronoun(tokens, index)) {
    return comma && !has(tokens[previousSpoken(tokens, index)], Grammar.embedder) ? Boundary.clause : Boundary.subject;
  }
  if (comma) return Boundary.comma;
  return !punctuated && opensSentence(tokens, index) ? Boundary.subject : Boundary.none;
}
