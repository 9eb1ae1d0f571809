import { createVerifier } from "../../src/workflow/verify.ts";

/** Turns from `[seconds, speaker, text]`. */
export const turnsOf = (...rows) => rows.map(([start, speaker, text]) => ({ start, speaker, text }));

/** Turns from `Speaker: text`, ten seconds apart. */
export const talk = (...lines) =>
  lines.map((line, index) => ({
    start: index * 10,
    speaker: line.split(": ")[0],
    text: line.slice(line.indexOf(": ") + 2),
  }));

/** Checks a quote against one turn that stands between two of someone else's. */
export function check(said, quote) {
  const turns = turnsOf([1, "Sam", "Right, go ahead."], [10, "Dana", said], [50, "Sam", "Thanks for that."]);
  return createVerifier(turns).check({ text: quote, time: 10, speaker: "Dana" });
}
