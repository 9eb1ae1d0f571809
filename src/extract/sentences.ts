import { cueIndexAt, timeAt, type Turn } from "../transcript/turn.js";
import type { ProposedQuote, Verifier } from "../verify/verifier.js";

/** Characters `start`..`end` of one turn. */
export interface Passage {
  turn: number;
  start: number;
  end: number;
}

export interface Sentence extends Passage {
  speaker: string | null;
  text: string;
  /** In lower case, without punctuation or hesitations, so that raw and tidied speech look alike. */
  words: string[];
  /** Counts changes of speaker, but not for a mere "mm-hmm": two sentences with one number are one contribution. */
  floor: number;
}

const SENTENCE_END = /(?<!\b(?:Mr|Mrs|Ms|Dr|St|vs|[ap]\.m|e\.g|i\.e)|\.)[.?!]["”’)]? (?![a-z])/g;
/** Where speech with no full stops most likely starts a new thought. */
const RUN_ON =
  / (?=(?:and|but|so|okay|also|then|because),? (?:i|we|you|it|the|that|there|can|could|if|when)(?:'?(?:ll|s|d|m|re))?\b|(?:can|could) (?:you|we)\b|i'?ll\b)/gi;
const RUN_ON_LENGTH = { longest: 220, usual: 70, shortest: 30 };
const HESITATION = /^(?:u+[mh]+|e+r+m*|ah+|m+h*m*|hm+)$/;
const BACKCHANNEL = /^(?:(?:yeah|yep|right|okay|ok|sure|huh) ?){0,2}$/;
/** Captions with no speaker are cut by the screen's width, not by who is talking. */
const UNNAMED_FLOOR_WORDS = 25;

export function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[a-zà-ÿ\d]+/g) ?? []
  ).filter((word) => !HESITATION.test(word));
}

function splitRunOn(text: string, start: number, end: number, punctuated: boolean): number[] {
  const part = text.slice(start, end);
  if (part.length <= (punctuated ? RUN_ON_LENGTH.longest : RUN_ON_LENGTH.usual * 1.5)) return [];
  const cuts: number[] = [];
  let last = 0;
  for (const { index } of [...part.matchAll(RUN_ON), { index: part.length }]) {
    for (
      let space;
      index - last > RUN_ON_LENGTH.longest * 1.5 &&
      (space = part.indexOf(" ", last + RUN_ON_LENGTH.longest)) > 0 &&
      space < index;
    )
      cuts.push((last = space + 1));
    if (index - last >= RUN_ON_LENGTH.usual && part.length - index >= RUN_ON_LENGTH.shortest)
      cuts.push((last = index + 1));
  }
  return cuts.map((cut) => start + cut);
}

function passagesOf({ text }: Turn, turn: number): Passage[] {
  const stops = [0, ...[...text.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length), text.length];
  const punctuated = /[.?!,]/.test(text);
  const starts = stops
    .slice(0, -1)
    .flatMap((start, index) => [start, ...splitRunOn(text, start, stops[index + 1]!, punctuated)]);
  return starts.map((start, index) => ({ turn, start, end: (starts[index + 1] ?? text.length + 1) - 1 }));
}

export function sentencesOf(turns: readonly Turn[]): Sentence[] {
  const sentences: Sentence[] = [];
  let [floor, held] = [-1, 0];
  let holder: string | null | undefined;
  turns.forEach((turn, index) => {
    const { speaker } = turn;
    const interjects =
      speaker !== null &&
      turn.text.length < 20 &&
      turns[index + 1]?.speaker === holder &&
      BACKCHANNEL.test(wordsOf(turn.text).join(" "));
    if (interjects) return;
    if (speaker !== holder || (speaker === null && held >= UNNAMED_FLOOR_WORDS))
      [floor, holder, held] = [floor + 1, speaker, 0];
    for (const passage of passagesOf(turn, index)) {
      const text = turn.text.slice(passage.start, passage.end);
      const words = wordsOf(text);
      held += words.length;
      if (words.length > 0) sentences.push({ ...passage, speaker, text, words, floor });
    }
  });
  return sentences;
}

const WORDS_A_SECOND = 2.5;
const MAX_QUOTE_LENGTH = 320;
const SILENCE = 30;

/** What was being said at a time that a user read off the transcript or the recording. */
export function sentencesAt(turns: readonly Turn[], time: number): Passage | undefined {
  let best: { turn: number; offset: number; start: number } | undefined;
  turns.forEach((turn, index) => {
    if (turn.start === null) return;
    for (const { offset, start } of [{ offset: 0, start: turn.start }, ...(turn.cues ?? [])]) {
      const [second, bestSecond] = [Math.floor(start), Math.floor(best?.start ?? -1)];
      // Of two that start in one second, the longer is the one worth quoting.
      const better =
        second > bestSecond ||
        (second === bestSecond && index !== best?.turn && turn.text.length > turns[best!.turn]!.text.length);
      if (second <= time && better) best = { turn: index, offset, start };
    }
  });
  if (!best) return undefined;
  const turn = turns[best.turn]!;
  const cueEnd = turn.cues?.[cueIndexAt(turn.cues, best.offset) + 1]?.offset ?? turn.text.length;
  const spoken = wordsOf(turn.text.slice(best.offset, cueEnd)).length / WORDS_A_SECOND;
  if (time > best.start + spoken + SILENCE) return undefined;
  const short = cueEnd - best.offset <= MAX_QUOTE_LENGTH;
  const from =
    best.offset + (short ? 0 : Math.min(0.99, Math.max(0, time - best.start) / spoken) * (cueEnd - best.offset));
  const passages = passagesOf(turn, best.turn).filter(({ start, end }) => end > from && start < cueEnd);
  const last = passages.findLast(({ end }) => end - passages[0]!.start <= MAX_QUOTE_LENGTH) ?? passages[0];
  return last && { turn: best.turn, start: passages[0]!.start, end: last.end };
}

/** A passage as a quote. Where its ends cut a clause in a way that the verifier refuses, it grows until they do not. */
export function quoteOf(turns: readonly Turn[], verifier: Verifier, passage: Passage): ProposedQuote {
  const turn = turns[passage.turn]!;
  const { text } = turn;
  for (let { start, end } = passage, step = 20; ; step *= 2) {
    const quote = {
      text: text.slice(start, end),
      time: timeAt(turn, start) ?? undefined,
      speaker: turn.speaker ?? undefined,
    };
    if (verifier.verdict(quote) !== "rejected" || (start === 0 && end === text.length)) return quote;
    start = start <= step ? 0 : text.lastIndexOf(" ", start - step) + 1;
    end = (text.indexOf(" ", end + step) + 1 || text.length + 1) - 1;
  }
}
