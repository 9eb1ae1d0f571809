import {
  CHINESE,
  ENGLISH,
  ITALIAN,
  JAPANESE,
  LANGUAGE_COUNT,
  type Languages,
  OTHER,
  PORTUGUESE,
  SPANISH,
} from "./phrases.js";
import type { Token } from "./token.js";

/** Frequent words make up about half of speech; chance gives a foreign language far fewer. */
const MIN_SHARE = 0.25;
/** Close relatives share many words, so the runner-up's negations count too. */
const RUNNER_UP = 0.7;
const SAMPLE = 200;

/** The languages that a stretch of speech may be in: OTHER for one that Sayso does not know, 0 when it cannot tell. */
export function languageOf(tokens: readonly Token[], from: number, end: number): Languages {
  const to = Math.min(end, from + SAMPLE);
  let english = 0;
  let foreign = 0;
  for (let index = from; index < to; index++) {
    const { languages } = tokens[index]!.word;
    if (languages & ENGLISH) english++;
    else if (languages !== 0) foreign++;
  }
  if (foreign === 0) return english > 0 && english >= (to - from) * MIN_SHARE ? ENGLISH : 0;

  const votes = new Int32Array(LANGUAGE_COUNT);
  for (let index = from; index < to; index++) {
    for (let rest = tokens[index]!.word.languages; rest !== 0; rest &= rest - 1)
      votes[31 - Math.clz32(rest & -rest)]!++;
  }
  let top = 0;
  for (let index = 0; index < LANGUAGE_COUNT; index++) top = Math.max(top, votes[index]!);
  if (top === 0 || top < (to - from) * MIN_SHARE) return 0;
  let languages = 0;
  for (let index = 0; index < LANGUAGE_COUNT; index++) if (votes[index]! >= top * RUNNER_UP) languages |= 1 << index;
  const votesFor = (language: Languages): number => votes[31 - Math.clz32(language)]!;
  if (votesFor(ENGLISH) === top && votesFor(OTHER) < top) return ENGLISH;
  if (votesFor(OTHER) * 2 >= top) return OTHER;
  // Their "no" negates, and the Portuguese one means "in the".
  if (votesFor(PORTUGUESE) > Math.max(votesFor(SPANISH), votesFor(ITALIAN))) languages &= ~(SPANISH | ITALIAN);
  // Japanese is the one with kana.
  return languages & JAPANESE ? languages & ~(votesFor(JAPANESE) > votesFor(CHINESE) ? CHINESE : JAPANESE) : languages;
}
