import { nextSpoken, Pause, type Token } from "./token.js";

/** One way to read the tokens up to `end` as a number. */
export interface Reading {
  value: string;
  end: number;
}

const MAX_WORDS = 16;

const keyAt = (tokens: readonly Token[], index: number): string | undefined => tokens[index]?.word.key;

/** The next word of a number, past any hesitation. "Oh" is a digit here. */
function following(tokens: readonly Token[], index: number, pause: Pause = Pause.space): number {
  if (index >= tokens.length || tokens[index]!.pause > pause || tokens[index]!.afterEllipsis) return -1;
  let next = keyAt(tokens, index) === "oh" ? index : nextSpoken(tokens, index);
  // A stammer: "twenty f- five".
  const [key = "", after] = [keyAt(tokens, next), tokens[next + 1]?.word];
  if (key.length <= 2 && after?.numeral?.kind === "small" && after.key !== key && after.key.startsWith(key)) next++;
  return next < tokens.length && tokens[next]!.pause < Pause.sentence ? next : -1;
}

function digitAt(tokens: readonly Token[], index: number): number | undefined {
  const word = tokens[index]?.word;
  if (word?.key === "oh") return 0;
  return word?.numeral?.kind === "small" && !word.numeral.ordinal ? word.numeral.value : undefined;
}

/** Small numbers said one after another, as in "twenty twenty six" or "four oh four". Each entry holds all so far. */
function readGroups(tokens: readonly Token[], start: number): { groups: number[]; end: number }[] {
  const found = [];
  let groups: number[] = [];
  for (let at = start; at >= 0 && at < start + MAX_WORDS; at = following(tokens, at + 1)) {
    const value = digitAt(tokens, at);
    if (value === undefined) break;
    const last = groups.at(-1) ?? 0;
    groups =
      last >= 20 && last % 10 === 0 && value > 0 && value < 10 ? groups.with(-1, last + value) : [...groups, value];
    found.push({ groups, end: at + 1 });
  }
  return found;
}

/** Ordinary numbers: "two hundred and five", "2.5 million", "one and a half", "twenty first". */
function readQuantity(tokens: readonly Token[], start: number): Reading[] {
  const readings: Reading[] = [];
  let [closed, group, small] = [0, 0, 0];
  // The next small number must be below `room`.
  let room = Infinity;
  let lastScale = Infinity;
  const push = (end: number, ending = ""): number =>
    readings.push({ value: `${Number((closed + group + small).toPrecision(15))}${ending}`, end });

  for (let at = start; at >= 0 && at < start + MAX_WORDS;) {
    const { key, numeral } = tokens[at]!.word;
    const first = at === start;
    let end = at + 1;
    if (key === "point") {
      const decimals = readGroups(tokens, following(tokens, end)).at(-1);
      if (!decimals || !Number.isInteger(small)) break;
      [small, room, end] = [Number(`${small}.${decimals.groups.join("")}`), 0, decimals.end];
      push(end);
      readings.push({ value: `${readings.at(-1)!.value}0`, end });
      if (!readings.at(-1)!.value.includes(".")) readings.pop();
    } else if (key === "and" && !first && keyAt(tokens, end) === "a" && keyAt(tokens, end + 1) === "half") {
      if (small === 0) break;
      [small, room, end] = [small + 0.5, 0, end + 2];
      push(end);
    } else if (!numeral) {
      const next = tokens[end]?.word.numeral?.kind;
      const links = first ? key === "a" && (next === "multiplier" || next === "scale") : key === "and" && room >= 100;
      if (!links) break;
    } else if (numeral.kind === "digits") {
      if (!first) break;
      readings.push({ value: key, end });
      if (Number.isNaN(numeral.value)) break;
      [small, room] = [numeral.value, 0];
    } else {
      const { kind, value } = numeral;
      if (kind === "small") {
        if (value >= room || (value === 0 && !first)) break;
        [small, room] = [small + value, value >= 20 ? 10 : 0];
      } else if (kind === "multiplier") {
        if (group > 0 && group <= value * 9) break;
        [group, small, room] = [group + (small || 1) * value, 0, value];
      } else {
        if (value >= lastScale || (kind === "suffix" && first)) break;
        [closed, group, small, room, lastScale] = [closed + (group + small || 1) * value, 0, 0, value, value];
      }
      push(end, numeral.ordinal ? "th" : "");
      if (numeral.ordinal) break;
    }
    at = following(tokens, end);
  }
  return readings;
}

/** Every number that can be read from `start`, shortest first. "Twelve fifty" is 12, then 1250, 12.50 or 12:50. */
export function readNumber(tokens: readonly Token[], start: number): Reading[] {
  const readings = readQuantity(tokens, start);
  if (digitAt(tokens, following(tokens, start + 1)) === undefined) return readings;
  for (const { groups, end } of readGroups(tokens, start)) {
    const rest = groups.slice(1).join("");
    // "Two three days" is not 23 days.
    if (rest.length < 2) continue;
    readings.push({ value: groups.join(""), end });
    if (rest.length === 2)
      readings.push({ value: `${groups[0]}.${rest}`, end }, { value: `${groups[0]}:${rest}`, end });
  }
  return readings.sort((a, b) => a.end - b.end);
}

export function opensNumber(tokens: readonly Token[], index: number): boolean {
  const { key, numeral } = tokens[index]!.word;
  return numeral !== undefined || ((key === "a" || key === "point") && tokens[index + 1]?.word.numeral !== undefined);
}

const SIGNS = new Set(["-", "minus", "negative"]);

/** Whether a cut just before `index` would leave another number: "twenty | five", "minus | five", "2 | million". */
export function splitsNumber(tokens: readonly Token[], index: number, punctuated: boolean): boolean {
  // With no commas, "six | seven" is as likely two numbers as one.
  const read = punctuated ? readNumber : readQuantity;
  const token = tokens[index];
  if (!token || index === 0 || token.pause > Pause.space) return false;
  if (token.word.numeral && SIGNS.has(keyAt(tokens, index - 1)!)) return true;
  for (let start = index - 1; start >= 0 && start >= index - 3; start--) {
    if (
      keyAt(tokens, start) !== "a" &&
      opensNumber(tokens, start) &&
      read(tokens, start).some(({ end }) => end > index)
    )
      return true;
  }
  return false;
}
