import { SaysoError } from "../error.js";
import { plainText } from "../transcript/text.js";
import { parseClock } from "../transcript/time.js";
import { type Piece, takeNamePrefixes } from "./names.js";
import type { LeftOut, Reader } from "./reader.js";
import { truncated } from "./truncated.js";

const STAMP = /^\[ ?(\d+:[\d:.,]+) ?\](?:\(\S*\))? ?/;
const BOLD_NAME = /^\*\*([^*]{1,80}?)(?::\*\*|\*\*:)/;
/** What opens a part that nobody said, up to the next timed line. */
const NOT_SPEECH =
  /^(?:#{1,6} |[-=*_]{3,}$|\W*(?:(?:ai |meeting )?(?:summary|notes)|action items?|highlights|next steps|key points)\W*(?::|$))/i;

function refuseIfCutOff(name: string, lines: readonly string[], pieces: readonly Piece[]): void {
  const last = lines.findLastIndex((line) => line !== "");
  const line = lines[last]!;
  if (/^\[[\d:]*$/.test(line)) throw truncated(name, last + 1, "inside a time");
  if (last < lines.length - 1 || !STAMP.test(line)) return;
  const { speaker, text } = pieces.at(-1)!;
  const inName = speaker === null && pieces.some((piece) => piece.speaker?.startsWith(text));
  if (text === "" || inName) throw truncated(name, last + 1, "before the words of its last turn");
}

/** `[HH:MM:SS] Speaker: text`. A line with no time continues the turn above, unless a known speaker opens it. */
export const readTimedLines: Reader = ({ name, lines: raw }) => {
  if (!raw.some((line) => STAMP.test(line.trimStart()))) return undefined;
  const lines = raw.map(plainText);
  const timed = new Map<number, Piece>();
  lines.forEach((line, index) => {
    const stamp = STAMP.exec(line);
    if (!stamp) return;
    const start = parseClock(stamp[1]!);
    if (start === undefined) {
      throw new SaysoError(
        "bad-transcript",
        `${name}, line ${index + 1}: "${stamp[1]}" is not a time.`,
        "Write it as HH:MM:SS.",
      );
    }
    timed.set(index, { start, speaker: null, text: line.slice(stamp[0].length).replace(BOLD_NAME, "$1:") });
  });
  const stamped = [...timed.values()];
  takeNamePrefixes(stamped);
  refuseIfCutOff(name, lines, stamped);

  const speakers = new Set(stamped.map(({ speaker }) => speaker));
  const turns: Piece[] = [];
  const leftOut: LeftOut[] = [];
  let inSpeech = false;
  lines.forEach((line, index) => {
    const piece = timed.get(index);
    inSpeech = piece !== undefined || (inSpeech && !NOT_SPEECH.test(line));
    if (piece) turns.push(piece);
    else if (line === "") return;
    else if (!inSpeech) leftOut.push({ line: index + 1, text: line });
    else {
      const label = /^([^:]{1,80}): ?/.exec(line);
      const turn = turns.at(-1)!;
      if (!label || !(speakers.has(label[1]!) || /^(?:\p{Lu}\S* ?){1,3}$/u.test(label[1]!)))
        turn.text = `${turn.text} ${line}`.trimStart();
      else if (turn.text === "" && turn.speaker === null)
        [turn.speaker, turn.text] = [label[1]!, line.slice(label[0].length)];
      else turns.push({ start: null, speaker: label[1]!, text: line.slice(label[0].length) });
    }
  });
  return { format: "timed text", turns, leftOut };
};
