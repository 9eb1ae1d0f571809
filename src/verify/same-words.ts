import { distance } from "fastest-levenshtein";
import type { Lexicon } from "./lexicon.js";
import { opensNumber } from "./numbers.js";
import { ENGLISH } from "./phrases.js";
import { canBe } from "./roles.js";
import { sameInDecimalComma, sameNumber } from "./same-number.js";
import { type Stream, turnOf } from "./speech.js";
import { Pause, type Step, type Token } from "./token.js";

const ONE: Step = { said: 1, quoted: 1 };
const MIN_SLIP_LETTERS = 6;
const LONGER_THAN_NAMES = 9;
const MAX_JOINED_WORDS = 8;
const PREFIX_LETTERS = 3;
/** After "re", these make one word with a hyphen and another without. */
const AFTER_RE = new Set(["sign", "signed", "sent", "cover", "sort", "serve", "lease", "form", "press", "solve"]);

/** "In valid", "a typical" and "re-sign" do not say "invalid", "atypical" and "resign". */
function setsPrefixApart(pieces: readonly Token[]): boolean {
  const rest = pieces.at(-1)!;
  const prefix = pieces
    .slice(0, -1)
    .map(({ form }) => form.letters)
    .join("");
  const { letters } = rest.form;
  if (prefix === "re") return AFTER_RE.has(letters);
  if (rest.pause === Pause.joined) return false;
  return prefix === "a" ? letters.length > 5 : letters.length > 4 && /^(?:un|dis|i[lmnr])$/.test(prefix);
}

/** The same letters, divided differently: "set up" and "setup", "C S V" and "CSV". */
function sameLetters(stream: Stream, at: number, quote: readonly Token[], index: number): Step | undefined {
  const { tokens } = stream;
  let said = tokens[at]!.form.letters;
  let quoted = quote[index]!.form.letters;
  let saidEnd = at + 1;
  let quotedEnd = index + 1;
  while (said !== quoted) {
    const saidIsShorter = said.length < quoted.length;
    if (!(saidIsShorter ? quoted.startsWith(said) : said.startsWith(quoted))) return undefined;
    const next = saidIsShorter ? tokens[saidEnd++] : quote[quotedEnd++];
    if (!next || next.afterEllipsis || saidEnd - at + quotedEnd - index > MAX_JOINED_WORDS) return undefined;
    if (saidIsShorter) said += next.form.letters;
    else quoted += next.form.letters;
  }
  const [spoken, written] = [tokens.slice(at, saidEnd), quote.slice(index, quotedEnd)];
  const { languages } = turnOf(stream, at);
  const negates = (token: Token): boolean =>
    canBe(token, "negation", languages) && token.word.key !== "non" && token.word.key !== "un";
  // "Now here" is not "nowhere", and "1 5" is not "15".
  if (spoken.some(negates) !== written.some(negates)) return undefined;
  if ([...spoken, ...written].some((token) => token.word.numeral?.kind === "digits")) return undefined;
  if (setsPrefixApart(spoken) || setsPrefixApart(written)) return undefined;
  return { said: spoken.length, quoted: written.length };
}

/** Two neighbouring letters in each other's place, or one letter doubled: slips of the hand that seldom make a word. */
function isTypingSlip(a: string, b: string): boolean {
  let at = 0;
  while (a[at] === b[at]) at++;
  if (a.length === b.length) return a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return long[at] === long[at - 1] && long.slice(at + 1) === short.slice(at);
}

/** One letter for another makes a term of a trade that no dictionary has: "unlink" and "uplink", "debounce" and "denounce". */
function mayBeAnotherTerm(said: string, quoted: string, saidIsWord: boolean): boolean {
  if (said.length !== quoted.length) return false;
  let at = 0;
  while (said[at] === quoted[at]) at++;
  const vowels = /^[aeiouy]{2}$/.test(said[at]! + quoted[at]!);
  return vowels ? at < PREFIX_LETTERS - 1 : at < PREFIX_LETTERS || !saidIsWord;
}

/** British and American spelling, or one slip in a long word. Without a word list, no other language gets either. */
function sameSpelling(stream: Stream, at: number, quoted: Token, lexicon: Lexicon): boolean {
  const said = stream.tokens[at]!;
  const a = said.word.key;
  const b = quoted.word.key;
  if (a.length < 4 || b.length < 4 || a[0] !== b[0] || Math.abs(a.length - b.length) > 2) return false;
  // One edit leaves the start or the end of a word as it was.
  if (a[1] !== b[1] && !a.endsWith(b.slice(-2))) return false;
  const { languages, punctuated } = turnOf(stream, at);
  if (languages !== ENGLISH || said.word.numeral || quoted.word.numeral || distance(a, b) > 2) return false;
  const [saidSpelling, quotedSpelling] = [lexicon.spellingOf(said.word), lexicon.spellingOf(quoted.word)];
  const midSentenceName = said.form.capital && said.pause !== Pause.sentence;
  if (saidSpelling && quotedSpelling) return saidSpelling === quotedSpelling && !midSentenceName;
  if (Math.max(a.length, b.length) < MIN_SLIP_LETTERS || said.role === "negation") return false;
  // A capital that opens a sentence may still be a name, unless the word is too long and ordinary to be one.
  if (
    said.form.capital
      ? midSentenceName || !saidSpelling || a.length < LONGER_THAN_NAMES
      : quoted.form.capital && quoted.pause !== Pause.sentence
  )
    return false;
  // With neither in the dictionary they may be two terms of a trade or, where nothing has capitals, two names.
  if (!saidSpelling && !quotedSpelling) return (punctuated || a.length >= LONGER_THAN_NAMES) && isTypingSlip(a, b);
  const inflected = /^[sdr]$/.test(a.startsWith(b) ? a.slice(b.length) : b.startsWith(a) ? b.slice(a.length) : "");
  return isTypingSlip(a, b) || (distance(a, b) === 1 && !inflected && !mayBeAnotherTerm(a, b, saidSpelling !== null));
}

/** Whether the quote at `index` says what the stream says at `at`, in any of the permitted spellings. */
export function sameWords(
  stream: Stream,
  at: number,
  quote: readonly Token[],
  index: number,
  lexicon: Lexicon,
): Step | undefined {
  const said = stream.tokens[at]!;
  const quoted = quote[index]!;
  if ((said.word.numeral || quoted.word.numeral) && opensNumber(stream.tokens, at) && opensNumber(quote, index)) {
    const sameDigits = sameInDecimalComma(stream, at, quoted);
    if (sameDigits !== undefined) return sameDigits ? ONE : undefined;
    const step = sameNumber(stream.tokens, at, quote, index);
    if (step) return step;
  }
  if (said.word === quoted.word) return ONE;
  if (said.word.standsFor?.includes(quoted.word.key) || quoted.word.standsFor?.includes(said.word.key)) return ONE;
  // Both ways that are left need a second letter, or a last one, in common.
  const a = said.form.letters;
  const b = quoted.form.letters;
  if (a.length > 1 && b.length > 1 && a.charCodeAt(1) !== b.charCodeAt(1)) {
    if (a.length < 4 || b.length < 4 || a.charCodeAt(a.length - 1) !== b.charCodeAt(b.length - 1)) return undefined;
  }
  return sameLetters(stream, at, quote, index) ?? (sameSpelling(stream, at, quoted, lexicon) ? ONE : undefined);
}
