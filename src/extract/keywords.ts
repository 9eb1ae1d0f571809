import { CUES } from "./cues.js";
import type { Scored } from "./exchanges.js";
import { probability } from "./scorer.js";
import { wordsOf } from "./sentences.js";
import { thingsIn } from "./things.js";
import { salienceIn, stemsOf, type Topics } from "./topics.js";

/** What is known of the talk round one change. The weights below are fitted to the summaries of held-out calls. */
export interface Keywords {
  /** For each stem, the chance that a summary of the change would use it. */
  weights: ReadonlyMap<string, number>;
  /** The things that the change may be about, likeliest first. */
  subjects: Subject[];
  /** The words of the speakers' names. */
  names: ReadonlySet<string>;
}

export interface Subject {
  text: string;
  stems: string[];
  chance: number;
  /** Of the sentence that names it. */
  index: number;
}

export type Said = Pick<
  Scored,
  "text" | "index" | "speaker" | "involved" | "request" | "problem" | "accept" | "salience"
>;

const logit = (chance: number): number => Math.log(chance / (1 - chance));

/** `recapped` holds the stems that were read back later: the speakers' own short names for what they agreed. */
export function keywordsOf(around: readonly Said[], recapped: ReadonlySet<string>, topics: Topics): Keywords {
  const using = (stem: string): Said[] => around.filter(({ salience }) => salience.has(stem));
  const logits = new Map(
    [...salienceIn(around)].map(([stem, salience]) => {
      const peak = (move: "involved" | "request"): number => Math.max(...using(stem).map((said) => said[move]));
      const known = 1.3 * Number(recapped.has(stem)) + 0.35 * Number(CUES["product"]!.test(stem));
      const place = 0.55 * peak("involved") + 1.1 * peak("request");
      return [stem, 0.6 * logit(Math.min(0.98, salience)) + known + place - 0.6 * topics.weight(stem) - 1.1];
    }),
  );
  const names = new Set(around.flatMap(({ speaker }) => speaker?.split(" ") ?? []));
  const subjects = around.flatMap((said) =>
    thingsIn(said.text).flatMap(({ text, definite }) => {
      const stems = stemsOf(wordsOf(text));
      if (stems.length === 0 || names.has(text)) return [];
      const mean = stems.reduce((sum, stem) => sum + (logits.get(stem) ?? -2), 0) / stems.length;
      const repeated = Math.log(Math.max(1, using(stems.at(-1)!).length));
      const form = 0.8 * Number(stems.length > 1) + 0.15 * Number(definite);
      return [
        { text, stems, index: said.index, chance: probability(mean + form + 0.3 * repeated + 0.3 * said.problem) },
      ];
    }),
  );
  return {
    weights: new Map([...logits].map(([stem, value]) => [stem, probability(value)])),
    subjects: subjects.sort((a, b) => b.chance - a.chance),
    names,
  };
}
