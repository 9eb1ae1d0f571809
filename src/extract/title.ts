import { CUES } from "./cues.js";
import type { Scored } from "./exchanges.js";
import { type Keywords, keywordsOf, type Said, type Subject } from "./keywords.js";
import { type Phrasing, phrasingsOf } from "./phrasing.js";
import { sentencesOf, wordsOf } from "./sentences.js";
import { opensWithName } from "./things.js";
import { stemsOf, Topics } from "./topics.js";

const MAX_WORDS = 14;
const IDEAL_WORDS = 9;
/** A title must not end on one of these. */
const DANGLING =
  /(?:[ ,]+(?:a|an|the|to|of|for|with|and|or|but|so|when|if|is|are|at|from|by|as|my|your|our|their|just|like|i|we|they|it's))+$/i;
const COURTESY =
  /(?:,? (?:too|please|as well|for you|for me|then|right now|or something|or whatever|yes|yeah|no charge))+$/i;
/** "Put it", "move that to": the thing itself was named somewhere else. */
const POINTS_AWAY =
  /^(?:\S+ (?:rid of |up |out |on |at |into )?)?(?:(?:it|them|they|one|both|him)\b|(?:that|this|those|these)(?:['’]s\b|$|,| (?:to|in|on|out|off|up|down|into|for|a|an|the|is|are|should|needs?|over|as|so|from|at|all|one|by|with|and|today|tonight|under\w*)\b))/i;
/** Verbs of talking and thinking, after which "can you" or "I'll" introduces no change. */
const NO_DEED =
  /^(?:be|do (?:that|it|this|is|so)|do$|have (?:\w+ed|been|to|a look)|take (?:it|that)$|hold you|see|think|know|say|tell you|imagine|admit|hear|understand|bet|live|guess|believe|remember|go (?:back|on|ahead|up)|come|just|click|scroll|show you|switch over|walk|pretend|let you|give you (?:a (?:sec|min)|that)|wait|stop sharing|a|an|the|i|we|you|it|if|that|and|like|want)\b/i;
const PERSONAL =
  /^(?:i|we|you|he|she|they|can|could|would|ill|id|im|ive|lets|thats|if|when|while|and|or|which|what|why|how|is|do|does)\b/;
const PRONOUN = /\b(?:it|them)\b|\b(?:that|this|those|these)$/i;
/** In "have it send a text", "it" is the product itself. */
const THE_PRODUCT = /^(?:have|make|let) it \w+ (?:an?|the|\w+ \w+)/i;
/** A wrong subject misleads more than none, so one is added only where the phrase needs it or it is all but sure. */
const MIN_SUBJECT = { vague: 0.33, otherwise: 0.6, amended: 0.2 };
/** A phrase with a word of this weight names its thing. */
const NAMES = 0.45;

export interface Title<Source> {
  text: string;
  /** The sentence that its phrase comes from. */
  source: Source;
}

const stemsIn = (text: string): string[] => [...new Set(stemsOf(wordsOf(text)))];
const hasFigure = (text: string): boolean => CUES["number"]!.test(text.toLowerCase());
const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function isOrder({ text, form }: Phrasing): boolean {
  if (form === "thing" || NO_DEED.test(text)) return false;
  return (
    form === "verb" ||
    (CUES["order"]!.test(wordsOf(text).join(" ")) && !/^(?:let me|let['’]?s|have you|\S+ (?:is|are|was)\b)/i.test(text))
  );
}

/** An order reads best, then a thing wanted, then a "should", then a complaint. */
function shapeOf(phrasing: Phrasing): number {
  const { text, form } = phrasing;
  const plain = wordsOf(text).join(" ");
  // "Under five reviews, hide the stars" is an order too, and a better one than its second half.
  const holdsOrder =
    form === "clause" &&
    /^(?:\S+ ){0,3}\S+, /.test(text) &&
    isOrder({ text: text.slice(text.indexOf(", ") + 2), form });
  if (isOrder(phrasing) || holdsOrder) return 1.3;
  if (form === "thing") return /^(?:it|them|you|that|this|we|i)\b/.test(plain) ? 0.2 : 1;
  if (form === "verb") return -1;
  return (CUES["must"]!.test(plain) ? 0.6 : 0) - (form === "part" ? 0.6 : 0) - (PERSONAL.test(plain) ? 0.5 : 0);
}

/** A cut never drops a negation or a condition in silence: it leaves an ellipsis. */
function shorten(text: string): string {
  const words = text.split(" ");
  if (words.length <= MAX_WORDS) return text.slice(0, 200).replace(COURTESY, "");
  return `${words
    .slice(0, MAX_WORDS - 2)
    .join(" ")
    .slice(0, 200)
    .replace(DANGLING, "")
    .replace(/[,.;:]$/, "")}…`;
}

interface Draft<Source> extends Title<Source> {
  subject: Subject | undefined;
  merit: number;
}

/** The best draft has a good shape, stands in the request, and holds the words that a summary would use and few others. */
function draft<Source extends Said>(
  phrasing: Phrasing,
  source: Source,
  keywords: Keywords,
  least: number,
): Draft<Source> {
  const text = shorten(phrasing.text);
  const stems = stemsIn(text.replace(CUES["deadline"]!, ""));
  const weights = stems.map((stem) => keywords.weights.get(stem) ?? 0);
  const pointsAway = POINTS_AWAY.test(text) && !THE_PRODUCT.test(text);
  const names = Math.max(0, ...weights) >= NAMES;
  const vague = pointsAway || stems.length < (phrasing.form === "thing" ? 1 : 2) || (!names && PRONOUN.test(text));
  const unnamed = keywords.subjects.find(
    (one) => one.index <= source.index && !one.stems.some((stem) => stems.includes(stem)),
  );
  const needed = vague ? least : names || unnamed?.stems.length === 1 ? Infinity : MIN_SUBJECT.otherwise;
  const subject = unnamed && unnamed.chance >= needed ? unnamed : undefined;

  const { length } = phrasing.text.split(" ");
  const held = weights.reduce((sum, weight) => sum + weight, 0) + (subject?.chance ?? 0) * 0.6;
  const shape = shapeOf(phrasing);
  // "I can see" in a complaint is no order, whatever its shape.
  const meant = shape > 0 ? Math.min(1, 0.5 + source.request + source.accept / 2) : 1;
  const faults =
    Math.min(6, Math.max(0, length - IDEAL_WORDS)) * 0.1 +
    (length > MAX_WORDS ? 0.9 : 0) +
    (length < 3 ? 0.4 : 0) +
    (vague ? (!subject ? 1 : subject.stems.length > 1 ? 0.2 : 0.6) : 0) +
    (vague && stems.length < 2 ? 0.5 : 0) +
    (phrasing.broken ? 0.35 : 0) +
    (DANGLING.test(text) ? 1 : 0) +
    0.15 * (text.split(",").length - 1);
  const place = source.involved + 0.6 * source.request + 0.4 * source.problem;
  return { text, source, subject, merit: shape * meant + 2.6 * Math.sqrt(held) - 0.1 * stems.length + place - faults };
}

/** "Kenji, make it fifty" is addressed to him, not about him. */
function withoutAddress({ text }: Said, { names }: Keywords): string {
  return text.replace(/(^|, )(\p{Lu}\p{L}+)(, |(?=[.?!]$))/gu, (whole, before: string, name: string, after: string) =>
    names.has(name) ? before && after : whole,
  );
}

function draftsOf<Source extends Said>(sources: readonly Source[], keywords: Keywords, least: number): Draft<Source>[] {
  return sources.flatMap((source) =>
    phrasingsOf(withoutAddress(source, keywords)).map((phrasing) => draft(phrasing, source, keywords, least)),
  );
}

function titleFrom<Source extends Said>(drafts: Draft<Source>[], otherwise: Source): Title<Source> {
  const [best] = drafts.sort((a, b) => b.merit - a.merit);
  if (!best) return { text: capitalise(shorten(otherwise.text)), source: otherwise };
  const { source, subject } = best;
  const text = best.text.replace(/\bi\b(?!\.)/g, "I");
  if (!subject) return { text: capitalise(text), source };
  const phrase = opensWithName(text) ? text : text.charAt(0).toLowerCase() + text.slice(1);
  return { text: `${capitalise(subject.text)}: ${phrase}`, source };
}

/** Made only of words that were said: the best phrase, led by the thing that it is about when it does not name it. */
export function titleOfExchange<Source extends Said>(members: readonly Source[], keywords: Keywords): Title<Source> {
  return titleFrom(draftsOf(members, keywords, MIN_SUBJECT.vague), members[0]!);
}

/** An amended request is titled with the amendment, since the first figure is the one thing that it must not repeat. */
export function titleOfRevision(
  revision: readonly Scored[],
  members: readonly Scored[],
  keywords: Keywords,
): Title<Scored> {
  const old = new Set(members.flatMap(({ words }) => words));
  const subjects = keywords.subjects.filter(({ text }) => !hasFigure(text));
  const drafts = draftsOf(revision, { ...keywords, subjects }, MIN_SUBJECT.amended).map((one) => {
    const renews = wordsOf(one.text).some((word) => hasFigure(word) && !old.has(word));
    return { ...one, merit: one.merit + 2 * one.source.revise + (renews ? 2 : hasFigure(one.text) ? -2 : 0) };
  });
  return titleFrom(drafts, revision[0]!);
}

/** A title for words that a user picked out. It loads no model, so every sentence and word starts equal. */
export function titleOf(text: string): string {
  const sentences = sentencesOf([{ start: null, speaker: null, text }]);
  const said = sentences.map((sentence, index) => ({
    ...sentence,
    index,
    involved: 1,
    request: 0.5,
    problem: 0,
    accept: 0,
    salience: new Map(stemsOf(sentence.words).map((stem) => [stem, 0.5])),
  }));
  return said.length > 0
    ? titleOfExchange(said, keywordsOf(said, new Set(), new Topics(sentences))).text
    : shorten(text);
}
