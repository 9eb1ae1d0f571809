/** A stretch of speech as a file gives it, before its neighbours are merged into it. */
export interface Piece {
  start: number | null;
  end?: number;
  speaker: string | null;
  text: string;
}

// The colon of "10:30" or "https://" is not followed by a space.
const PREFIX = /^(?:[-–—:] )?([^:：?!]{1,80}?)(?::(?: |$)|： ?)/;
/** Words that make what stands before a colon a phrase: "Here's the thing: ...". */
const PHRASE =
  /(?:^| )(?:the|a|an|is|are|was|it|this|that|to|for|we|you|my|our|one|and|but|said|says|things?|example|point)(?: |,|$)|^(?:here|there|that|it|what|let)['’]s\b|^I |\b(?:[Nn]ote|[Qq]uestion|[Pp]roblem|[Ww]arning|[Rr]eminder|[Ee]xample|[Ii]dea|[Uu]pdate|First|Second|Third|Also|So|Okay|Look|Listen|Next|Finally|Step \d+|Option \w)$/;
/** A name that is known from other lines needs no space after its colon. */
const TIGHT_PREFIX = /^([^:]{1,80}):/;
const NOBODY = /^(?:unknown|unidentified)(?: speaker)?$/i;

export function speakerNamed(name: string): string | null {
  return name === "" || NOBODY.test(name) ? null : name.normalize("NFC");
}

/** What stands before a colon at the start of a text, whether or not it is a name. */
export function labelOf(text: string): { label: string; rest: string } | undefined {
  const prefix = PREFIX.exec(text);
  return prefix ? { label: prefix[1]!, rest: text.slice(prefix[0].length) } : undefined;
}

/** Whether a label that the file uses nowhere else is a name by its looks: up to three words with capitals. */
export function looksLikeName(label: string): boolean {
  const words = label.split(" ");
  return words.length <= 3 && !PHRASE.test(label) && words.every((word) => /^[\p{Lu}\p{Lo}]/u.test(word));
}

/**
 * Moves each `Name: ` prefix into its piece's speaker. Ordinary sentences have colons too, so the whole
 * file decides: names must be usual in it, and a name seen once must not read like a phrase.
 * Returns the pieces whose prefix says that the speaker is unknown.
 */
export function takeNamePrefixes(pieces: readonly Piece[]): Set<Piece> {
  const unknown = new Set<Piece>();
  const prefixes = pieces.map(({ text }) => PREFIX.exec(text));
  const counts = new Map<string, number>();
  for (const prefix of prefixes) if (prefix) counts.set(prefix[1]!, (counts.get(prefix[1]!) ?? 0) + 1);
  const isName = (name: string, count: number): boolean =>
    PHRASE.test(name) ? count > 2 && count * 20 > pieces.length : count > 1 || name.split(" ").length <= 7;
  const names = new Map([...counts].filter(([name, count]) => isName(name, count)));
  const named = [...names.values()].reduce((sum, count) => sum + count, 0);
  const opensNamed = names.has(prefixes[0]?.[1] ?? "");
  if (named * 2 < pieces.length && !(opensNamed && (named > names.size || names.size > 1))) return unknown;
  pieces.forEach((piece, index) => {
    const prefix = prefixes[index] ?? TIGHT_PREFIX.exec(piece.text);
    if (!prefix || !names.has(prefix[1]!) || (piece.speaker !== null && piece.speaker !== prefix[1])) return;
    piece.speaker = speakerNamed(prefix[1]!.replace(/^\[(.*)\]$/, "$1").trim());
    piece.text = piece.text.slice(prefix[0].length);
    if (piece.speaker === null) unknown.add(piece);
  });
  return unknown;
}
