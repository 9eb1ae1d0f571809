import { addForeignNumerals } from "./foreign-numerals.js";
import type { Numeral } from "./numeral.js";

const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: Record<string, string> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};

const numerals = new Map<string, Numeral>();

function addEnglish(word: string, kind: Numeral["kind"], value: number): void {
  numerals.set(word, { kind, value });
  numerals.set(ORDINALS[word] ?? `${word.replace(/y$/, "ie")}th`, { kind, value, ordinal: true });
}

SMALL.split(" ").forEach((word, value) => addEnglish(word, "small", value));
TENS.split(" ").forEach((word, index) => addEnglish(word, "small", 20 + index * 10));
addEnglish("hundred", "multiplier", 100);
["thousand", "million", "billion", "trillion"].forEach((word, index) => addEnglish(word, "scale", 1000 ** (index + 1)));
for (const word of ["k", "grand"]) numerals.set(word, { kind: "suffix", value: 1000 });
numerals.set("dozen", { kind: "multiplier", value: 12 });
addForeignNumerals(numerals);

"零一二三四五六七八九".split("").forEach((word, value) => numerals.set(word, { kind: "small", value }));
for (const word of "两兩") numerals.set(word, { kind: "small", value: 2 });
"十百千".split("").forEach((word, index) => numerals.set(word, { kind: "multiplier", value: 10 ** (index + 1) }));
for (const [word, value] of Object.entries({ 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 }))
  numerals.set(word, { kind: "scale", value });

export function startsWithDigit(word: string): boolean {
  const code = word.charCodeAt(word.charCodeAt(0) === 46 ? 1 : 0);
  return code >= 48 && code <= 57;
}

/** One spelling for a number in digits. "1.10" stays apart from "1.1", since it may be a version. */
export function canonicalDigits(written: string): string {
  const grouped = /^[1-9]\d{0,2}(,\d\d\d?)*,\d{3}(\.\d+)?$/.test(written);
  return (grouped ? written.replaceAll(",", "") : written.replace(/^(\d+),(\d+)$/, "$1.$2"))
    .replace(/^\./, "0.")
    .replace(/^0(?=\d:)/, "")
    .replace(/^(\d+)[.:]00$/, "$1")
    .replace(/(st|nd|rd)$/, "th");
}

/** The value is NaN for digits that are not a quantity, such as a time or a version. */
export function numeralOf(key: string): Numeral | undefined {
  return startsWithDigit(key) ? { kind: "digits", value: Number(key) } : numerals.get(key);
}
