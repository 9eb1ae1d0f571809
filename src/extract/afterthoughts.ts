import { CUES } from "./cues.js";
import type { Exchange, Scored } from "./exchanges.js";
import { probability } from "./scorer.js";
import { stemsOf, type Topics } from "./topics.js";

/** A few sentences that take an earlier change back, or amend it. */
export interface Afterthought<Target> {
  target: Target;
  /** The clearest first. */
  sentences: Scored[];
  withdraws: boolean;
}

const MIN_STRENGTH = 0.1;
/** A wrong guess would strike a real request, so in doubt an afterthought is about nothing. */
const MIN_LINK = 0.25;
const AT_ONCE = { strength: 0.5, floors: 2 };
/** In sentences. */
const MAX_GAP = 3;
const ADJACENT = 8;
/** An afterthought reaches back this many exchanges, which keeps a day-long meeting linear. */
const MEMORY = 60;

const strengthOf = ({ withdraw, revise }: Scored): number => Math.max(withdraw, revise);
const says = (cue: string, { words }: Scored): boolean => CUES[cue]!.test(words.join(" "));
const figuresIn = ({ words }: Scored): string[] => words.filter((word) => CUES["number"]!.test(word));

/** The chance that a sentence goes back on an earlier exchange. The weights are fitted on held-out scores, and rounded. */
function linkOf(sentence: Scored, exchange: Exchange, sentences: readonly Scored[], topics: Topics): number {
  const { members, salience, confidence } = exchange;
  const { index } = sentence;
  const end = members.at(-1)!.index;
  if (index <= end + 1) return 0;
  // The exchange's own words would match it trivially.
  const around = (before: number, after: number): Set<string> =>
    new Set(
      sentences.slice(Math.max(end + 2, index - before), index + after + 1).flatMap(({ words }) => stemsOf(words)),
    );
  const own = around(0, 0);
  const words =
    0.9 * topics.shared(own, salience) +
    1.5 * topics.named(own, salience) +
    3 * topics.named(around(2, 2), salience) +
    0.85 * topics.shared(around(10, 4), salience) -
    1.8 * Math.log(salience.size + 1);
  const move = 0.7 * Math.log(strengthOf(sentence) + 0.02) - 5 * sentence.recap - sentence.involved;
  const figure = sentence.revise > sentence.withdraw ? (members.flatMap(figuresIn).length > 0 ? 0.8 : -0.8) : 0;
  return probability(words + move + figure + 1.4 * confidence - (index - end <= ADJACENT ? 1.4 : 0));
}

function runsOf(sentences: readonly Scored[]): Scored[][] {
  const runs: Scored[][] = [];
  for (const sentence of sentences) {
    if (strengthOf(sentence) < MIN_STRENGTH && !says("retract", sentence)) continue;
    const last = runs.at(-1)?.at(-1);
    const alike = last && last.withdraw > last.revise === sentence.withdraw > sentence.revise;
    if (alike && sentence.index - last.index <= MAX_GAP) runs.at(-1)!.push(sentence);
    else runs.push([sentence]);
  }
  return runs;
}

/** "Forget what I said, ninety" keeps the change and gives it another number. */
function givesNewFigure(sentence: Scored, { members }: Exchange): boolean {
  const before = members.flatMap(figuresIn);
  return before.length > 0 && figuresIn(sentence).some((figure) => !before.includes(figure));
}

/** "Actually, forget that" needs no shared word when it comes straight after the request. */
function takenBackAtOnce(sentence: Scored, { members }: Exchange): boolean {
  return (
    sentence.withdraw >= AT_ONCE.strength &&
    says("retract", sentence) &&
    sentence.floor - members.at(-1)!.floor <= AT_ONCE.floors &&
    members.some(({ index, request }) => index < sentence.index && request >= AT_ONCE.strength)
  );
}

export function afterthoughtsOn<Target extends Exchange>(
  exchanges: readonly Target[],
  sentences: readonly Scored[],
  topics: Topics,
): Afterthought<Target>[] {
  return runsOf(sentences).flatMap((run) => {
    const earlier = exchanges.filter(({ members }) => members[0]!.index < run[0]!.index).slice(-MEMORY);
    const [best] = run
      .flatMap((sentence) =>
        earlier.map((target) => {
          const atOnce = target === earlier.at(-1) && takenBackAtOnce(sentence, target);
          return {
            sentence,
            target,
            link: Math.max(linkOf(sentence, target, sentences, topics), atOnce ? MIN_LINK : 0),
          };
        }),
      )
      .sort((a, b) => b.link - a.link);
    if (!best || best.link < MIN_LINK) return [];
    const { sentence, target } = best;
    const withdraws = sentence.withdraw > sentence.revise && !givesNewFigure(sentence, target);
    return [{ target, withdraws, sentences: [sentence, ...run.filter((other) => other !== sentence)] }];
  });
}
