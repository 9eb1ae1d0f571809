import { EDIT_VERBS } from "./cues.js";

const EDITS = EDIT_VERBS.split(/,\s*/).join("|");

/** Talk that leads up to the point. */
const LEAD_IN =
  /^(?:(?:oh|ah|um+|uh+|er|well|so|and|but|or|okay|ok|alright|all right|yeah|yep|yes|sure|then|just|also|now|please|actually|honestly|like|basically|maybe|perhaps|probably|because|anyway|sorry|hey|look|you know|i mean|i['’]d say|my (?:suggestion|proposal) (?:is|would be)(?: that)?|i (?:just |do )?think(?: that)?|i guess|i feel like|i was thinking|i wonder(?:ed)? (?:if|whether)|(?:the|one) (?:other|only|more|last) thing(?: is)?|(?:no|right|fine|great|good|easy|perfect|certainly|otherwise|got it|fair enough|of course|absolutely)(?=[,.]))(?:[,.:]? |$))+/i;

const SOFTENERS =
  "(?:(?:just|also|please|maybe|perhaps|probably|possibly|actually|really|definitely|simply|easily|certainly|basically|then|still|quickly|at least|like|go ahead and|try (?:to|and)|kind of),? )*";

/** After one of these comes the verb phrase of what is to be done. */
const BEFORE_VERB = new RegExp(
  `\\b(?:(?:can|could|would|will) (?:you|we)(?! (?:like|be|say|want)\\b)(?: not(?= just))?|(?:i|we|(?<=^|, |\\b(?:so|and|maybe|then|think) )you)(?:['’]?ll| will| shall| can| could| should| must| ought to)(?: (?:need|have) to)?|i(?: would|['’]d)(?= (?:just|${EDITS})\\b)|(?:i|we|you)(?: really| just| do| also)? (?:need|want|have|['’]ve got) to|(?:i|we)(?:['’]d| would) (?:like|love|prefer) to|(?:i['’]?m|we['’]re) (?:going to|gonna)|let['’]?s|(?:want|like) me to|shall (?:i|we)|(?:need|want) you to|(?:a|any|some) way (?:to|we can|you can)|possible to|(?:nice|great|good|better|helpful|it help) to|why (?:not|don['’]t (?:we|you))|(?:what|all) (?:i|we)(?: can| could| should|['’]ll|['’]d(?: like to)?| want to| need to) do is|(?:what if|suppose|how about|(?:propose|suggest)(?: that)?) (?:i|we|you)(?= (?:just|stop|${EDITS})\\b)|it could|ill),? ${SOFTENERS}(?:be able to )?`,
  "gi",
);

/** After one of these comes the thing that is wanted. */
const BEFORE_THING =
  /\b(?:(?:i|we)(?: really| just| do| also)? (?:need|want)|(?:i|we)(?:['’]?d| would)(?: really)? (?:like|love|prefer)|(?:can|could) (?:i|we) (?:get|have)|i should like|how about|what about|(?:nice|great|good|better) if) (?!to\b)|\b(?=what if |suppose (?:i|we|it|any\w+|the) )/gi;

/** Where the reason, the afterthought or the next clause begins. */
const TAIL =
  /[;:—–…(]| - |,? (?:because|cause|since|so that|so (?:i|we|you|they|it|people|that|the|there|nobody)|which|but|though|if (?:you|that|it)|or (?:something|whatever|anything)|and (?:then )?(?:i|we|you|it|that|they|then)\b)\b|, (?:and|so|or|like|i|we|you|it|that|they|there|this|he|she|right|okay|yeah|please|honestly|no|sure|maybe|just)\b/i;

/** Where a long phrase can also end, unless what follows qualifies it. */
const BREAK = /, (?!\d)|(?<=(?:\S+ ){5}\S+) (?=(?:and|so|instead of|rather than|like) )/g;
const QUALIFIES = /\b(?:only|unless|except|if|until|when)\b/i;
const MAX_BREAKS = 4;

/** A recogniser's full stop with no capital after it. */
const STRAY_STOP = /(?<=[a-z]{4})\.(?= [a-z])/g;
const STUMBLES =
  /,? \b(?:um+|uh+|erm?)\b,?|, (?:like|you know|i mean|sort of|kind of|basically),| you know\b(?= \w)(?<!do you know)/gi;
const REPEATS = /\b([a-z'’]+(?: [a-z'’]+){0,2}),? (?=\1\b)/gi;

/** "Don't move the logo, change the font or..." and "If it rains, close the shop". */
const UNDER_NEGATION = /^\W*(?:please )?(?:do not|don['’]?t|never|if|unless)\b/i;

/** "We shouldn't, like, remove it". */
const NEGATED = /(?:\bnot|n['’]t|\bnever)(?:,? \w+){0,2}, $/i;

export interface Phrasing {
  text: string;
  /** `verb`: what follows "can you". `thing`: what follows "we need". `clause`, `part`: as it was said, from the start or from a comma. */
  form: "verb" | "thing" | "clause" | "part";
  /** It ends at a comma or an "and", which may leave it unfinished. */
  broken?: boolean;
}

function endingsOf(text: string, form: Phrasing["form"]): Phrasing[] {
  const whole = text.replace(/[\s.?!,;:…-]+$/, "");
  const cut = whole.search(TAIL);
  const breaks = [...whole.matchAll(BREAK)].map(({ index }) => index).filter((at) => !QUALIFIES.test(whole.slice(at)));
  return [
    ...(cut > 0 ? [{ text: whole.slice(0, cut), form }] : []),
    { text: whole, form },
    ...breaks.slice(0, MAX_BREAKS).map((end) => ({ text: whole.slice(0, end), form, broken: true })),
  ];
}

/** Every stretch of a sentence that could stand as a title. None has a word that the sentence lacks. */
export function phrasingsOf(sentence: string): Phrasing[] {
  const clean = sentence
    .replace(STRAY_STOP, ",")
    .replace(STUMBLES, "")
    .replace(REPEATS, (repeat) => (/\d|\b(?:one|two|twenty|oh)\b/i.test(repeat) ? repeat : ""));
  const after = (pattern: RegExp, form: Phrasing["form"]): Phrasing[] =>
    [...clean.matchAll(pattern)].flatMap((match) => {
      const rest = clean.slice(match.index + match[0].length);
      // Under "I don't think we should", the verb phrase alone would say the opposite, and after "they said" it is
      // not the speaker's wish.
      const negated = /(?:\bnot|n['’]t|\bnever|\bno|\bif|\bwhether|\bsaid|\bdid say)\b[^,.;]*$/i.test(
        clean.slice(Math.max(0, match.index - 30), match.index),
      );
      return negated || /^(?:not|never)\b/i.test(rest) ? [] : endingsOf(rest, form);
    });
  const clauses = [
    0,
    ...[...clean.matchAll(/[,;:] (?:and |but |so )?/g)].map((match) => match.index + match[0].length),
  ];
  const asSaid = clauses
    .filter((start) => !UNDER_NEGATION.test(clean.slice(Math.max(0, start - 40), start)))
    .filter((start) => !NEGATED.test(clean.slice(Math.max(0, start - 40), start)))
    .flatMap((start) => endingsOf(clean.slice(start).replace(LEAD_IN, ""), start === 0 ? "clause" : "part"));
  return [...after(BEFORE_VERB, "verb"), ...after(BEFORE_THING, "thing"), ...asSaid].filter(({ text }) => text !== "");
}
