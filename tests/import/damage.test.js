import { describe, expect, test } from "vitest";
import { parseTranscript } from "../../src/import/transcript.ts";

const read = (text) => parseTranscript(text, "call");
const rows = (text) => read(text).turns.map(({ speaker, text: words }) => [speaker, words]);
const srt = (...cues) =>
  cues.map((cue, index) => `${index + 1}\n00:00:1${index},000 --> 00:00:1${index},900\n${cue}\n`).join("\n");
const vtt = (...cues) => `WEBVTT\n\n${srt(...cues).replace(/,(?=\d{3})/g, ".")}`;

describe("words stay with whoever said them", () => {
  test.each([
    ["two names in a caption", srt("Sam: Hi.", "Dana: Keep it.\nSam: Drop it."), ["Sam", "Dana", "Sam"]],
    ["names after dashes", srt("- Dana: Keep it.\n- Sam: Drop it."), ["Dana", "Sam"]],
    ["an unknown speaker", srt("Dana: Keep it.", "Unknown Speaker: Drop it."), ["Dana", null]],
    ["a no-break space in a voice tag", vtt("<v\u00a0Dana>Keep it.</v>"), ["Dana"]],
    ["a name in two Unicode forms", vtt("Zoë: Keep", "Zoë: it.".normalize("NFD")), ["Zoë"]],
    ["colour codes", "\u001b[32m[00:00:01] Dana\u001b[0m: Keep it.\n", ["Dana"]],
    ["no space after a known name", "[00:00:01] Dana: Keep it.\n[00:00:05] Dana:Do.\n", ["Dana", "Dana"]],
    ["a label that is no name", "[00:00:01] Dana: Keep it.\nNote: it is old.\n", ["Dana"]],
    ["a name with no capitals", "[00:00:01] Dana: Keep it.\n田中: はい\n", ["Dana", "田中"]],
  ])("%s", (_, file, speakers) => expect(rows(file).map(([speaker]) => speaker)).toEqual(speakers));

  test("angle brackets that make no tag are speech", () =>
    expect(rows(vtt("Dana: if a <b and c> d"))).toEqual([["Dana", "if a <b and c> d"]]));
});

describe("a line that could only be guessed at is named", () => {
  test.each([
    ["a time in another layout", "[00:00:01] Dana: Keep it.\n(00:00:05) Sam: Drop it.\n", "line 2"],
    ["two turns on a line", "[00:00:01] Dana: Keep it. [00:00:05] Sam: Drop it.\n", "line 1"],
    ["a word processor's arrow", srt("A", "B").replace("11,000 -->", "11,000 —>"), "line 6"],
    ["speech on the line of its times", srt("A", "B\nC").replace("11,900\n", "11,900 "), "line 6"],
    ["two files joined", `${srt("A", "B")}\n${srt("C")}`, "line 10: a second transcript"],
  ])("%s", (_, file, message) => expect(() => read(file)).toThrow(message));

  test("settings after the times, and a time in speech, are no fault", () => {
    expect(rows(vtt("Dana: Hi.").replace("10.900", "10.900 align:start line:0%"))).toEqual([["Dana", "Hi."]]);
    expect(rows("[00:00:01] Dana: Say\n10:30 works, and here is why: lunch.\n")).toHaveLength(1);
  });
});

describe("Sayso's own file, edited", () => {
  const file = "# Call\n\n<!-- Sayso transcript -->\n\n[00:00:01] Dana: It is huge. Shrink it. <!-- 1.5 12@4 -->\n";

  test("notes are left out and reported", () => {
    const { turns, leftOut } = read(`${file}\n## Notes\n\nCall Bob: tomorrow\n`);
    expect([turns.length, leftOut.map(({ line }) => line)]).toEqual([1, [7, 9]]);
  });

  test("a wrapped turn is one turn", () => expect(read(file.replace(" Shrink", "\nShrink"))).toEqual(read(file)));

  test("caption times that no longer fit the words are dropped", () =>
    expect(read(file.replace("huge", "enormous")).turns[0].cues).toBeUndefined());

  test("a bad time is named", () => expect(() => read(file.replace(":01]", ":99]"))).toThrow("line 5"));

  test.each(["[00:0", "[00:00:09](https://exa", "[00:00:09] Sam:", "[00:00:09] Sam: Yes. <!-- 9."])(
    "cut off at %s",
    (end) => expect(() => read(`${file}\n${end}`)).toThrow("cut off"),
  );
});

// At these sizes, work that grows with the square takes minutes and so runs into the time-out.
describe("long input", () => {
  test.each(["1", "1:", "0,", "-"])("a line of %s", (unit) => {
    expect(read(`${vtt("Dana: Hi.")}\n1:1${unit.repeat(300_000)}x\n`).leftOut).toHaveLength(1);
  });

  test("a turn of many lines", () =>
    expect(rows(`[00:00:01] Dana: Hi.\n${"and so on\n".repeat(200_000)}`)).toHaveLength(1));
});
