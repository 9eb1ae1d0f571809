import { featuresOf } from "./features.js";
import { MOVES, type Scorer, type Scores } from "./scorer.js";

/** For each feature, its weight for each of MOVES, in that order. */
export type Weights = Record<string, number[]>;

/** Logistic regression. `training/fit.ts` makes the weights. */
export function linearScorer(weights: Weights): Scorer {
  const table = new Map(Object.entries(weights));
  const score = (features: readonly string[]): Scores => {
    const sums = MOVES.map(() => 0);
    for (const feature of features) table.get(feature)?.forEach((weight, move) => (sums[move]! += weight));
    return Object.fromEntries(MOVES.map((move, index) => [move, 1 / (1 + Math.exp(-sums[index]!))])) as Scores;
  };
  return (sentences) => Promise.resolve(Array.from(featuresOf(sentences), score));
}
