import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reword, rewordingsIn } from "../../src/change/wording.ts";
import { mergeLines } from "../../src/git/merge-lines.ts";
import { redactor, valuesIn } from "../../src/privacy/secrets.ts";

describe("a change of wording", () => {
  test.each([
    ["Can you make the Sign up button say Start free trial?", "Sign up", "Start free trial"],
    ['Change "Buy, now" to "Add to bag", please.', "Buy, now", "Add to bag"],
    ["Rename the Reports tab to Insights on every page.", "Reports", "Insights"],
    ["Instead of Submit, it should say Pay now.", "Submit", "Pay now"],
    ["It should say Pick up instead of Local fulfilment.", "Local fulfilment", "Pick up"],
    ["The heading says Welcome. Make it say Hello.", "Welcome", "Hello"],
  ])("%s", (said, from, to) => {
    expect(rewordingsIn([said])).toContainEqual({ from: expect.arrayContaining([from]), to });
  });

  test("is not read into a refusal", () => expect(rewordingsIn(["Don't change Sign up to Join."])).toEqual([]));

  test.each([
    ["page.html", '<a class="basket" href="/basket">Basket</a>', '<a class="basket" href="/basket">Tom’s &amp; co</a>'],
    ["app.js", "const Basket = t('Basket'); go('basket')", "const Basket = t('Tom’s & co'); go('basket')"],
    ["page.html", "<b>BASKET</b>", "<b>TOM’S &amp; CO</b>"],
  ])("touches only what a reader sees in %s", (path, before, after) => {
    expect(reword(before, path, "basket", "Tom's & co", true).content).toBe(after);
  });
});

describe("merging", () => {
  test("edits of different lines always combine, in either order", () => {
    const owners = fc.array(fc.constantFrom("nobody", "ours", "theirs"), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(owners, (lines) => {
        const text = (...sides) =>
          lines.map((owner, index) => `${sides.includes(owner) ? owner : "line"} ${index}\n`).join("");
        expect(mergeLines(text(), text("ours"), text("theirs"))).toBe(text("ours", "theirs"));
        expect(mergeLines(text(), text("theirs"), text("ours"))).toBe(text("ours", "theirs"));
      }),
      { seed: 3 },
    );
  });

  test.each([
    ["one line", "a\nB\nc\n", "a\nbb\nc\n"],
    ["additions at one place", "a\nb\nc\nd\n", "a\nb\nc\ne\n"],
    ["an edit of a deleted line", "a\nc\n", "a\nB\nc\n"],
  ])("%s is a conflict", (_, ours, theirs) => expect(mergeLines("a\nb\nc\n", ours, theirs)).toBeUndefined());
});

describe("redaction", () => {
  const redact = redactor(
    valuesIn(
      '# note\nexport KEY=abc/def+1 # old\nURL="postgres://db.example/shop"\nDEBUG=true\nPORT=3000\n"token": "t0p-s3cret",',
    ),
  );

  test.each([
    ["abc/def+1 and abc%2Fdef%2B1", "[redacted] and [redacted]"],
    ["at postgres://db.example/shop with t0p-s3cret", "at [redacted] with [redacted]"],
    ["https://sam:hunter2@example.com/x", "https://sam:[redacted]@example.com/x"],
    ["The admin password is blue heron seven. Try it.", "The admin password is [redacted]. Try it."],
    ["The password is too short on port 3000, true.", "The password is too short on port 3000, true."],
  ])("%s", (text, expected) => {
    expect(redact(text)).toBe(expected);
    expect(redact(expected)).toBe(expected);
  });
});
