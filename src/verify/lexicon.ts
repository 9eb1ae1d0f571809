import { expand, STANDS_FOR } from "./english-forms.js";
import { fold } from "./fold.js";
import { grammarOf } from "./grammar.js";
import type { Numeral } from "./numeral.js";
import { canonicalDigits, numeralOf, startsWithDigit } from "./numerals.js";
import { type Languages, languagesOf, type Phrase, phrasesFrom } from "./phrases.js";

/** The American spelling of an English word, or undefined for what is not one. */
export type Dictionary = (word: string) => string | undefined;

/** There is one object for each key, so words are compared by identity. */
export interface Word {
  key: string;
  standsFor: string[] | undefined;
  numeral: Numeral | undefined;
  phrases: Phrase[] | undefined;
  languages: Languages;
  grammar: number;
  /** What the dictionary said, once it has been asked; null for no entry. */
  spelling: string | null | undefined;
}

/** A word as it was written in one place. */
export interface Form {
  word: Word;
  letters: string;
  /** One bit for each way that it can start. Two forms that share none cannot say the same. */
  onset: number;
  capital: boolean;
}

const NUMBER_ONSET = 1 << 29;
const onsetOf = (letters: string): number => 1 << (letters.charCodeAt(0) % 29);

/** Works out each distinct written word once. */
export class Lexicon {
  readonly #words = new Map<string, Word>();
  readonly #forms = new Map<string, Form[]>();
  readonly #dictionary: Dictionary;

  constructor(dictionary: Dictionary) {
    this.#dictionary = dictionary;
  }

  formsOf(written: string): Form[] {
    let forms = this.#forms.get(written);
    if (!forms) this.#forms.set(written, (forms = this.#analyse(written)));
    return forms;
  }

  spellingOf(word: Word): string | null {
    if (word.spelling === undefined) word.spelling = this.#dictionary(word.key) ?? null;
    return word.spelling;
  }

  #analyse(written: string): Form[] {
    const folded = fold(written);
    const capital = written !== folded && written[0] !== written[0]!.toLowerCase();
    if (startsWithDigit(folded)) return [this.#form(canonicalDigits(folded), folded, false)];
    return expand(folded).map((part, index) => this.#form(part[0], part[1], capital && index === 0));
  }

  #form(key: string, letters: string, capital: boolean): Form {
    let word = this.#words.get(key);
    if (!word) {
      word = {
        key,
        standsFor: STANDS_FOR.get(key),
        numeral: numeralOf(key),
        phrases: phrasesFrom(key),
        languages: languagesOf(key),
        grammar: grammarOf(key),
        spelling: undefined,
      };
      this.#words.set(key, word);
    }
    let onset =
      onsetOf(letters) |
      onsetOf(key) |
      (word.numeral || key === "a" || key === "point" || key === "half" ? NUMBER_ONSET : 0);
    word.standsFor?.forEach((long) => (onset |= onsetOf(long)));
    return { word, letters, onset, capital };
  }
}
