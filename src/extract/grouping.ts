import { CUES } from "./cues.js";
import { ACCEPTS, type Exchange, exchangesOf, peak, type Scored } from "./exchanges.js";
import type { Scores } from "./scorer.js";
import type { Sentence } from "./sentences.js";
import { stemsOf, Topics } from "./topics.js";

/** One change, with whatever was said about it later. */
export interface Group extends Exchange {
  revisions: Scored[];
  withdrawal?: Scored;
}

export interface Grouping {
  changes: Group[];
  /** Likeliest first. */
  maybe: Group[];
  sentences: Scored[];
}

const CONFIDENCE = { listed: 0.42, considered: 0.2 };
const MIN_SCORE = { withdraw: 0.2, withdrawAtOnce: 0.5, revise: 0.3, recap: 0.3 };
/** In shared rare words. A surer withdrawal needs fewer. */
const LINK = { unsure: 1.8, sure: 0.9, lead: 1.3, repeat: 2.5 };
/** An afterthought reaches back this many changes, which keeps a day-long meeting linear. */
const MEMORY = 40;

/** The words round an afterthought, which name what it is about. */
function wordsAround(sentences: readonly Scored[], { index, floor }: Scored): { near: Set<string>; wide: Set<string> } {
  const around = sentences.slice(Math.max(0, index - 8), index + 5);
  const stems = (chosen: readonly Scored[]): Set<string> => new Set(chosen.flatMap(({ words }) => stemsOf(words)));
  return {
    near: stems(around.filter((other) => Math.abs(other.index - index) <= 1 && other.floor === floor)),
    wide: stems(around.filter((other) => Math.abs(other.floor - floor) <= 2)),
  };
}

/** The earlier change that a withdrawal or a revision is about. In doubt there is none: a wrong guess would strike a real request. */
function referent(
  groups: readonly Group[],
  sentence: Scored,
  sentences: readonly Scored[],
  topics: Topics,
): Group | undefined {
  const { near, wide } = wordsAround(sentences, sentence);
  const before = groups.filter(({ members }) => members[0]!.index < sentence.index).slice(-MEMORY);
  // The words round it are trivially those of the exchange that it stands in.
  const adjacent = before.filter(({ members }) => sentence.floor - members.at(-1)!.floor <= 2);
  const [best, second] = before
    .filter((group) => !adjacent.includes(group))
    .map((group) => {
      const topic = new Set([...group.topic, ...wordsAround(sentences, group.members[0]!).near]);
      return { group, score: topics.shared(near, topic) + topics.shared(wide, topic) * 0.35 };
    })
    .sort((a, b) => b.score - a.score);
  const needed = LINK.unsure - (LINK.unsure - LINK.sure) * Math.max(sentence.withdraw, sentence.revise);
  if (best && best.score >= needed && best.score >= (second?.score ?? 0) * LINK.lead) return best.group;
  const last = adjacent.at(-1);
  const named =
    last &&
    topics.shared(
      new Set(stemsOf(sentence.words)),
      new Set(last.members.filter(({ index }) => index < sentence.index).flatMap(({ words }) => stemsOf(words))),
    ) > 0;
  // Turned down before anyone had agreed to it.
  const unsettled = last?.members.every((member) => member.accept < ACCEPTS || member.index > sentence.index);
  return (unsettled || named) && sentence.withdraw >= MIN_SCORE.withdrawAtOnce ? last : undefined;
}

const figuresIn = ({ words }: Sentence): string[] => words.filter((word) => CUES["number"]!.test(word));

/** "Forget what I said, ninety" keeps the change and gives it another number. */
function givesNewFigure(sentence: Scored, { members }: Group): boolean {
  const before = members.flatMap(figuresIn);
  return before.length > 0 && figuresIn(sentence).some((figure) => !before.includes(figure));
}

/** Turns scored sentences into changes. It knows nothing of how they were scored. */
export function group(plainSentences: readonly Sentence[], scores: readonly Scores[]): Grouping {
  const sentences = plainSentences.map((sentence, index) => ({ ...sentence, ...scores[index]!, index }));
  const topics = new Topics(sentences);
  const all = exchangesOf(sentences, topics).map((exchange): Group => ({ ...exchange, revisions: [] }));
  const fresh = all.filter(
    ({ members }) => peak(members, "recap") < Math.max(MIN_SCORE.recap, peak(members, "involved") * 0.7),
  );
  const listed = fresh.filter(({ confidence }) => confidence >= CONFIDENCE.listed);
  const considered = fresh.filter(({ confidence }) => confidence >= CONFIDENCE.considered);
  const absorbed = new Set<Group>();

  for (const sentence of sentences) {
    const retracts = sentence.withdraw >= MIN_SCORE.withdraw && sentence.withdraw > sentence.revise;
    if (
      (!retracts && sentence.revise < MIN_SCORE.revise) ||
      sentence.recap > Math.max(sentence.withdraw, sentence.revise)
    )
      continue;
    const target = referent(
      considered.filter((candidate) => !absorbed.has(candidate)),
      sentence,
      sentences,
      topics,
    );
    if (!target) continue;
    if (retracts && !givesNewFigure(sentence, target))
      target.withdrawal = sentence.withdraw > (target.withdrawal?.withdraw ?? 0) ? sentence : target.withdrawal!;
    else if (!target.members.includes(sentence)) target.revisions.push(sentence);
    // What is said in taking a change back or amending it is not another change.
    for (const other of fresh) {
      const within = other.members.every(({ floor }) => Math.abs(floor - sentence.floor) <= 3);
      const touches = other.members.some(
        ({ floor }) =>
          floor === sentence.floor || (floor === sentence.floor - 1 && topics.shared(other.topic, target.topic) > 0),
      );
      if (other !== target && within && touches) absorbed.add(other);
    }
  }
  listed.forEach((later, index) => {
    const repeats = (earlier: Group): boolean =>
      topics.shared(later.topic, earlier.topic) >= Math.max(LINK.repeat, later.topic.size * 0.25);
    if (listed.slice(Math.max(0, index - MEMORY), index).some(repeats)) absorbed.add(later);
  });

  // What was worth coming back to was a request, however it first sounded.
  const isChange = (candidate: Group): boolean =>
    candidate.confidence >= CONFIDENCE.listed || candidate.withdrawal !== undefined || candidate.revisions.length > 0;
  const changes = considered.filter((candidate) => isChange(candidate) && !absorbed.has(candidate));
  const maybe = all.filter((candidate) => !changes.includes(candidate) && !absorbed.has(candidate));
  return { changes, maybe: maybe.sort((a, b) => b.confidence - a.confidence), sentences };
}
