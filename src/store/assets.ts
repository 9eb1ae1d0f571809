import { readFileSync } from "node:fs";
import type { Dictionary } from "../verify/lexicon.js";

/** A file that ships with Sayso. This module is two folders below the package's root, both as source and as built. */
export function assetUrl(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}

let list: string | undefined;

/** Searches the sorted list in place, since parsing it would take longer than all the matching. A line is `word` or `british american`. */
export const englishSpelling: Dictionary = (word) => {
  list ??= readFileSync(assetUrl("dist/words.txt"), "latin1");
  let low = 0;
  let high = list.length;
  while (low < high) {
    const start = list.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    const end = list.indexOf("\n", start);
    const line = list.slice(start, end);
    if (line === word) return word;
    if (line < word) low = end + 1;
    else if (line[word.length] === " " && line.startsWith(word)) return line.slice(word.length + 1);
    else high = start;
  }
  return undefined;
};
