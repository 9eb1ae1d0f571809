import { SaysoError } from "../error.js";

export function truncated(name: string, line: number, where: string): SaysoError {
  return new SaysoError(
    "file-truncated",
    `${name} is cut off: it ends at line ${line}, ${where}.`,
    "Download the transcript again. If this is all there is, delete that last part and run the command again.",
  );
}
