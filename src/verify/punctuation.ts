import type { Link } from "./align.js";
import { startsWithSubject } from "./clauses.js";
import { type Finding, flag } from "./finding.js";
import { isAnswer } from "./roles.js";
import { type Stream, turnOf } from "./speech.js";
import { Pause, type Token } from "./token.js";
import { cite } from "./words-of.js";

/** Punctuation is free to differ, except where it decides what a negation negates: "No, more ads", "Don't. Stop it". */
export function judgePunctuation(stream: Stream, link: Link, quote: readonly Token[], findings: Finding[]): void {
  const { tokens } = stream;
  // Counted from the end, since only a link's first step can be of unequal lengths.
  for (let at = link.to - 1, index = link.quotedTo - 1; at >= link.from && index >= link.quotedFrom; at--, index--) {
    const { role, word } = tokens[at]!;
    if (role !== "negation" && role !== "answer") continue;
    const [said, quoted] = [tokens[at + 1], quote[index + 1]];
    if (!said || said.word !== quoted?.word || word !== quote[index]!.word || quoted.afterEllipsis) continue;
    const { languages, punctuated } = turnOf(stream, at);
    if (!punctuated || (said.role !== "plain" && said.role !== "doubt") || startsWithSubject(tokens, at + 1)) continue;
    const parted = role === "negation" && said.pause < Pause.clause && quoted.pause >= Pause.clause;
    const joined =
      quoted.pause < Pause.clause &&
      (role === "negation"
        ? said.pause === Pause.sentence
        : said.pause >= Pause.clause && isAnswer(tokens, at, languages) && !isAnswer(quote, index, languages));
    if (parted || joined)
      findings.push(flag(() => `its punctuation changes what ${cite(stream, at)} applies to`, at, at + 2));
  }
}
