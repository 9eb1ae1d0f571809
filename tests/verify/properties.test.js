import fc from "fast-check";
import { expect, test } from "vitest";
import { createVerifier } from "../../src/workflow/verify.ts";
import { readCalls } from "../../training/calls.ts";

const SETTINGS = { seed: 20270102, numRuns: 1500 };
const calls = readCalls().filter((_, index) => index % 4 === 0);
const verifiers = calls.map(({ turns }) => createVerifier(turns));
const anyTurn = fc
  .tuple(fc.nat(calls.length - 1), fc.nat())
  .map(([call, turn]) => ({ verifier: verifiers[call], turn: calls[call].turns[turn % calls[call].turns.length] }));
const cite = ({ start, speaker }, text) => ({ text, time: start, speaker });

const PIECES = [
  "not",
  "don't",
  "no",
  "if",
  "um",
  "like",
  "the",
  "twenty",
  "five",
  "-5",
  "$3",
  "1.5",
  "point",
  "a",
  "we",
  "ship",
  "[",
  "]",
  "...",
  ",",
  ".",
  "?",
  "b-",
  "不",
  "ない",
  "nicht",
  "é",
  "C",
  "%",
  "[w]e",
  "oh",
  "—",
];
const oddText = fc.oneof(
  fc
    .array(fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom(" ", " ", "")), { minLength: 1, maxLength: 14 })
    .map((parts) => parts.flat().join("")),
  fc.string({ unit: "grapheme", minLength: 1 }),
);

test("a whole turn of a call is never rejected", () => {
  fc.assert(
    fc.property(
      anyTurn,
      ({ verifier, turn }) => void expect(verifier.verdict(cite(turn, turn.text))).not.toBe("rejected"),
    ),
    SETTINGS,
  );
});

test("a whole turn is never rejected, whatever it and its neighbours hold", () => {
  const turns = fc.array(fc.record({ speaker: fc.constantFrom("A", "B", null), text: oddText }), {
    minLength: 1,
    maxLength: 4,
  });
  fc.assert(
    fc.property(turns, (rows) => {
      const timed = rows.map((row, index) => ({ ...row, start: index * 20 }));
      const verifier = createVerifier(timed);
      for (const { start, speaker, text } of timed.filter((turn) =>
        /[\p{L}\p{Nd}]/u.test(turn.text.replace(/[ʼﾞﾟ]/g, "")),
      )) {
        expect(verifier.check({ text, time: start, speaker: speaker ?? undefined }).verdict).not.toBe("rejected");
      }
    }),
    SETTINGS,
  );
});

test("a word swapped for another never verifies", () => {
  const others = [
    "invoice",
    "not",
    "never",
    "blue",
    "Monday",
    "seven",
    "70",
    "before",
    "remove",
    "million",
    "cheap",
    "they",
    "could",
  ];
  fc.assert(
    fc.property(anyTurn, fc.nat(), fc.constantFrom(...others), ({ verifier, turn }, place, other) => {
      const words = turn.text.split(" ");
      const bare = (text) => text.toLowerCase().replace(/[^a-z\d ]/g, "");
      // The same word, or its contraction or digits, may stand there or be said again beside it.
      fc.pre(
        words.length > 3 && !bare(turn.text).includes(bare(other)) && !/n['’]?t\b|\bseven|\b70?\b/i.test(turn.text),
      );
      expect(verifier.verdict(cite(turn, words.with(place % words.length, other).join(" ")))).not.toBe("verified");
    }),
    SETTINGS,
  );
});

test("any quote gets a verdict, and what is shown is in the transcript", () => {
  fc.assert(
    fc.property(oddText, oddText, (said, quote) => {
      const result = createVerifier([{ start: 0, speaker: "A", text: said }]).check({ text: quote });
      const shown = (result.source ?? result.nearest)?.text.replace(/^… | …$/g, "") ?? "";
      expect(said).toContain(shown);
    }),
    SETTINGS,
  );
});

test("endless repetition is still decided", () => {
  const verifier = createVerifier([{ start: 0, speaker: "A", text: "we ship it ".repeat(20_000) }]);
  expect(verifier.verdict({ text: "we ship it ".repeat(300) })).toBe("verified");
  expect(verifier.check({ text: `${"we ship ... it ".repeat(100)}today` }).verdict).toBe("rejected");
});
