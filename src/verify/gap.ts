import { Boundary, boundaryAt, startsWithSubject } from "./clauses.js";
import { contentOf } from "./disfluency.js";
import { type Finding, flag, reject } from "./finding.js";
import { Grammar } from "./grammar.js";
import { lookAhead } from "./look-ahead.js";
import { lookBack } from "./look-back.js";
import { splitsNumber } from "./numbers.js";
import { OTHER } from "./phrases.js";
import { farApart, type Stream, turnOf } from "./speech.js";
import { has, nextSpoken, Pause, pauseBefore, previousSpoken } from "./token.js";
import { valueAfter } from "./values.js";
import { cite, citePhrase } from "./words-of.js";

const MAX_ELLIPSIS_WORDS = 25;
const SHORT_GAP = 4;

/** What a quote passes over between two of the speaker's turns. */
export function judgeCrossing(stream: Stream, last: number, next: number, findings: Finding[]): void {
  const [earlier, later] = [turnOf(stream, last), turnOf(stream, next)];
  if (earlier === later) return;
  if (farApart(earlier, later)) {
    findings.push(reject(() => "it joins turns that are more than 60 seconds apart", last, next + 1));
    return;
  }
  let interrupted = false;
  for (let at = earlier.to; at <= later.from; at = turnOf(stream, at).to)
    interrupted ||= turnOf(stream, at).interrupted;
  // A sentence that the speaker picks up again is still theirs; a new one may be an answer to what came between.
  const resumes = stream.tokens[later.from]!;
  if (
    interrupted &&
    resumes.pause === Pause.sentence &&
    !has(resumes, Grammar.coordinator) &&
    resumes.role !== "conjunction"
  ) {
    findings.push(flag(() => "someone else spoke between its parts", last, next + 1));
  }
}

/** "We do not [want tabs. We] ship on Friday" moves a negation to a clause that had none. */
function movesNegation(stream: Stream, from: number, to: number): boolean {
  const { tokens } = stream;
  const negation = previousSpoken(tokens, from);
  if (tokens[negation]?.role !== "negation" || boundaryAt(stream, from) >= Boundary.clause) return false;
  if (startsWithSubject(tokens, to) || tokens[to]!.role === "conjunction") return false;
  for (let at = from + 1; at <= to; at++) if (boundaryAt(stream, at) >= Boundary.clause) return true;
  return false;
}

/** "We ship on [Friday. Bob is back on] Monday" swaps a word by taking another from further on. */
function joinsHalfSentences(stream: Stream, from: number, to: number): boolean {
  if (boundaryAt(stream, from) !== Boundary.none || boundaryAt(stream, to) !== Boundary.none) return false;
  return stream.tokens.slice(from, to).some(({ pause }) => pause === Pause.sentence);
}

/** A short cut inside one clause: no reading of its surroundings can excuse a negation in it. */
function liesInsideClause(stream: Stream, from: number, to: number, content: readonly number[]): boolean {
  const { tokens } = stream;
  if (content.length > SHORT_GAP || (startsWithSubject(tokens, from) && boundaryAt(stream, to) > Boundary.none))
    return false;
  return [from, to].some((at) => tokens[at]!.pause < Pause.clause && boundaryAt(stream, at) < Boundary.comma);
}

/** "Keep the drafts[. Delete the logs,] and the invoices" hands a noun to another verb. */
function movesNoun(stream: Stream, to: number): boolean {
  const { tokens } = stream;
  const noun = nextSpoken(tokens, has(tokens[to], Grammar.coordinator) ? to + 1 : to);
  if (tokens[to]!.pause === Pause.sentence || !has(tokens[noun], Grammar.determiner)) return false;
  let end = noun + 1;
  while (end <= noun + SHORT_GAP && pauseBefore(tokens, end) < Pause.clause && !has(tokens[end], Grammar.auxiliary))
    end++;
  return pauseBefore(tokens, end) >= Pause.clause;
}

function judgeEllipsis(stream: Stream, from: number, to: number, content: readonly number[]): Finding | undefined {
  const { tokens } = stream;
  // Further into the gap, a "when" is about words that are left out with it.
  const weighty = content.find((at) => {
    const { role, word } = tokens[at]!;
    return role === "timing" ? at === content[0] || word.key === "until" : role !== "plain" && role !== "conjunction";
  });
  if (weighty !== undefined) return flag(() => `its ellipsis hides ${citePhrase(stream, weighty)}`, from, to);
  if (turnOf(stream, from).languages === OTHER)
    return flag(() => "Sayso does not know this language's negations, and its ellipsis may hide one", from, to);
  const words = content.filter((at) => tokens[at]!.pause !== Pause.joined).length;
  if (words > MAX_ELLIPSIS_WORDS) return flag(() => `its ellipsis hides ${words} words`, from, to);
  const breaks = (at: number): boolean =>
    tokens[at]!.pause >= Pause.clause ||
    (boundaryAt(stream, at) >= Boundary.subject && !has(tokens[previousSpoken(tokens, at)], Grammar.embedder));
  const opens = breaks(from) || breaks(content[0]!);
  const last = content.at(-1)!;
  const closes =
    breaks(to) ||
    breaks(last + 1) ||
    startsWithSubject(tokens, to) ||
    (has(tokens[last], Grammar.coordinator) && breaks(last));
  return opens && closes && !movesNoun(stream, to)
    ? valueAfter(stream, from)
    : flag(() => `its ellipsis cuts inside a clause (${cite(stream, from, to)})`, from, to);
}

/** Judges the spoken tokens `from`..`to`, which the quote leaves out. Returns those that carry content. */
export function judgeGap(stream: Stream, from: number, to: number, marked: boolean, findings: Finding[]): number[] {
  const { tokens } = stream;
  const content = contentOf(stream, from, to);
  if (content.length === 0) return content;
  if ([content[0]!, to].some((at) => splitsNumber(tokens, at, turnOf(stream, at).punctuated))) {
    findings.push(reject(() => `it changes a number by leaving out ${cite(stream, from, to)}`, from, to));
  }
  if (movesNegation(stream, from, to)) {
    findings.push(
      reject(() => `it takes the negation ${cite(stream, previousSpoken(tokens, from))} from another clause`, from, to),
    );
  }
  if (!marked && joinsHalfSentences(stream, from, to)) {
    findings.push(reject(() => `it joins parts of two sentences into one that was not said`, from, to));
  }
  const negation = content.find((at) => tokens[at]!.role === "negation");
  if (negation !== undefined && liesInsideClause(stream, from, to, content)) {
    findings.push(reject(() => `it cuts the negation ${citePhrase(stream, negation)} from its clause`, negation));
  }
  if (negation !== undefined) {
    lookAhead(stream, from, to, findings);
    lookBack(stream, to, to, from, findings);
  }
  const finding = marked
    ? judgeEllipsis(stream, from, to, content)
    : flag(() => `it leaves out ${cite(stream, content[0]!, content.at(-1)! + 1)} without a mark`, from, to);
  if (finding) findings.push(finding);
  return content;
}
