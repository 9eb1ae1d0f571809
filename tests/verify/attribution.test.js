import { describe, expect, test } from "vitest";
import { createVerifier } from "../../src/workflow/verify.ts";
import { turnsOf } from "../support/turns.js";

const verifier = createVerifier(
  turnsOf(
    [100, "Dana Reyes (Acme)", "Move the basket to the top. And make"],
    [104, "Sam Okafor", "Mm-hmm."],
    [105, "Dana Reyes (Acme)", "the total bold."],
    [110, "Sam Okafor", "Should we also delete the wish list?"],
    [114, "Dana Reyes (Acme)", "Yes, definitely."],
    [180, "Dana Reyes (Acme)", "Send me the link tonight."],
    [300, "Sam Okafor", "Move the basket to the top."],
  ),
);
const basket = "Move the basket to the top";

describe("time and speaker", () => {
  test.each([
    [95, "verified"],
    [94, "rejected"],
    [108, "verified"],
    [120, "rejected"],
  ])("words at 100 s, cited at %i s, are %s", (time, verdict) => {
    expect(verifier.check({ text: basket, time, speaker: "Dana" }).verdict).toBe(verdict);
  });

  test("the match supplies what the proposal leaves out", () => {
    expect(verifier.check({ text: "send me the link" }).source).toMatchObject({
      time: "00:03:00",
      speaker: "Dana Reyes (Acme)",
    });
    expect(verifier.check({ text: basket, speaker: "sam" }).source.time).toBe("00:05:00");
    expect(verifier.check({ text: basket, time: 300 }).source.speaker).toBe("Sam Okafor");
  });

  test("a rejection says who did say it, and when", () => {
    expect(verifier.check({ text: "Send me the link tonight", time: 180, speaker: "Sam" }).reason).toBe(
      "Dana Reyes (Acme) said this, not Sam",
    );
    expect(verifier.check({ text: "Send me the link tonight", time: 400 }).reason).toBe(
      "this was said at 00:03:00, not 00:06:40",
    );
  });

  test("a single word near the end of someone's speech can be cited wrongly too", () => {
    expect(verifier.check({ text: "link", time: 20 }).reason).toBe("this was said at 00:03:00, not 00:00:20");
    expect(verifier.check({ text: "tonight", speaker: "Sam" }).reason).toBe("Dana Reyes (Acme) said this, not Sam");
    const cut = createVerifier(turnsOf([0, "Dana", "Do not go."]));
    expect(cut.check({ text: "go", speaker: "Sam" }).verdict).toBe("rejected");
  });

  test("a quote deep in a merged turn gets its caption's time, and may cite either", () => {
    const text = `${"We looked at many other shops last month. ".repeat(20)}So add a size guide.`;
    const long = createVerifier([
      { start: 10, speaker: "Dana", text, cues: [{ offset: text.indexOf("So add"), start: 75.5 }] },
    ]);
    for (const time of [10, 76]) expect(long.check({ text: "add a size guide", time }).source.time).toBe("00:01:15");
    expect(long.verdict({ text: "add a size guide", time: 40 })).toBe("rejected");
  });

  test("a transcript with no times or speakers cites the turn and invents neither", () => {
    const bare = createVerifier(turnsOf([null, null, "Hello there."], [null, null, "Add a size guide."]));
    expect(bare.check({ text: "Add a size guide", time: 50, speaker: "Dana" }).source).toMatchObject({
      time: null,
      speaker: null,
      span: { from: { turn: 1 } },
    });
  });
});

describe("across turns", () => {
  test("a quote runs on over a backchannel", () => {
    expect(verifier.check({ text: "make the total bold", time: 100 })).toMatchObject({
      verdict: "verified",
      source: { text: "And make the total bold." },
    });
  });

  test("an answer to someone else cannot be passed off as following on", () => {
    expect(verifier.check({ text: "make the total bold. Yes, definitely." })).toMatchObject({
      verdict: "needs-context",
    });
  });

  test.each([
    ["Yes, definitely. Send me the link tonight.", "60 seconds"],
    ["make the total bold ... Should we also delete the wish list?", "two speakers"],
  ])("%s is rejected", (text, reason) => {
    expect(verifier.check({ text })).toMatchObject({ verdict: "rejected", reason: expect.stringContaining(reason) });
  });
});

describe("titles", () => {
  const priced = createVerifier(
    turnsOf(
      [0, "Sam", "What about the Stripe fee?"],
      [5, "Dana", "Raise it to twenty five dollars."],
      [9, "Sam", "Okay, I will write that down."],
      [20, "Dana", "Ask Priya for 40 more."],
    ),
  );
  const unsupported = (title) => priced.unsupported(title, [priced.check({ text: "Raise it" }).source.span]);

  test.each([
    ["Raise the Stripe fee to $25, as Dana asked", []],
    ["Raise The Fee For New Customers", []],
    ["Raise the PayPal fee to $35", ["PayPal", "$35"]],
    ["Priya to add 40", ["Priya", "40"]],
    ["Raise it by Friday", ["Friday"]],
  ])("%s", (title, expected) => expect(unsupported(title)).toEqual(expected));
});
