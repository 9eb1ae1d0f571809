import { afterthought } from "./afterthought.js";
import type { Alignment } from "./align.js";
import { judgeBracket } from "./brackets.js";
import { type Finding, flag, reject, type Verdict } from "./finding.js";
import { judgeCrossing, judgeGap } from "./gap.js";
import { lookAhead } from "./look-ahead.js";
import { lookBack } from "./look-back.js";
import { splitsNumber } from "./numbers.js";
import { OTHER } from "./phrases.js";
import { judgePunctuation } from "./punctuation.js";
import { negatesElsewhere } from "./roles.js";
import { type Stream, turnOf } from "./speech.js";
import { Pause, pauseBefore, type Token } from "./token.js";
import { boundBefore, valueAfter } from "./values.js";
import { cite } from "./words-of.js";

export interface Judgement {
  verdict: Verdict;
  stream: Stream;
  /** The spoken tokens from the quote's first word to its last. */
  from: number;
  to: number;
  cost: number;
  findings: Finding[];
}

/** A correction counts when its sentence ends this soon after the quote does. */
const CORRECTION_REACH = 6;

/** What is wrong with a cut at `index` whatever the words beyond it mean. */
function judgeCut(stream: Stream, index: number, outside: number, findings: Finding[]): void {
  const { tokens } = stream;
  const pause = pauseBefore(tokens, index);
  if (pause === Pause.sentence) return;
  const turn = turnOf(stream, outside);
  if (splitsNumber(tokens, index, turn.punctuated)) {
    findings.push(reject(() => `it cuts a number short (${cite(stream, index - 1, index + 1)})`, outside));
  } else if (
    splitsNumber(tokens, index, true) ||
    (pause === Pause.joined && tokens[index]!.start !== tokens[index - 1]!.start)
  ) {
    findings.push(flag(() => `it cuts ${cite(stream, index - 1, index + 1)} in two`, outside));
  } else if (turn.languages === OTHER && (turn.punctuated || index !== turnOf(stream, index).from)) {
    findings.push(flag(() => "it cuts inside a sentence, and Sayso does not know this language's negations", outside));
  } else if (negatesElsewhere(tokens[outside]!)) {
    findings.push(flag(() => `${cite(stream, outside)} beside it is a negation in another language`, outside));
  } else {
    const finding = outside < index ? boundBefore(stream, index) : valueAfter(stream, index);
    if (finding) findings.push(finding);
  }
}

/** A turn's own edge is the transcript's cut, not the proposer's, so it can only ask for context. */
function soften(findings: Finding[], from: number): void {
  for (let index = from; index < findings.length; index++) findings[index]!.verdict = "needs-context";
}

function judgeEnds(stream: Stream, from: number, to: number, findings: Finding[]): void {
  const { tokens } = stream;
  let count = findings.length;
  judgeCut(stream, from, from - 1, findings);
  lookBack(stream, from, to, 0, findings);
  if (from === turnOf(stream, from).from) soften(findings, count);

  count = findings.length;
  judgeCut(stream, to, to, findings);
  const sentenceEnd = lookAhead(stream, to, tokens.length, findings);
  if (to === turnOf(stream, to - 1).to) soften(findings, count);

  let correction = afterthought(stream, to);
  for (let at = to + 1; !correction && at <= Math.min(sentenceEnd, to + CORRECTION_REACH); at++) {
    if (pauseBefore(tokens, at) >= Pause.clause) correction = afterthought(stream, at);
  }
  if (correction) findings.push(correction);
}

/** Decides what an alignment's cuts and brackets do to the words. */
export function judge({ stream, links, cost }: Alignment, quote: readonly Token[]): Judgement {
  const findings: Finding[] = [];
  const { tokens } = stream;
  const judgeAdded = (from: number, to: number, at: number, replaced: readonly number[]): void => {
    const added = quote.slice(from, to).filter((token) => token.bracketed);
    const finding = added.length > 0 ? judgeBracket(stream, added, at, replaced) : undefined;
    if (finding) findings.push(finding);
  };

  for (const link of links) judgePunctuation(stream, link, quote, findings);
  const first = links[0]!;
  const last = links.at(-1)!;
  for (let index = 1; index < links.length; index++) {
    const previous = links[index - 1]!;
    const link = links[index]!;
    if (tokens[previous.from]!.turn !== tokens[link.from]!.turn)
      judgeCrossing(stream, previous.from, link.from, findings);
    if (quote[link.quotedFrom]!.bracketed && tokens[link.from]!.role === "negation" && !tokens[link.from]!.bracketed) {
      findings.push(flag(() => `it shows the spoken ${cite(stream, link.from)} as an editor's addition`, link.from));
    }
    if (previous.to === link.from && previous.quotedTo === link.quotedFrom) continue;
    judgeAdded(
      previous.quotedTo,
      link.quotedFrom,
      previous.to - 1,
      judgeGap(stream, previous.to, link.from, link.marked, findings),
    );
  }
  if (first.quotedFrom > 0)
    judgeAdded(0, first.quotedFrom, first.from, tokens[first.from]!.pause < Pause.clause ? [first.from - 1] : []);
  if (last.quotedTo < quote.length)
    judgeAdded(last.quotedTo, quote.length, last.to - 1, pauseBefore(tokens, last.to) < Pause.clause ? [last.to] : []);
  judgeEnds(stream, first.from, last.to, findings);

  const rejected = findings.some((finding) => finding.verdict === "rejected");
  const verdict = rejected ? "rejected" : findings.length > 0 ? "needs-context" : "verified";
  return { verdict, stream, from: first.from, to: last.to, cost, findings };
}
