import { statSync } from "node:fs";
import { readIfPresent, replaceFile } from "./files.js";

/**
 * An index file holds what `list` and `resume` show of one meeting, so that a thousand meetings need not be parsed.
 * Its first line ties it to one state of the meeting's file; any other state makes it count as absent.
 */
function stampOf(statePath: string, length: number): string {
  const { size, mtimeMs, ino } = statSync(statePath);
  return `${size} ${mtimeMs} ${ino} ${length}`;
}

/** Two lines of JSON: what `resume` needs of each change, and the members of `list`'s array. */
export interface Index<Line> {
  briefs: Line;
  listed: Line;
}

export function writeIndex(path: string, statePath: string, { briefs, listed }: Index<string>): void {
  const content = `${briefs}\n${listed}`;
  replaceFile(path, `${stampOf(statePath, Buffer.byteLength(content))}\n${content}`, { durable: false });
}

export function readIndex(path: string, statePath: string): Index<Buffer> | undefined {
  const bytes = readIfPresent(path);
  if (!bytes) return undefined;
  const start = bytes.indexOf(10) + 1;
  if (bytes.toString("latin1", 0, start - 1) !== stampOf(statePath, bytes.length - start)) return undefined;
  const middle = bytes.indexOf(10, start);
  return { briefs: bytes.subarray(start, middle), listed: bytes.subarray(middle + 1) };
}
