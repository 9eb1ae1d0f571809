import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTranscript } from "../../src/import/transcript.ts";
import { writeTranscriptFile } from "../../src/transcript/file.ts";
import { linkTo } from "../../src/transcript/recording.ts";
import { plainText } from "../../src/transcript/text.ts";
import { sandbox } from "../support/cli.js";

const read = (text) => parseTranscript(text, "call");
const rows = (text) => read(text).turns.map(({ start, speaker, text: words }) => [start, speaker, words]);

const TURNS = [
  [1.5, "Zoë", "The map is huge. Here's the thing: R&D hates it."],
  [9, "Sam (he/him)", "If a < b, I'll shrink it."],
];

describe("formats are told apart by content", () => {
  const zoom =
    "WEBVTT\n\n1\n00:00:01.500 --> 00:00:04.000\nZoë: The map is huge.\n\n2\n00:00:04.250 --> 00:00:08.000\nZoë: Here's the thing: R&D hates it.\n\n3\n00:00:09.000 --> 00:00:11.000\nSam (he/him): If a < b, I'll shrink it.\n";
  const teams =
    "WEBVTT\n\nNOTE made by a recorder\nover two lines\n\nab-12/1-0\n00:00:09.000 --> 00:00:11.000\n<v.loud Sam (he/him)>If a &lt; b,\nI'll shrink it.</v>\n\nab-12/2-0\n0:0:1.500 --> 0:0:4.0\n<v Zo&#235;>The map is huge. Here's the thing: R&amp;D <i>hates</i> it.</v>\n";
  const srt =
    "1\n00:00:01,500 --> 00:00:04,000\nZoë: The map is huge.\n2\n00:00:04,250 --> 00:00:08,000\nHere's the thing: R&D hates it.\n\n3\n00:00:09,000 --> 00:00:11,000\nSam (he/him): If a < b, I'll shrink it.";
  const text =
    "Weekly call\nDate: Monday\n\n[00:00:01.5] Zoë: The map is huge.\nHere's the thing: R&D hates it.\n[0:09] **Sam (he/him):** If a < b, I'll shrink it.\n\n## Summary\nZoë: wants a new site\n";

  test.each(Object.entries({ zoom, teams, srt, text }))("%s, with any line ends", (_, file) => {
    for (const ending of ["\n", "\r\n", "\r", "\r\r\n", " \n"])
      expect(rows(file.replaceAll("\n", ending))).toEqual(TURNS);
  });

  test("merged captions keep their own times", () => {
    expect(read(zoom).turns[0].cues).toEqual([{ offset: "The map is huge. ".length, start: 4.25 }]);
  });

  test("what is not speech is reported with its line", () => {
    expect(read(text).leftOut.map(({ line }) => line)).toEqual([1, 2, 8, 9]);
    expect(read(`${zoom}\nTranscribed by a robot\n`).leftOut).toEqual([{ line: 15, text: "Transcribed by a robot" }]);
  });

  test.each([
    ["UTF-8 with a mark", (file) => Buffer.from(`\ufeff${file}`)],
    ["UTF-16", (file) => Buffer.from(`\ufeff${file}`, "utf16le")],
    ["Windows-1252", (file) => Buffer.from(file, "latin1")],
  ])("%s", (_, encode) => {
    const box = sandbox();
    expect(box.json(["import", box.write("my café call.docx", encode(zoom))]).turns).toEqual(read(zoom).turns);
  });
});

describe("captions", () => {
  const vtt = (...cues) =>
    `WEBVTT\n\n${cues.map((cue, index) => `00:0${index}:01.000 --> 00:0${index}:03.000\n${cue}\n`).join("\n")}`;

  test("a colon in speech makes no speaker", () => {
    expect(rows(vtt("Dana: Hello.", "One thing: the logo.", "Dana: Yes.")).map((row) => row[1])).toEqual([
      "Dana",
      null,
      "Dana",
    ]);
    expect(rows(vtt("Hello.", "Shipping: that is next.", "Yes.")).map((row) => row[1])).toEqual([null, null, null]);
  });

  test("a long silence starts a new turn", () => expect(rows(vtt("Dana: Hello.", "Dana: Anyone?"))).toHaveLength(2));

  test("speech that looks like a keyword, a tag or a number is kept", () => {
    expect(rows(vtt("NOTE this <down>\n42\n "))).toEqual([[1, null, "NOTE this <down> 42"]]);
  });

  test("unpadded times count milliseconds", () =>
    expect(rows("WEBVTT\n\n0:1:3.90 --> 0:1:4.0\n<v A>Hi</v>\n")[0][0]).toBe(63.09));

  test("a timing that cannot be read is named, not skipped", () => {
    expect(() => read(vtt("A", "B", "C").replace("00:01:01.000", "00:01:xx"))).toThrow("line 6");
  });
});

test("Sayso reads back exactly what it writes", () => {
  const words = fc
    .oneof(
      fc.string(),
      fc.constantFrom("a: b", "[00:00:01] x", "<!-- 1 -->", "# h", "1. x", "\\:", "http://x:1", "a\\"),
    )
    .map((text) => plainText(`${text}w`));
  const turn = fc
    .record({
      start: fc.option(fc.nat(400_000_000).map((ms) => ms / 1000)),
      speaker: fc.option(words),
      text: words,
      more: fc.option(words),
    })
    .map(({ more, ...own }) =>
      more && own.start !== null
        ? { ...own, text: `${own.text} ${more}`, cues: [{ offset: own.text.length + 1, start: own.start + 2 }] }
        : own,
    );
  const recording = fc.constantFrom(null, { url: "https://example.com/a?b=1", offset: -2.5 });
  fc.assert(
    fc.property(
      fc.record({ title: words, recording, turns: fc.array(turn, { minLength: 1 }) }),
      (file) => void expect(read(writeTranscriptFile(file))).toMatchObject(file),
    ),
    { seed: 7, numRuns: 500 },
  );
});

test.each([
  ["https://fathom.video/share/x?timestamp=1", "https://fathom.video/share/x?timestamp=93"],
  ["https://www.youtube.com/watch?v=x", "https://www.youtube.com/watch?v=x&t=93s"],
  [
    "https://us02web.zoom.us/rec/share/x?startTime=1700000000000",
    "https://us02web.zoom.us/rec/share/x?startTime=1700000093000",
  ],
  ["https://us02web.zoom.us/rec/share/x", "https://us02web.zoom.us/rec/share/x"],
  ["file:///calls/a.mp4", "file:///calls/a.mp4#t=93"],
])("%s links to its moment", (url, link) => expect(linkTo({ url, offset: 10 }, 83.7)).toBe(link));
