import { plainText } from "../transcript/text.js";
import { type Block, isTiming, readBlocks } from "./caption-blocks.js";
import { mergeCaptions } from "./merge.js";
import { labelOf, looksLikeName, type Piece, speakerNamed, takeNamePrefixes } from "./names.js";
import type { Reader } from "./reader.js";

type Caption = Piece & { start: number };

/** Only the tags that WebVTT and SRT define: anything else in angle brackets is speech. */
const TAG = /<\/?(?:(?:v|lang|font)(?:[.\s][^<>]*)?|(?:[biuc]|ruby|rt)(?:\.[^\s<>]*)?)>|<[\d:.]{5,}>|\{\\an\d\}/gi;
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/i;
const WORD_TIME = /<[\d:.]{5,}><c>/;
const WEBEX_ID = /^\d+ "(.*)" \(\d+\)$/;
const NAME_LINE = /^\(([^()]{1,60})\)$/;
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
  lrm: "",
  rlm: "",
};
const HEAD_LINES = 200;

function decodeEntities(text: string): string {
  return text.replace(/&(?:([a-z]{2,4})|#(\d{1,6}|x[\da-f]{1,5}));/gi, (entity, name?: string, code?: string) =>
    code ? String.fromCodePoint(Number(code.replace(/^x/i, "0x"))) : (ENTITIES[name!] ?? entity),
  );
}

const speech = (markup: string): string => plainText(decodeEntities(markup.replace(TAG, "")));

/** One block can hold several voices: a `<v Name>` tag or a `>>` starts each. */
function captionsOf({ id, start, end, lines }: Block): Caption[] {
  const markup = lines.join(" ");
  const speaker = WEBEX_ID.exec(id)?.[1] ?? "";
  return markup
    .split(/(?=<[vV][\s.])|(?:^| )(?:>>|&gt;&gt;) /)
    .map((part) => ({
      start,
      end,
      speaker: speakerNamed(speech(VOICE.exec(part)?.[1] ?? speaker)),
      text: speech(part),
    }))
    .filter(({ text }) => text !== "");
}

/** Rewrites `(Name)` lines as voice tags, where that is how the file names its speakers. */
function tagNameLines(blocks: readonly Block[]): void {
  if (blocks.filter(({ lines }) => lines.length > 1 && NAME_LINE.test(lines[0]!.trim())).length * 2 <= blocks.length)
    return;
  for (const block of blocks) {
    block.lines = block.lines
      .filter((line) => line.trim() !== "-")
      .map((line) => line.trim().replace(NAME_LINE, "<v $1>"));
  }
}

/** Where two people share a caption, a later line opens with a name: one that opens other captions, or follows a dash. */
function splitAtNames(blocks: Block[]): Block[] {
  if (blocks.every(({ lines }) => lines.length < 2)) return blocks;
  const openers = new Set(blocks.map(({ lines }) => labelOf(lines[0]?.trim() ?? "")?.label));
  const opensWithName = (line: string): boolean => {
    const label = labelOf(line.trim())?.label;
    return label !== undefined && (openers.has(label) || line.startsWith("- ")) && looksLikeName(label);
  };
  return blocks.flatMap((block) => {
    const { lines } = block;
    const starts = lines.flatMap((line, index) => (index === 0 || opensWithName(line) ? [index] : []));
    return starts.length < 2
      ? block
      : starts.map((from, index) => ({ ...block, lines: lines.slice(from, starts[index + 1]) }));
  });
}

/** Automatic captions roll: each shows the line before it again, and a 10 ms caption repeats both. */
function unroll(blocks: Block[]): Block[] {
  if (!blocks.some(({ lines }) => lines.some((line) => WORD_TIME.test(line)))) return blocks;
  return blocks
    .filter(({ start, end }) => end - start > 0.02)
    .map((block) => ({ ...block, lines: block.lines.slice(-1) }));
}

/** Otter's SRT names only the first caption of a turn. Zoom's WebVTT names every one that it can. */
function continueNames(captions: readonly Caption[], unknown: ReadonlySet<Piece>): void {
  captions.forEach((caption, index) => {
    if (!unknown.has(caption)) caption.speaker ??= captions[index - 1]?.speaker ?? null;
  });
}

/** WebVTT and SRT. */
export const readCaptions: Reader = (document) => {
  const head = document.lines.slice(0, HEAD_LINES);
  const isWebVtt =
    head
      .find((line) => line.trim() !== "")
      ?.trim()
      .startsWith("WEBVTT") ?? false;
  if (!isWebVtt && !head.some(isTiming)) return undefined;
  const { blocks, leftOut } = readBlocks(document);
  tagNameLines(blocks);
  const captions = splitAtNames(unroll(blocks)).flatMap(captionsOf);
  const unknown = takeNamePrefixes(captions);
  if (!isWebVtt) continueNames(captions, unknown);
  return { format: isWebVtt ? "WebVTT" : "SRT", turns: mergeCaptions(captions), leftOut };
};
