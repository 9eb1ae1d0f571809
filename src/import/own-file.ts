import { FILE_MARK, readTranscriptFile } from "../transcript/file.js";
import { parseRecordingUrl } from "../transcript/recording.js";
import { plainText } from "../transcript/text.js";
import type { Reader } from "./reader.js";

const HEAD_LINES = 20;

export const readOwnFile: Reader = ({ lines }) => {
  if (!lines.slice(0, HEAD_LINES).some((line) => line.trim() === FILE_MARK)) return undefined;
  const { title, recording, turns } = readTranscriptFile(lines.map(plainText));
  return {
    format: "Sayso transcript",
    turns,
    leftOut: [],
    title,
    recording: recording && { ...recording, url: parseRecordingUrl(recording.url) },
  };
};
