import nlp from "compromise/two";
import { wordsOf } from "./sentences.js";
import { isContent } from "./topics.js";

const MAX_WORDS = 5;
const BELONGING = /^(?:of|for|on|in) (?:(?:the|our|your|their|each|every|a) )?\S+$/i;
const DETERMINER = /^(?:the|this|that|these|those|our|your|my|their|his|her)$/i;

interface Term {
  text: string;
  post: string;
  tags: string[];
}

export interface Thing {
  text: string;
  /** Named with "the" or "our", so the listeners knew it. */
  definite: boolean;
}

const termsOf = (text: string): Term[] => (nlp(text).json() as { terms: Term[] }[]).flatMap(({ terms }) => terms);

export const opensWithName = (text: string): boolean =>
  /^(?:I\b|\p{Lu}{2})/u.test(text) || (termsOf(text)[0]?.tags.includes("ProperNoun") ?? false);

/** A run of adjectives and nouns that ends in a noun, as indexes of terms: "phone number", "little red badge". */
function runsIn(terms: readonly Term[]): { start: number; end: number }[] {
  const runs = [];
  let [start, end] = [0, 0];
  for (const [at, { text, post, tags }] of terms.entries()) {
    const is = (tag: string): boolean => tags.includes(tag);
    // The second half of "pop-up" or "sign-in".
    const joined = at > start && terms[at - 1]!.post === "-";
    const fits =
      (is("Noun") || (is("Adjective") && end <= start)) &&
      !["Pronoun", "Person", "Date"].some(is) &&
      isContent(wordsOf(text).join(""));
    if (joined || (fits && is("Noun") && !/['’]/.test(text))) end = at + 1;
    const goesOn = post === "-" || ((fits || joined) && post === " ");
    if (goesOn && at < terms.length - 1) continue;
    if (end > start) runs.push({ start, end });
    start = at + 1;
  }
  return runs;
}

/** The things that a text names, alone and with what they belong to: "price", "price on the card". */
export function thingsIn(text: string): Thing[] {
  const terms = termsOf(text);
  const textOf = (start: number, end: number): string =>
    terms
      .slice(start, end)
      .map((term, at) => term.text + (start + at < end - 1 ? term.post : ""))
      .join("");
  return runsIn(terms).flatMap(({ start, end }, index, runs) => {
    const next = runs[index + 1];
    const belongs = next && terms[end - 1]!.post === " " && BELONGING.test(textOf(end, next.start + 1));
    return [end, ...(belongs ? [next.end] : [])]
      .map((last) => ({ text: textOf(start, last), definite: DETERMINER.test(terms[start - 1]?.text ?? "") }))
      .filter((thing) => thing.text.split(" ").length <= MAX_WORDS);
  });
}
