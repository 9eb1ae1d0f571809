import type { Sentence } from "./sentences.js";

/** What a sentence can do in an exchange about a change. */
export const MOVES = [
  /** Any part of first raising and settling one. */
  "involved",
  "problem",
  /** Says what should be done: a request, or the maker's offer. */
  "request",
  "accept",
  "withdraw",
  "revise",
  "recap",
  /** Is about a task outside the product. */
  "action",
] as const;
export type Move = (typeof MOVES)[number];

/** How likely each move is, from 0 to 1. */
export type Scores = Record<Move, number>;

/** Scores every sentence of a meeting. Grouping sees nothing else of it, so one scorer can replace another. */
export type Scorer = (sentences: readonly Sentence[]) => Promise<Scores[]>;
