import { LANGUAGES, type Role } from "./languages.js";

/** A set of languages, one bit each. */
export type Languages = number;

const NAMES = Object.keys(LANGUAGES) as (keyof typeof LANGUAGES)[];
export const LANGUAGE_COUNT = NAMES.length;
const bit = (name: keyof typeof LANGUAGES): Languages => 1 << NAMES.indexOf(name);
export const ENGLISH = bit("english");
export const CHINESE = bit("chinese");
export const JAPANESE = bit("japanese");
export const PORTUGUESE = bit("portuguese");
export const SPANISH = bit("spanish");
export const ITALIAN = bit("italian");
export const OTHER = bit("other");

export interface Phrase {
  keys: string[];
  role: Role;
  language: Languages;
}

const phrases = new Map<string, Phrase[]>();
const votes = new Map<string, Languages>();

function addPhrase(entry: string, role: Role, language: Languages): void {
  const keys = entry.split(language & (CHINESE | JAPANESE) ? "" : "_");
  const phrase = { keys, role, language };
  const known = phrases.get(keys[0]!);
  if (!known) phrases.set(keys[0]!, [phrase]);
  else if (keys.length > 1) known.unshift(phrase);
  else known.push(phrase);
}

NAMES.forEach((name, index) => {
  const language = 1 << index;
  Object.entries(LANGUAGES[name]).forEach(([list, entries]) =>
    entries.match(/\S+/g)?.forEach((entry) => {
      if (list === "common" || list === "negation") votes.set(entry, (votes.get(entry) ?? 0) | language);
      if (list !== "common") addPhrase(entry, list as Role, language);
    }),
  );
});

/** The phrases that start with a word, single words last. */
export function phrasesFrom(key: string): Phrase[] | undefined {
  return phrases.get(key);
}

/** The languages in which a word is frequent. Chinese and Japanese are known by their scripts. */
export function languagesOf(key: string): Languages {
  const code = key.charCodeAt(0);
  if (code >= 0x3040 && code <= 0x30ff) return JAPANESE;
  if (code >= 0x3400 && code <= 0x9fff) return CHINESE | JAPANESE;
  return votes.get(key) ?? 0;
}
