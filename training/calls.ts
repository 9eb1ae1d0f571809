import { readdirSync, readFileSync } from "node:fs";
import { type Move, MOVES } from "../src/extract/scorer.js";
import { type Sentence, sentencesOf } from "../src/extract/sentences.js";
import { parseTranscript } from "../src/import/transcript.js";
import type { Turn } from "../src/transcript/turn.js";

export interface Item {
  kind: string;
  summary: string;
  status: "open" | "withdrawn";
  evidence: { line: number; role: string; quote: string }[];
}

export interface Call {
  name: string;
  /** Line n of the file is turn n - 1. */
  turns: Turn[];
  items: Item[];
  sentences: Sentence[];
  /** For each sentence, 1 or 0 for each of MOVES. */
  targets: number[][];
}

const FOLDER = new URL("data/calls/", import.meta.url);

function movesOf(item: Item, position: number): Move[] {
  const { role } = item.evidence[position]!;
  const later = item.evidence
    .slice(0, position + 1)
    .findLast((evidence) => ["withdraw", "revise", "recap"].includes(evidence.role));
  // The "okay, crossing it off" after a withdrawal accepts no new change.
  if (later) return later.role === role ? [role as Move] : [];
  const move: Move[] = role === "offer" ? ["request"] : role === "detail" ? [] : [role as Move];
  return ["involved", ...move, ...(item.kind === "action" ? (["action"] as const) : [])];
}

function targetsOf(sentence: Sentence, turns: readonly Turn[], items: readonly Item[]): number[] {
  const moves = items.flatMap((item) =>
    item.evidence.flatMap(({ line, quote }, position) => {
      const start = line - 1 === sentence.turn ? turns[sentence.turn]!.text.indexOf(quote) : -1;
      const shared = Math.min(sentence.end, start + quote.length) - Math.max(sentence.start, start);
      return start >= 0 && shared * 2 >= Math.min(quote.length, sentence.text.length) ? movesOf(item, position) : [];
    }),
  );
  return MOVES.map((move) => Number(moves.includes(move)));
}

export function readCalls(): Call[] {
  const names = readdirSync(FOLDER).flatMap((file) =>
    file.endsWith(".labels.json") ? [file.replace(".labels.json", "")] : [],
  );
  return names.sort().map((name) => {
    const read = (ending: string): string => readFileSync(new URL(name + ending, FOLDER), "utf8");
    const { turns } = parseTranscript(read(".txt"), name);
    const { items } = JSON.parse(read(".labels.json")) as { items: Item[] };
    const sentences = sentencesOf(turns);
    return { name, turns, items, sentences, targets: sentences.map((sentence) => targetsOf(sentence, turns, items)) };
  });
}
