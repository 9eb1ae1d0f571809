import { createInterface } from "node:readline";

const { stdin, stderr } = process;
const ENDS = ["\u0003", "\u0004", "\u001b"];
/** Long enough for the terminal to hand over what it was holding. */
const SETTLE_MS = 40;

let asked = false;
let ended = false;
stdin.once("end", () => (ended = true));

/** A key pressed for one screen, or during a test, must not answer the next screen unseen. */
async function discardTypeAhead(): Promise<void> {
  if (asked && !ended) {
    stdin.setRawMode(true).resume();
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    stdin.setRawMode(false).pause();
  }
  asked = true;
}

/** One of `keys`, with no Enter. Undefined for Ctrl-C, Ctrl-D, Escape and closed input, and for any other key unless `patient`. */
export async function readKey(
  show: () => void,
  keys: readonly string[],
  patient: boolean,
): Promise<string | undefined> {
  await discardTypeAhead();
  if (!ended) stdin.setRawMode(true);
  show();
  if (ended) return undefined;
  return new Promise((resolve) => {
    const finish = (key?: string): void => {
      stdin.off("data", onData).off("end", finish);
      if (!ended) stdin.setRawMode(false).pause();
      stderr.write(`${key ?? ""}\n`);
      resolve(key);
    };
    const onData = (chunk: Buffer): void => {
      const key = chunk.toString()[0]!.toLowerCase();
      if (keys.includes(key)) finish(key);
      else if (!patient || ENDS.includes(key)) finish();
    };
    stdin.on("data", onData).on("end", finish).resume();
  });
}

/** Undefined for Ctrl-C, Ctrl-D and closed input. */
export async function readLine(show: () => void, prompt: string): Promise<string | undefined> {
  await discardTypeAhead();
  show();
  if (ended) return undefined;
  const lines = createInterface({ input: stdin, output: stderr });
  return new Promise((resolve) => {
    lines.on("close", () => resolve(undefined)).on("SIGINT", () => lines.close());
    lines.question(prompt, (answer) => {
      resolve(answer);
      lines.close();
    });
  });
}
