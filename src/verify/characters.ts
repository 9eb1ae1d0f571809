export type CharacterKind =
  | "letter"
  | "digit"
  /** A word by itself, in a script that has no spaces. */
  | "syllable"
  /** Belongs to the character before it. */
  | "mark"
  /** Stands for a word, as % and € do. */
  | "symbol"
  | "apostrophe"
  | "space"
  | "dot"
  | "stop"
  | "comma"
  | "hyphen"
  | "ellipsis"
  | "open"
  | "close"
  | "other";

const LISTED: [string, CharacterKind][] = [
  [" \t\r\n\u00a0\u3000", "space"],
  ["'’‘ʼ´`", "apostrophe"],
  [".", "dot"],
  ["?!。｡؟।۔։።", "stop"],
  [",;:()—―、､،؛", "comma"],
  ["-‐‑‒–−", "hyphen"],
  ["…⋯", "ellipsis"],
  ["[", "open"],
  ["]", "close"],
  ["%&+#@$<>=€£¥", "symbol"],
  ['"“”„«»^|~\ufffd', "other"],
  ["\uff9e\uff9f", "mark"],
];

const kinds = new Map<number, CharacterKind>();
for (const [characters, kind] of LISTED) for (const character of characters) kinds.set(character.charCodeAt(0), kind);

const ASCII = Array.from({ length: 128 }, (_, code): CharacterKind => {
  if (code >= 48 && code <= 57) return "digit";
  return (code | 32) >= 97 && (code | 32) <= 122 ? "letter" : (kinds.get(code) ?? "other");
});

// Built from strings on first use: Unicode classes are slow to compile, and most meetings never need them.
const CLASSES: [string, CharacterKind][] = [
  [String.raw`[\p{M}\u00ad\u200b-\u200f\u2060\ufeff]`, "mark"],
  [
    String.raw`(?=\p{L})[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}](?<!ʼ)`,
    "syllable",
  ],
  [String.raw`[\p{L}\p{Nl}]`, "letter"],
  [String.raw`\p{Nd}`, "digit"],
  [String.raw`[\p{S}\p{No}]`, "symbol"],
  [String.raw`\s`, "space"],
];
let classes: [RegExp, CharacterKind][] | undefined;

/** The ASCII twin of a full-width character, or the same code. */
export function narrow(code: number): number {
  return code >= 0xff01 && code <= 0xff5e ? code - 0xfee0 : code;
}

function classify(code: number): CharacterKind {
  if ((code >= 0xc0 && code <= 0x24f && code !== 0xd7 && code !== 0xf7) || (code >= 0xfb00 && code <= 0xfb06))
    return "letter";
  classes ??= CLASSES.map(([source, kind]) => [new RegExp(source, "u"), kind]);
  const character = String.fromCodePoint(code);
  return classes.find(([pattern]) => pattern.test(character))?.[1] ?? "other";
}

function wideKind(text: string, index: number): CharacterKind {
  const code = narrow(text.codePointAt(index)!);
  if (code < 128) return ASCII[code]!;
  // The second half of a surrogate pair goes with the first.
  if (code >= 0xdc00 && code <= 0xdfff) return "mark";
  let kind = kinds.get(code);
  if (!kind) kinds.set(code, (kind = classify(code)));
  return kind;
}

/** Beyond either end of the text there is only space. */
export function kindAt(text: string, index: number): CharacterKind {
  if (index < 0 || index >= text.length) return "space";
  const code = text.charCodeAt(index);
  return code < 128 ? ASCII[code]! : wideKind(text, index);
}
