// Scores the built-in extractor on held-out calls, then fits its weights on all of them.
import { writeFileSync } from "node:fs";
import { sentenceExtractor } from "../src/extract/built-in.js";
import { linearScorer } from "../src/extract/linear-scorer.js";
import { heedingPlainWords } from "../src/extract/plain-speaking.js";
import { createVerifier } from "../src/workflow/verify.js";
import { readCalls } from "./calls.js";
import { fit } from "./regression.js";
import { summarise, tally } from "./score.js";

const FOLDS = 4;

const calls = readCalls();
const tallies = [];
for (let fold = 0; fold < FOLDS; fold++) {
  const extractor = sentenceExtractor(
    heedingPlainWords(linearScorer(fit(calls.filter((_, index) => index % FOLDS !== fold)))),
  );
  for (const call of calls.filter((_, index) => index % FOLDS === fold)) {
    tallies.push(tally(call, await extractor.extract({ turns: call.turns, verifier: createVerifier(call.turns) })));
  }
}
console.log(`Held out by call, ${FOLDS} folds: ${summarise(tallies)}`);

const lines = Object.entries(fit(calls)).map(([name, weights]) => `${JSON.stringify(name)}:${JSON.stringify(weights)}`);
writeFileSync(new URL("../src/extract/weights.json", import.meta.url), `{\n${lines.join(",\n")}\n}\n`);
console.log(`Wrote ${lines.length} features to src/extract/weights.json`);
