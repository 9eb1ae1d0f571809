import { createRequire } from "node:module";
import { type Font, openSync } from "fontkit";
import { SaysoError } from "../error.js";

export interface Face {
  /** The name that the document knows it by. */
  name: string;
  path: string;
  /** Which font of a collection. */
  member: string | undefined;
  font: Font;
}

/** Paths of fonts that may hold a character, best first. */
export type FindFonts = (codePoint: number) => string[];

const shipped = (file: string): string => createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${file}.ttf`);

/** pdfkit can embed outlines only, which rules out colour emoji. */
function open(path: string): Face | undefined {
  try {
    const file = openSync(path);
    const font = "fonts" in file ? file.fonts[0]! : file;
    const hasOutlines = "glyf" in font || "CFF " in font;
    return hasOutlines && !("CBDT" in font || "sbix" in font)
      ? { name: path, path, member: "fonts" in file ? (font.postscriptName ?? undefined) : undefined, font }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Picks a font for each character. pdfkit has no fallback of its own, and prints a blank box without a word. */
export class Fonts {
  /** The characters that no font holds. */
  readonly missing = new Set<string>();
  readonly regular = open(shipped("DejaVuSans"))!;
  readonly bold = open(shipped("DejaVuSans-Bold"))!;
  readonly #others: Face[] = [];
  readonly #find: FindFonts;

  constructor(named: string | undefined, find: FindFonts) {
    this.#find = find;
    const face = named === undefined ? undefined : open(named);
    if (named !== undefined && !face)
      throw new SaysoError(
        "file-unreadable",
        `${named} is not a font that Sayso can embed.`,
        "Name a .ttf, .otf or .ttc file.",
      );
    if (face) this.#others.push(face);
  }

  faceFor(character: string, bold: boolean): Face | undefined {
    const code = character.codePointAt(0)!;
    const first = bold ? this.bold : this.regular;
    if (code < 0x17f) return first;
    const holds = (face: Face | undefined): boolean => face?.font.hasGlyphForCodePoint(code) ?? false;
    const known = [first, this.regular, ...this.#others].find(holds);
    if (known || this.missing.has(character)) return known;
    for (const path of this.#find(code)) {
      const face = open(path);
      if (holds(face)) return this.#others[this.#others.push(face!) - 1];
    }
    this.missing.add(character);
    return undefined;
  }
}
