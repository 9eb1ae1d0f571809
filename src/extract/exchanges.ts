import { CUES } from "./cues.js";
import type { Move, Scores } from "./scorer.js";
import type { Sentence } from "./sentences.js";
import { stemsOf, type Topics } from "./topics.js";

export type Scored = Sentence & Scores & { index: number };

/** The sentences that raise and settle one change: a complaint, the offered fix and the "yes, do that". */
export interface Exchange {
  /** In the order spoken. */
  members: Scored[];
  confidence: number;
  topic: Set<string>;
}

/** Thresholds on the scorer's scale, chosen on held-out calls of the training set. */
const MIN_INVOLVED = 0.15;
export const ACCEPTS = 0.3;
const RAISES = 0.25;
const OUTRIGHT = 0.8;
const SAME_TOPIC = 1.5;
const MAX_FLOORS_APART = 3;
const MAX_MEMBERS = 20;
const MAX_SENTENCES_APART = 6;

const plain = ({ words }: Sentence): string => words.join(" ");
const opensTopic = (sentence: Sentence): boolean =>
  CUES["shift"]!.test(plain(sentence)) || CUES["also"]!.test(plain(sentence));
/** Running the call, and asking to leave something alone, are never changes however they are put. */
const asksForNothing = (sentence: Sentence): boolean =>
  CUES["call"]!.test(plain(sentence)) || CUES["keep"]!.test(plain(sentence));
const raises = ({ problem, request }: Scores): number => problem + request;

/** Whether a sentence goes on with an exchange, or starts the next one. `between` is what was said since its last member. */
function continues({ members, topic }: Exchange, next: Scored, between: readonly Scored[], topics: Topics): boolean {
  const last = members.at(-1)!;
  const floors = next.floor - last.floor;
  if (floors > MAX_FLOORS_APART || between.length > MAX_SENTENCES_APART) return false;
  // Two outright requests are two changes, unless the second only says "it".
  if (
    next.request >= OUTRIGHT &&
    members.some(({ request, speaker }) => request >= OUTRIGHT && speaker === next.speaker) &&
    stemsOf(next.words).length > 2
  )
    return false;
  if (topics.shared(new Set(stemsOf(next.words)), topic) >= SAME_TOPIC) return true;
  if ([...between, next].some(opensTopic)) return false;
  const settled = [...members.slice(1), ...between].some(({ accept }) => accept >= ACCEPTS);
  if (next.accept > raises(next) && (!settled || floors > 0 || next.turn === last.turn)) return floors <= 2;
  if (settled)
    return next.turn === last.turn && last.accept >= ACCEPTS && between.length === 0 && next.problem < RAISES;
  // A new complaint after a request has been answered is about something else.
  const answered = members.some((member) => member.request >= RAISES && member.floor < next.floor - 1);
  return !(answered && raises(next) >= RAISES);
}

export const peak = (members: readonly Scored[], move: Move): number =>
  Math.max(...members.map((member) => member[move]));

/**
 * The chance that an exchange is a change. One that is asked for and then accepted, in a few short sentences that name
 * something, is likelier than a long musing. The weights are a logistic regression on held-out scores, rounded.
 */
function confidenceOf({ members, topic }: Exchange): number {
  const byFloor = new Map<number, number>();
  for (const { floor, involved } of members) byFloor.set(floor, Math.max(byFloor.get(floor) ?? 0, involved));
  const [first = 0, second = 0, third = 0] = [...byFloor.values()].sort((a, b) => b - a);
  const of = (move: Move): number => peak(members, move);
  const meanWords = members.reduce((sum, { words }) => sum + words.length, 0) / members.length;
  const moves = 2 * of("request") + 1.1 * of("problem") + 2.3 * of("accept") + 1.8 * of("action");
  const afterthought = 2.1 * Math.max(of("withdraw"), of("revise")) + 1.5 * of("recap");
  const shape = 0.2 * Math.min(8, topic.size) - 0.07 * Math.min(40, meanWords);
  const fitted = 1 / (1 + Math.exp(3.5 - 1.8 * first - 1.4 * second - 0.5 * third - moves - shape + afterthought));
  // An outright request counts even if nobody answers it.
  return of("request") >= OUTRIGHT && afterthought < 1 ? Math.max(fitted, 0.5) : fitted;
}

/** Cuts a meeting's likely sentences into exchanges, in the order spoken. */
export function exchangesOf(sentences: readonly Scored[], topics: Topics): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const sentence of sentences) {
    if (sentence.involved < MIN_INVOLVED || asksForNothing(sentence)) continue;
    let open = exchanges.at(-1);
    if (
      !open ||
      open.members.length >= MAX_MEMBERS ||
      !continues(open, sentence, sentences.slice(open.members.at(-1)!.index + 1, sentence.index), topics)
    ) {
      exchanges.push((open = { members: [], confidence: 0, topic: new Set() }));
    }
    open.members.push(sentence);
    for (const word of stemsOf(sentence.words)) open.topic.add(word);
  }
  for (const exchange of exchanges) exchange.confidence = confidenceOf(exchange);
  return exchanges;
}
