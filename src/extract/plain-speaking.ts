import { CUES, EDIT_VERBS } from "./cues.js";
import type { Scorer, Scores } from "./scorer.js";
import type { Sentence } from "./sentences.js";
import { stemsOf } from "./topics.js";

const EDIT = `(?:${EDIT_VERBS.split(/,\s*/)
  .filter((verb) => !/^(?:let|have|call|take|keep|use|give|send|show|pull|bring|log|save)$/.test(verb))
  .join("|")})`;
const OPENING = "^(?:(?:oh|well|so|and|okay|ok|yeah|also|now|actually|then|but|i think) )*";
const ASKS_TO_EDIT = new RegExp(
  `${OPENING}(?:(?:can|could|would) (?:you|we)|please|(?:we|you) (?:need to|should|must|have to)|lets|(?:i|we) (?:want|need) (?:you )?to|(?:id|wed|i would) like (?:you )?to)(?: please| just| also| maybe)* ${EDIT} (?!sure\\b)`,
);
const ORDERS = new RegExp(`${OPENING}${EDIT} (?:the|a|an|our|that|this|those|rid) `);
const WANTS = new RegExp(
  `${OPENING}(?:(?:(?:i|we) (?:also |really )?(?:want|need)|(?:id|wed|i would|we would) (?:also )?(?:like|love)) (?:a|an|the) |the (?:\\w+ ){1,4}(?:should|needs to|has to|must) (?!be (?:fine|there|ready)|have))`,
);
const SHOULD_DO = new RegExp(`\\b(?:should|needs to|must) (?:show|say|list|${EDIT}) `);
const TAKES_BACK =
  /\b(?:forget (?:about )?(?:the|that|what i said)|scra(?:p|tch) (?:the|that)|never ?mind (?:about )?(?:the|that)|(?:dont|do not) (?:bother|do) (?:with )?(?:the|that)|cancel (?:the|that) \w+ (?:change|request|idea))\b/;

const SURE = 0.8;

function raise(scores: Scores, { words }: Sentence): Scores {
  const plain = words.join(" ");
  const has = (cue: string): boolean => CUES[cue]!.test(plain);
  if (TAKES_BACK.test(plain) && !/\b(?:dont|not|never|i|we|they|always) forget\b/.test(plain))
    return { ...scores, withdraw: Math.max(scores.withdraw, SURE) };
  const asks = ASKS_TO_EDIT.test(plain)
    ? has("product") || stemsOf(words).length > 1
    : (ORDERS.test(plain) || WANTS.test(plain)) && (has("product") || SHOULD_DO.test(plain));
  if (!asks || words.length > 25 || ["someday", "logistics", "meeting", "recap"].some(has)) return scores;
  return {
    ...scores,
    involved: Math.max(scores.involved, SURE),
    request: Math.max(scores.request, SURE),
    action: has("product") ? 0 : scores.action,
    decision: 0,
    revise: has("refersBack") || has("number") ? scores.revise : 0,
  };
}

/**
 * A fitted scorer learns that most requests are indirect and get an answer, and so doubts a plain one that gets none.
 * No user would forgive it for missing "please add a logout button", so that is never left to chance.
 */
export function heedingPlainWords(scorer: Scorer): Scorer {
  return async (sentences) => (await scorer(sentences)).map((scores, index) => raise(scores, sentences[index]!));
}
