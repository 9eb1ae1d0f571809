import nlp from "compromise/two";
import { CUES } from "./cues.js";
import type { Scored } from "./exchanges.js";
import { type Phrasing, phrasingsOf } from "./phrasing.js";
import { sentencesOf, wordsOf } from "./sentences.js";
import { isContent, stem, stemsOf } from "./topics.js";

const MAX_WORDS = 13;
const IDEAL_WORDS = 9;
/** A title must not end on one of these. */
const DANGLING =
  /(?:[ ,]+(?:a|an|the|to|of|for|with|and|or|but|so|that|when|if|is|are|at|from|by|as|my|your|our|their|then|just|like|i|we|you|they|it's|too|please|as well|for you|for me|then|today|now))+$/i;
/** "Put it", "move that to": the thing itself was named somewhere else. */
const POINTS_AWAY =
  /^(?:\S+ (?:rid of )?)?(?:(?:it|them|they|one)\b|(?:that|this|those|these)(?:['’]s\b|$|,| (?:to|in|on|out|off|up|down|into|for|a|an|the|is|are|should|needs?|over|as|so|from|at|all|one)\b))/i;
/** Verbs of talking and thinking, after which "can you" or "I'll" introduces no change. */
const NO_DEED =
  /^(?:be|do (?:that|it|this)|see|think|know|tell|say|imagine|admit|hear|understand|bet|live|guess|believe|remember|go|come|just|click|choose|pick|scroll|type|share|show you|switch over|open|start|walk|pretend|let you|give you (?:a (?:sec|min)|that)|wait|stop sharing)\b/i;

type Weighted = Pick<Scored, "text" | "words" | "index" | "involved" | "request">;

interface Term {
  text: string;
  post: string;
  tags: string[];
}

const termsOf = (text: string): Term[] => (nlp(text).json() as { terms: Term[] }[]).flatMap(({ terms }) => terms);

/** Runs of adjectives and nouns that end in a noun: "phone number", "little red badge". */
function thingsIn(text: string): { words: string[]; definite: boolean }[] {
  const things = [];
  let run: Term[] = [];
  let definite = false;
  for (const term of [...termsOf(text), { text: "", post: "", tags: [] as string[] }]) {
    const is = (tag: string): boolean => term.tags.includes(tag);
    const fits =
      (is("Noun") || (is("Adjective") && !run.at(-1)?.tags.includes("Noun"))) &&
      !["Pronoun", "Possessive", "Person", "Date"].some(is) &&
      isContent(wordsOf(term.text).join(""));
    if (fits) run.push(term);
    if (fits && term.post === " ") continue;
    const end = run.findLastIndex(({ tags }) => tags.includes("Noun")) + 1;
    if (end > 0) things.push({ words: run.slice(Math.max(0, end - 3), end).map((part) => part.text), definite });
    [run, definite] = [[], /^(?:the|this|that|these|those|our|your|my)$/i.test(term.text)];
  }
  return things;
}

/** The thing that an exchange is about: named with "the", named again, and named before the words that point at it. */
function subjectOf(
  sentences: readonly Weighted[],
  source: Weighted,
  title: string,
  uses: ReadonlyMap<string, number>,
): string | undefined {
  const inTitle = new Set(stemsOf(wordsOf(title)));
  const candidates = sentences.flatMap((sentence) =>
    thingsIn(sentence.text).flatMap(({ words, definite }) => {
      const stems = words.map((word) => stem(word.toLowerCase()));
      if (stems.some((word) => inTitle.has(word))) return [];
      const distance = source.index - sentence.index;
      const repeated = Math.max(...stems.map((word) => uses.get(word) ?? 1)) - 1;
      const inProduct = CUES["product"]!.test(words.join(" ").toLowerCase());
      const score =
        (definite ? 1 : 0) +
        Math.min(repeated, 2) * 0.7 +
        (inProduct ? 0.8 : 0) +
        Math.min(words.length - 1, 1) * 0.6 +
        sentence.involved -
        (distance < 0 ? 0.8 : distance * 0.08);
      return [{ text: words.join(" "), score }];
    }),
  );
  const [best] = candidates.sort((a, b) => b.score - a.score);
  return best && best.score >= 1.5 ? best.text : undefined;
}

function isOrder({ text, form }: Phrasing): boolean {
  if (form === "verb") return !NO_DEED.test(text);
  return (
    form !== "thing" &&
    !NO_DEED.test(text) &&
    CUES["order"]!.test(wordsOf(text).join(" ")) &&
    !/^(?:let me|let['’]?s|have you|\S+ (?:is|are|was)\b)/i.test(text)
  );
}

/** An order reads best, then a thing wanted, then a "should". Among those, the one that names most. */
function merit(phrasing: Phrasing, sentence: Weighted, uses: ReadonlyMap<string, number>): number {
  const { text, form } = phrasing;
  const words = wordsOf(text);
  const plain = words.join(" ");
  const stems = [...new Set(stemsOf(words.slice(0, MAX_WORDS)))];
  const personal = /^(?:i|we|you|he|she|they|can|could|would|ill|id|im|ive|lets|thats|if|when|while)\b/.test(plain);
  const asSaid = (CUES["must"]!.test(plain) ? 0.6 : 0) - (form === "clause" ? 0 : 0.7) - (personal ? 0.5 : 0);
  // "Under five reviews, hide the stars" is an order too, and a better one than its second half.
  const holdsOrder =
    form === "clause" && words.length <= IDEAL_WORDS && isOrder({ text: text.slice(text.indexOf(", ") + 2), form });
  const shape = isOrder(phrasing) || (text.includes(", ") && holdsOrder) ? 1.5 : form === "thing" ? 1.1 : asSaid;
  const repeated = stems.filter((word) => (uses.get(word) ?? 0) > 1).length;
  const substance =
    Math.min(stems.length, 4) * 0.3 +
    Math.min(repeated, 3) * 0.35 +
    (CUES["product"]!.test(plain) ? 0.7 : 0) -
    (stems.length < 2 && !(isOrder(phrasing) && POINTS_AWAY.test(text)) ? 0.7 : 0);
  const excess = Math.min(6, Math.max(0, words.length - IDEAL_WORDS)) * 0.1 + (words.length > MAX_WORDS ? 0.4 : 0);
  return (
    shape + substance + sentence.involved * 1.5 + sentence.request * 1.1 - excess - (POINTS_AWAY.test(text) ? 0.4 : 0)
  );
}

/** A cut never drops a negation or a condition in silence: it leaves an ellipsis. */
function shorten(text: string): string {
  const words = text.split(" ");
  if (words.length <= MAX_WORDS)
    return text.slice(0, 200).replace(/(?:,? (?:too|please|as well|for you|for me|then))+$/i, "");
  return `${words
    .slice(0, MAX_WORDS - 1)
    .join(" ")
    .slice(0, 200)
    .replace(DANGLING, "")
    .replace(/[,.;:]$/, "")}…`;
}

const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A title made only of words that were said: the best phrase of `quoted`, led by the thing that it is
 * about when the phrase does not name it. `before` is the talk that led up to it.
 */
export function titleOfExchange(quoted: readonly Weighted[], before: readonly Weighted[], revised: boolean): string {
  const uses = new Map<string, number>();
  for (const { words } of [...before, ...quoted])
    for (const word of new Set(stemsOf(words))) uses.set(word, (uses.get(word) ?? 0) + 1);
  // Of a request that was amended later, the first figure is the one thing that a title must not repeat.
  const stale = ({ text }: Phrasing): number => (revised && CUES["number"]!.test(text.toLowerCase()) ? 3 : 0);
  const [best] = quoted
    .flatMap((sentence) =>
      phrasingsOf(sentence.text).map((phrasing) => ({
        ...phrasing,
        sentence,
        merit: merit(phrasing, sentence, uses) - stale(phrasing),
      })),
    )
    .sort((a, b) => b.merit - a.merit);
  if (!best) return capitalise(shorten(quoted[0]?.text ?? ""));
  const title = shorten(best.text).replace(/\bi\b/g, "I");
  const things = thingsIn(title).length;
  // In "have it send a text", "it" is the product itself.
  const vague =
    things === 0 ||
    (POINTS_AWAY.test(title) && !/^(?:have|make|let) it \w+ (?:an?|the|\w+ \w+)/i.test(title)) ||
    (/^make it/i.test(title) && things < 2 && title.split(" ").length < 7);
  const subject = vague ? subjectOf([...before, ...quoted], best.sentence, title, uses) : undefined;
  if (!subject) return capitalise(title);
  const opening =
    /^(?:I\b|[A-Z]{2})/.test(title) || termsOf(title)[0]?.tags.includes("ProperNoun")
      ? title
      : title.charAt(0).toLowerCase() + title.slice(1);
  return `${capitalise(subject)}: ${opening}`;
}

/** A title for words that a user picked out. */
export function titleOf(text: string): string {
  const sentences = sentencesOf([{ start: null, speaker: null, text }]);
  const weighted = sentences.map((sentence, index) => ({ ...sentence, index, involved: 1, request: 0 }));
  return titleOfExchange(weighted, [], false) || shorten(text);
}
