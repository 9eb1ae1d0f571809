// npm run train -- [--trial] [FOLDER...]
// Trains the scorer on our calls and on the labelled meetings in each FOLDER, and writes it to model/.
// --trial leaves a quarter of the meetings out and prints the scores on them instead.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { sentenceExtractor } from "../src/extract/built-in.js";
import { modelScorer } from "../src/extract/model-scorer.js";
import { heedingPlainWords } from "../src/extract/plain-speaking.js";
import { WordPieces } from "../src/extract/word-pieces.js";
import { createVerifier } from "../src/workflow/verify.js";
import { examplesOf } from "./examples.js";
import { type Call, CALLS, readCalls } from "./calls.js";
import { summarise, tally } from "./score.js";

const SCRATCH = "node_modules/.cache/sayso-training";
const VOCABULARY = "model/vocabulary.txt";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { trial: { type: "boolean" } } });
const run = (command: string, ...args: string[]): unknown => execFileSync(command, args, { stdio: "inherit" });

function fit(calls: readonly Call[], recorded: readonly Call[], output: string): void {
  const pieces = new WordPieces(readFileSync(VOCABULARY, "utf8"));
  const examples = [calls, recorded].map((meetings) =>
    meetings.filter(({ heldOut }) => !(values.trial && heldOut)).map((meeting) => examplesOf(meeting, pieces)),
  );
  writeFileSync(join(SCRATCH, "examples.json"), JSON.stringify(examples));
  const python = join(SCRATCH, "venv/bin/python");
  if (!existsSync(python)) run("python3", "-m", "venv", join(SCRATCH, "venv"));
  run(python, "-m", "pip", "install", "--quiet", "--requirement", "training/requirements.txt");
  run(python, "-B", "training/fit.py", join(SCRATCH, "examples.json"), output);
}

mkdirSync(SCRATCH, { recursive: true });
const folders = [CALLS, ...positionals];
const sets = folders.map((folder) => readCalls(folder));
fit(sets[0]!, sets.slice(1).flat(), values.trial ? SCRATCH : "model");

if (values.trial) {
  copyFileSync(VOCABULARY, join(SCRATCH, basename(VOCABULARY)));
  const extractor = sentenceExtractor(heedingPlainWords(modelScorer(pathToFileURL(`${SCRATCH}/`))));
  for (const [index, meetings] of sets.entries()) {
    const tallies = [];
    for (const meeting of meetings.filter(({ heldOut }) => heldOut)) {
      const { turns } = meeting;
      tallies.push(tally(meeting, await extractor.extract({ turns, verifier: createVerifier(turns) })));
    }
    console.log(`${basename(folders[index]!)}, held out: ${summarise(tallies)}`);
  }
}
