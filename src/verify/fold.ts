import { createRequire } from "node:module";
import type Unorm from "unorm";

let unorm: typeof Unorm | undefined;

const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  æ: "ae",
  œ: "oe",
  ς: "σ",
  "⁄": "/",
};

// Only marks that writers often leave out. A Japanese voicing mark, an Indic vowel or the breve of й makes another word.
const OPTIONAL_MARKS = /(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u0591-\u05c7\u064b-\u0652]/g;
const INVISIBLE = /\u00ad|[\u200b-\u200f\u2060\ufeff]|[\ufe00-\ufe0f]/g;
const NOT_ASCII = /[^ -~]/;

/** Unicode promises never to change how these Latin letters, ligatures and full-width forms normalise. */
const STABLE = /^[ -\u036f€\ufb00-\ufb06\uff01-\uff5e]*$/;

/** unorm's fixed tables give one verdict on every Node build, but take as long to load as a whole meeting does to read. */
function fixedTables(): typeof Unorm {
  return (unorm ??= createRequire(import.meta.url)("unorm") as typeof Unorm);
}

/** A word without its case, accents and Unicode form. */
export function fold(word: string): string {
  if (!NOT_ASCII.test(word)) return word.toLowerCase();
  const straight = word.replace(/[’‘ʼ´]/g, "'");
  const stable = STABLE.test(straight);
  const bare = (stable ? straight.normalize("NFKD") : fixedTables().nfkd(straight))
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .replace(INVISIBLE, "")
    .replace(/[ßøłđıæœς⁄]/g, (letter) => PLAIN_LETTERS[letter]!);
  return stable ? bare : fixedTables().nfc(bare);
}
