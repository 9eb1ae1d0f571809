import { CUES } from "./cues.js";
import type { Scores } from "./scorer.js";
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

export const P = { MEMBER: 0.2, FLOORS: 3, SENT: 12, CLOSED: 0.35, FRESH: 0.3, SHARED: 0.9, LIST: 0.75, W: 0.3, LINK: 0.6, R: 0.3, DUP: 2.5, RECAP: 0.3, FAR: 2 };

const plain = ({ words }: Sentence): string => words.join(" ");
const opensTopic = (sentence: Sentence): boolean => CUES["shift"]!.test(plain(sentence)) || CUES["also"]!.test(plain(sentence));
const raises = ({ problem, request }: Scores): number => problem + request;

/** Whether a sentence goes on with an exchange, or starts the next one. `between` is what was said since its last member. */
function continues({ members, topic }: Exchange, next: Scored, between: readonly Scored[], topics: Topics): boolean {
  const last = members.at(-1)!;
  const floors = next.floor - last.floor;
  const sameTopic = topics.shared(new Set(stemsOf(next.words)), topic) >= P.SHARED;
  if (floors > P.FLOORS + (sameTopic ? P.FAR : 0) || between.length > P.SENT) return false;
  if (sameTopic) return true;
  if ([...between, next].some(opensTopic)) return false;
  if (next.accept > raises(next)) return floors <= 2;
  const settled = [...members.slice(1), ...between].some(({ accept }) => accept >= P.CLOSED);
  if (settled) return floors === 0 && last.accept >= P.CLOSED && between.length === 0 && next.problem < P.FRESH;
  // A new complaint after a request has been answered is about something else.
  const answered = members.some((member) => member.request >= P.FRESH && member.floor < next.floor - 1);
  return !(answered && raises(next) >= P.FRESH);
}

/** Each further sentence adds less: one long complaint is not surer than a short one with its answer. */
function confidenceOf(members: readonly Scored[]): number {
  const byFloor = new Map<number, number>();
  for (const { floor, involved } of members) byFloor.set(floor, Math.max(byFloor.get(floor) ?? 0, involved));
  const [first = 0, second = 0, third = 0] = [...byFloor.values()].sort((a, b) => b - a);
  return first + second * 0.6 + third * 0.2;
}

/** Cuts a meeting's likely sentences into exchanges, in the order spoken. */
export function exchangesOf(sentences: readonly Scored[], topics: Topics): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const sentence of sentences) {
    if (sentence.involved < P.MEMBER) continue;
    let open = exchanges.at(-1);
    if (!open || !continues(open, sentence, sentences.slice(open.members.at(-1)!.index + 1, sentence.index), topics)) {
      exchanges.push((open = { members: [], confidence: 0, topic: new Set() }));
    }
    open.members.push(sentence);
    for (const word of stemsOf(sentence.words)) open.topic.add(word);
  }
  for (const exchange of exchanges) exchange.confidence = confidenceOf(exchange.members);
  return exchanges;
}
