import { statSync } from "node:fs";
import { readIfPresent, replaceFile } from "./files.js";

/**
 * An index file holds what `list` prints for one meeting, ready to copy out, so that a long list costs no parsing.
 * Its first line ties it to one state of the meeting's file; any other state makes it count as absent.
 */
function stampOf(statePath: string, length: number): string {
  const { size, mtimeMs, ino } = statSync(statePath);
  return `${size} ${mtimeMs} ${ino} ${length}`;
}

export function writeIndex(path: string, statePath: string, content: string): void {
  replaceFile(path, `${stampOf(statePath, Buffer.byteLength(content))}\n${content}`, { durable: false });
}

export function readIndex(path: string, statePath: string): Buffer | undefined {
  const bytes = readIfPresent(path);
  if (!bytes) return undefined;
  const end = bytes.indexOf(10);
  const content = bytes.subarray(end + 1);
  return bytes.toString("latin1", 0, end) === stampOf(statePath, content.length) ? content : undefined;
}
