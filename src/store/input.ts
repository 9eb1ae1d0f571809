import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { SaysoError, systemCode } from "../error.js";

const MAX_MEGABYTES = 100;
const MAX_BYTES = MAX_MEGABYTES * 1_000_000;

const UNREADABLE: Record<string, [string, string]> = {
  ENOENT: ["does not exist", "Check the path. Put quotes round it if it has spaces."],
  ENOTDIR: ["does not exist", "Check the path."],
  EISDIR: ["is a folder", "Name one file in it."],
  EACCES: ["cannot be read: permission denied", "Give your user read access to it."],
};

export const nameOf = (path: string): string => (path === "-" ? "Standard input" : path);

/** Reads no more than the limit and one chunk, however much a pipe or a device has to give. */
function readLimited(descriptor: number): Buffer | undefined {
  const stats = fstatSync(descriptor);
  if (stats.isFile()) return stats.size > MAX_BYTES ? undefined : readFileSync(descriptor);
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(1 << 16);
  for (let total = 0; total <= MAX_BYTES;) {
    const length = readSync(descriptor, chunk);
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(chunk.subarray(0, length)));
    total += length;
  }
  return undefined;
}

function readBytes(path: string): Buffer | undefined {
  try {
    if (path === "-") return readLimited(0);
    const descriptor = openSync(path, "r");
    try {
      return readLimited(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    const code = systemCode(error);
    if (!code) throw error;
    const [fault, fix] = UNREADABLE[code] ?? [`cannot be read (${code})`, "Check the path and try again."];
    throw new SaysoError("file-unreadable", `${nameOf(path)} ${fault}.`, fix);
  }
}

function isBinary(text: string): boolean {
  // oxlint-disable-next-line no-control-regex
  const controls = text.slice(0, 2000).match(/[\u0001-\u0008\u000e-\u001a]/g) ?? [];
  return text.includes("\0") || controls.length > 20 || text.startsWith("%PDF-");
}

/** The text of a file that a user named, or of standard input for `-`. */
export async function readInput(path: string): Promise<string> {
  const name = nameOf(path);
  const bytes = readBytes(path);
  if (!bytes) {
    throw new SaysoError(
      "file-too-large",
      `${name} is over the limit of ${MAX_MEGABYTES} MB.`,
      "Give the transcript and not the recording, one meeting a file.",
    );
  }
  const text = isUtf8(bytes) ? new TextDecoder().decode(bytes) : (await import("./decode.js")).decode(bytes);
  if (isBinary(text)) {
    throw new SaysoError(
      "file-binary",
      `${name} is a binary file, not text.`,
      "Export it as .vtt, .srt or .txt, in UTF-8.",
    );
  }
  if (text.trim() === "")
    throw new SaysoError(
      "file-empty",
      `${name} is empty.`,
      "Download or save it again, and check that it has words in it.",
    );
  return text;
}
