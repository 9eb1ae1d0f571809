import { comparePositions, type Span, spansOverlap } from "../transcript/turn.js";

/** Anything that quotes a meeting. The first span is the request. */
export interface Quoting {
  title: string;
  spans: readonly Span[];
}

/** Two requests in one sentence may share a few words without being the same. */
const MIN_SHARE = 0.5;

/** How much two spans share, as a part of the shorter and of the longer. Across turns, any overlap counts as whole. */
function overlap(a: Span, b: Span): { ofShorter: number; ofLonger: number } {
  if (!spansOverlap(a, b)) return { ofShorter: 0, ofLonger: 0 };
  if (a.from.turn !== a.to.turn || b.from.turn !== b.to.turn) {
    const same = comparePositions(a.from, b.from) === 0 && comparePositions(a.to, b.to) === 0;
    return { ofShorter: 1, ofLonger: same ? 1 : 0.5 };
  }
  const shared = Math.min(a.to.offset, b.to.offset) - Math.max(a.from.offset, b.from.offset);
  const lengths = [a.to.offset - a.from.offset, b.to.offset - b.from.offset];
  return { ofShorter: shared / Math.min(...lengths), ofLonger: shared / Math.max(...lengths) };
}

/** Zero for different requests. Sharing only a supporting quote, such as a recap, is not enough. */
function likeness(a: Quoting, b: Quoting): number {
  let best = 0;
  a.spans.forEach((first, i) =>
    b.spans.forEach((second, j) => {
      if (i > 0 && j > 0) return;
      const { ofShorter, ofLonger } = overlap(first, second);
      if (ofShorter > MIN_SHARE) best = Math.max(best, (i + j === 0 ? 2 : 0) + ofLonger);
    }),
  );
  return best > 0 && a.title === b.title ? best + 1 : best;
}

/** Pairs proposals with stored items one to one, closest first. Returns the stored index for each proposal that has one. */
export function pairBySpan(proposed: readonly Quoting[], stored: readonly Quoting[]): Map<number, number> {
  const byTurn = new Map<number, number[]>();
  const turnsOf = ({ spans }: Quoting): number[] =>
    spans.flatMap(({ from, to }) => Array.from({ length: to.turn - from.turn + 1 }, (_, step) => from.turn + step));
  stored.forEach((item, index) => {
    for (const turn of turnsOf(item)) {
      if (!byTurn.has(turn)) byTurn.set(turn, []);
      byTurn.get(turn)!.push(index);
    }
  });
  const candidates = proposed.flatMap((proposal, from) =>
    [...new Set(turnsOf(proposal).flatMap((turn) => byTurn.get(turn) ?? []))]
      .map((to) => ({ from, to, score: likeness(proposal, stored[to]!) }))
      .filter(({ score }) => score > 0),
  );
  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  for (const { from, to } of candidates.sort((a, b) => b.score - a.score || a.from - b.from || a.to - b.to)) {
    if (pairs.has(from) || taken.has(to)) continue;
    pairs.set(from, to);
    taken.add(to);
  }
  return pairs;
}
