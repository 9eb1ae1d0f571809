import { kindAt } from "./characters.js";
import type { Stream } from "./speech.js";

const MAX_WORDS_IN_A_REASON = 12;

/** The transcript's own text for tokens `from`..`to`, with the punctuation that clings to both ends. */
export function textOf({ tokens, turns }: Stream, from: number, to: number): string {
  let text = "";
  for (let at = from; at < to;) {
    const turn = turns[tokens[at]!.turn]!;
    const last = Math.min(to, turn.to) - 1;
    let start = at === turn.from ? 0 : tokens[at]!.start;
    const floor = at === turn.from ? 0 : tokens[at - 1]!.end;
    // With no space since the last word, the punctuation between them is that word's.
    let lead = start;
    while (lead > floor && kindAt(turn.text, lead - 1) !== "space") lead--;
    if (lead > floor) start = lead;
    let end = last === turn.to - 1 ? turn.text.length : tokens[last]!.end;
    const ceiling = last === turn.to - 1 ? end : tokens[last + 1]!.start;
    while (end < ceiling && kindAt(turn.text, end) !== "space") end++;
    if (at > from) text += turn.interrupted ? " … " : " ";
    text += turn.text.slice(start, end);
    at = last + 1;
  }
  return text;
}

/** A few spoken words in quotation marks, for a reason. */
export function cite(stream: Stream, from: number, to = from + 1): string {
  const end = Math.min(to, from + MAX_WORDS_IN_A_REASON);
  return `"${textOf(stream, from, end).replace(/[.,;:!?，。、]+$/, "")}${end < to ? " …" : ""}"`;
}

/** The whole phrase that gave a token its role, such as "as long as". */
export function citePhrase(stream: Stream, index: number): string {
  const { tokens } = stream;
  const { role } = tokens[index]!;
  let [from, to] = [index, index + 1];
  while (tokens[from - 1]?.role === role && index - from < 3) from--;
  while (tokens[to]?.role === role && to - index < 4) to++;
  return cite(stream, from, to);
}
