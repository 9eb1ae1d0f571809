import type { Turn } from "../transcript/turn.js";
import type { Piece } from "./names.js";

/** After a silence this long, the same speaker starts a new turn. */
const MAX_SILENCE = 30;

/** Joins neighbouring captions of one speaker into turns that keep each caption's time. Unnamed ones may be anyone's, and stay apart. */
export function mergeCaptions(captions: readonly (Piece & { start: number })[]): Turn[] {
  const turns: Turn[] = [];
  let heardUntil = 0;
  for (const { start, end, speaker, text } of captions.toSorted((a, b) => a.start - b.start)) {
    if (text === "") continue;
    const turn = turns.at(-1);
    if (turn && speaker !== null && turn.speaker === speaker && start - heardUntil <= MAX_SILENCE) {
      (turn.cues ??= []).push({ offset: turn.text.length + 1, start });
      turn.text += ` ${text}`;
    } else turns.push({ start, speaker, text });
    heardUntil = Math.max(start, end ?? start);
  }
  return turns;
}
