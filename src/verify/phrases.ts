import { LANGUAGES, type Role } from "./languages.js";

/** A set of languages, one bit each. */
export type Languages = number;

const NAMES = Object.keys(LANGUAGES) as (keyof typeof LANGUAGES)[];
export const LANGUAGE_COUNT = NAMES.length;
const bit = (name: keyof typeof LANGUAGES): Languages => 1 << NAMES.indexOf(name);
export const ENGLISH = bit("english");
export const CHINESE = bit("chinese");
export const JAPANESE = bit("japanese");
export const OTHER = bit("other");

export interface Phrase {
  keys: string[];
  role: Role;
  language: Languages;
}

const phrases = new Map<string, Phrase[]>();
const votes = new Map<string, Languages>();

for (const name of NAMES) {
  const language = bit(name);
  for (const [list, entries] of Object.entries(LANGUAGES[name])) {
    for (const entry of entries.match(/\S+/g) ?? []) {
      const keys = entry.split(language & (CHINESE | JAPANESE) ? "" : "_");
      const first = keys[0]!;
      if (list === "common" || (list === "negation" && keys.length === 1)) votes.set(first, (votes.get(first) ?? 0) | language);
      if (list !== "common") phrases.set(first, [...(phrases.get(first) ?? []), { keys, role: list as Role, language }]);
    }
  }
}

/** The phrases that start with a word, longest first. */
export function phrasesFrom(key: string): Phrase[] | undefined {
  return phrases.get(key)?.sort((a, b) => b.keys.length - a.keys.length);
}

/** The languages in which a word is frequent. Chinese and Japanese are known by their scripts. */
export function languagesOf(key: string): Languages {
  const code = key.charCodeAt(0);
  if (code >= 0x3040 && code <= 0x30ff) return JAPANESE;
  if (code >= 0x3400 && code <= 0x9fff) return CHINESE | JAPANESE;
  return votes.get(key) ?? 0;
}
