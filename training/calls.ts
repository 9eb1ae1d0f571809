import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Sentence, sentencesOf } from "../src/extract/sentences.js";
import { parseTranscript } from "../src/import/transcript.js";
import type { Turn } from "../src/transcript/turn.js";

export interface Item {
  kind: string;
  summary: string | null;
  status?: "open" | "withdrawn";
  /** Only our own calls give roles. */
  evidence: { line: number; role?: string; quote: string }[];
}

export interface Call {
  name: string;
  /** Line n of the file is turn n - 1. */
  turns: Turn[];
  items: Item[];
  sentences: Sentence[];
  /** Left out of a trial run, which is then scored on it. */
  heldOut: boolean;
}

export const CALLS = fileURLToPath(new URL("data/calls/", import.meta.url));
const HOLD_OUT_EVERY = 4;

export function readCalls(folder = CALLS): Call[] {
  const names = readdirSync(folder).flatMap((file) =>
    file.endsWith(".labels.json") ? [file.replace(".labels.json", "")] : [],
  );
  return names.sort().map((name, index) => {
    const read = (ending: string): string => readFileSync(join(folder, name + ending), "utf8");
    const { turns } = parseTranscript(read(".txt"), name);
    const { items } = JSON.parse(read(".labels.json")) as { items: Item[] };
    // Runs of four, since an AMI team's four meetings sort together and share their subject.
    const heldOut = Math.floor(index / 4) % HOLD_OUT_EVERY === 1;
    return { name, turns, items, sentences: sentencesOf(turns), heldOut };
  });
}
