import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { detect } from "chardet";

/** The first megabyte names the encoding of a file that has no byte-order mark. */
export function decode(bytes: Buffer): string {
  return legacyHookDecode(bytes, normalizeEncoding(detect(bytes.subarray(0, 1_000_000)) ?? "") ?? "utf-8");
}
