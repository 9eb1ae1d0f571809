import { type Exchange, exchangesOf, P, type Scored } from "./exchanges.js";
import type { Move, Scores } from "./scorer.js";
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

/** An afterthought reaches back this many changes, which keeps a day-long meeting linear. */
const MEMORY = 40;

const peak = (members: readonly Scored[], move: Move): number => Math.max(...members.map((member) => member[move]));

/** The words round an afterthought, which name what it is about. */
function wordsAround(sentences: readonly Scored[], { index, floor }: Scored): { near: Set<string>; wide: Set<string> } {
  const around = sentences.slice(Math.max(0, index - 8), index + 5);
  const stems = (chosen: readonly Scored[]): Set<string> => new Set(chosen.flatMap(({ words }) => stemsOf(words)));
  return { near: stems(around.filter((other) => Math.abs(other.index - index) <= 1 && other.floor === floor)), wide: stems(around.filter((other) => Math.abs(other.floor - floor) <= 2)) };
}

/** The earlier change that a withdrawal or a revision is about. */
function referent(groups: readonly Group[], sentence: Scored, sentences: readonly Scored[], topics: Topics): Group | undefined {
  const { near, wide } = wordsAround(sentences, sentence);
  const earlier = groups.filter(({ members }) => members[0]!.index < sentence.index).slice(-MEMORY);
  const ranked = earlier.map((group) => {
    // The words round it are trivially those of the exchange that it stands in.
    const adjacent = sentence.floor - group.members.at(-1)!.floor <= 2;
    const own = new Set(group.members.filter(({ index }) => index < sentence.index - 1).flatMap(({ words }) => stemsOf(words)));
    return { group, score: adjacent ? P.LINK + topics.shared(near, own) * 0.5 : topics.shared(near, group.topic) + topics.shared(wide, group.topic) * 0.5 };
  });
  const best = ranked.sort((a, b) => b.score - a.score)[0];
  return best && best.score >= P.LINK ? best.group : undefined;
}

/** Turns scored sentences into changes. It knows nothing of how they were scored. */
export function group(plainSentences: readonly Sentence[], scores: readonly Scores[]): Grouping {
  const sentences = plainSentences.map((sentence, index) => ({ ...sentence, ...scores[index]!, index }));
  const topics = new Topics(sentences);
  const all = exchangesOf(sentences, topics).map((exchange): Group => ({ ...exchange, revisions: [] }));
  const fresh = all.filter(({ members }) => peak(members, "recap") < Math.max(P.RECAP, peak(members, "involved") * 0.7));
  const listed = fresh.filter(({ confidence }) => confidence >= P.LIST);
  const absorbed = new Set<Group>();

  for (const sentence of sentences) {
    const withdraws = sentence.withdraw >= P.W && sentence.withdraw > sentence.revise;
    if (!withdraws && sentence.revise < P.R) continue;
    const target = referent(listed.filter((candidate) => !absorbed.has(candidate)), sentence, sentences, topics);
    if (!target) continue;
    if (withdraws) target.withdrawal = sentence.withdraw > (target.withdrawal?.withdraw ?? 0) ? sentence : target.withdrawal!;
    else if (!target.members.includes(sentence)) target.revisions.push(sentence);
    // What is said in taking a change back or amending it is not another change.
    for (const other of fresh) {
      const within = other.members.every(({ floor }) => floor >= sentence.floor - 2 && floor <= sentence.floor + 1);
      if (other !== target && within && other.members.some(({ floor }) => floor >= sentence.floor - 1)) absorbed.add(other);
    }
  }
  listed.forEach((later, index) => {
    const repeats = (earlier: Group): boolean => topics.shared(later.topic, earlier.topic) >= Math.max(P.DUP, later.topic.size * 0.25);
    if (listed.slice(Math.max(0, index - MEMORY), index).some(repeats)) absorbed.add(later);
  });

  const changes = listed.filter((candidate) => !absorbed.has(candidate));
  const maybe = all.filter((candidate) => !changes.includes(candidate) && !absorbed.has(candidate));
  return { changes, maybe: maybe.sort((a, b) => b.confidence - a.confidence), sentences };
}
