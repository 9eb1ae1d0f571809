import type { Scores } from "./scorer.js";
import type { Sentence } from "./sentences.js";

const EMPTY = new Set(
  `a about actually after again ago all almost already also always am an and another any anybody anyone anything anyway are arent around as ask
  asked at away back bad be because been before being best better bit both but by came can cannot cant come comes coming could couldnt course day
  definitely did didnt do does doesnt doing done dont down each easy either else end enough even ever every everybody everyone everything exactly
  fair few fine first for from get gets getting give go goes going gone gonna good got great guess had half happen happens has have havent having he
  hes her here heres hey him his honestly how i id if ill im in instead into is isnt it itll its ive just keep kind know last least leave less let
  lets like little long look looking looks lot lovely made make makes many may maybe me mean might mind minute moment more most much must my need
  needs never next nice no nobody not nothing now of off oh ok okay on once one ones only or other our out over own people perfect person place
  please point pretty probably problem put quite rather real really right said same say saying says sec second see seems shall she shes should so
  some somebody someone something sorry sort still stuff such sure take tell than thank thanks that thatd thats the their them then there theres
  these they theyd theyll theyre theyve thing things think thinking this those though thought through time to today told too try two under until
  up us use very wait want wanted wants was wasnt way we wed week well went were weve what whatever whats when where whether which while who whole
  whos why will with without wont work works would wouldnt yeah yep yes yet you youd youll your youre youve`.split(
    /\s+/,
  ),
);

export const isContent = (word: string): boolean => word.length > 2 && !EMPTY.has(word);

export const stem = (word: string): string =>
  word.length > 4 ? word.replace(/(?:ing|ed|es|e|s)$/, "") : word.replace(/s$/, "");

export const stemsOf = (words: readonly string[]): string[] => words.filter(isContent).map(stem);

/** Weighs words by how seldom the meeting uses them: two passages that share rare words are about one thing. */
export class Topics {
  readonly #floors = new Map<string, Set<number>>();

  constructor(sentences: readonly Sentence[]) {
    for (const { words, floor } of sentences) {
      for (const word of stemsOf(words))
        this.#floors.set(word, (this.#floors.get(word) ?? new Set<number>()).add(floor));
    }
  }

  /** Near 1 for a word of one or two contributions, falling as more of them use it. */
  weight(word: string): number {
    return 1 / Math.log2(Math.max(2, this.#floors.get(word)?.size ?? 0));
  }

  shared(a: ReadonlySet<string>, b: Pick<ReadonlySet<string>, "has">): number {
    let sum = 0;
    for (const word of a) if (b.has(word)) sum += this.weight(word);
    return sum;
  }

  /** As `shared`, but a word counts only as far as it names what a change is about. */
  named(words: ReadonlySet<string>, salience: ReadonlyMap<string, number>): number {
    let sum = 0;
    for (const word of words) sum += this.weight(word) * (salience.get(word) ?? 0);
    return sum;
  }
}

/** For each stem, the highest salience that any of the sentences gives it. */
export function salienceIn(sentences: readonly Pick<Scores, "salience">[]): Map<string, number> {
  const highest = new Map<string, number>();
  for (const { salience } of sentences)
    for (const [word, value] of salience) highest.set(word, Math.max(value, highest.get(word) ?? 0));
  return highest;
}
