import { featuresOf } from "../src/extract/features.js";
import type { Weights } from "../src/extract/linear-scorer.js";
import { MOVES } from "../src/extract/scorer.js";
import type { Call } from "./calls.js";

/** A word of only a few calls is their subject matter, not a way of asking. */
const MIN_CALLS = 5;
const STEPS = 250;
const RATE = 0.3;
const PENALTY = { word: 5, other: 10, bias: 0 };

/** L2-regularised logistic regression for each move, by full-batch AdaGrad, so the same calls give the same weights. */
export function fit(calls: readonly Call[]): Weights {
  const features = calls.map(({ sentences }) => [...featuresOf(sentences)]);
  const spread = new Map<string, number>();
  for (const call of features) for (const name of new Set(call.flat())) spread.set(name, (spread.get(name) ?? 0) + 1);
  const names = [...spread.keys()].filter((name) => spread.get(name)! >= MIN_CALLS).sort();
  const ids = new Map(names.map((name, id) => [name, id]));
  const rows = features.flat().map((row) => Int32Array.from(row.flatMap((name) => ids.get(name) ?? [])));
  const targets = calls.flatMap((call) => call.targets);
  const penalties = names.map((name) =>
    name === "bias" ? PENALTY.bias : name.startsWith("w:") ? PENALTY.word : PENALTY.other,
  );

  const byMove = MOVES.map((_, move) => {
    const weights = new Float64Array(names.length);
    const squares = new Float64Array(names.length).fill(1);
    const share = targets.reduce((sum, target) => sum + target[move]!, 0) / targets.length;
    weights[ids.get("bias")!] = Math.log(share / (1 - share));
    for (let step = 0; step < STEPS; step++) {
      const gradient = weights.map((weight, id) => weight * penalties[id]!);
      rows.forEach((row, index) => {
        let sum = 0;
        for (let at = 0; at < row.length; at++) sum += weights[row[at]!]!;
        const target = targets[index]![move]!;
        // Rare moves count for more, or their scores would never leave the floor.
        const error = (1 / (1 + Math.exp(-sum)) - target) * (target && share < 0.02 ? 4 : 1);
        for (let at = 0; at < row.length; at++) gradient[row[at]!]! += error;
      });
      gradient.forEach((slope, id) => {
        squares[id]! += slope * slope;
        weights[id]! -= (RATE * slope) / Math.sqrt(squares[id]!);
      });
    }
    return weights;
  });
  return Object.fromEntries(
    names.map((name, id) => [name, byMove.map((weights) => Math.round(weights[id]! * 100) / 100 || 0)]),
  );
}
