import { CUES } from "./cues.js";
import type { Sentence } from "./sentences.js";

const FAMILIES = Object.entries(CUES);
/** A long contribution is read only this far from the sentence in hand. */
const MAX_NEIGHBOURS = 4;
/** In an excerpt this short, the start is no small talk and the end no recap. */
const SHORT_MEETING = 120;
const MAKER_CUES = new Set(["promise", "offer", "noted", "demo", "concede", "easy"]);
const CLIENT_CUES = new Set(["want", "ask", "chore", "praise", "too", "why"]);

const bucket = (value: number, edges: readonly number[]): number => edges.filter((edge) => value >= edge).length;

function cuesOf({ words, text }: Sentence): string[] {
  const plain = words.join(" ");
  const cues = FAMILIES.filter(([, pattern]) => pattern.test(plain)).map(([name]) => name);
  return text.endsWith("?") ? [...cues, "question"] : cues;
}

/** Who builds and who asks, from how each speaker talks over the whole meeting. */
function sidesOf(sentences: readonly Sentence[], cues: readonly string[][]): Map<string | null, string> {
  const tallies = new Map<string | null, { maker: number; client: number }>();
  sentences.forEach(({ speaker }, index) => {
    const tally = tallies.get(speaker) ?? { maker: 2, client: 2 };
    tally.maker += cues[index]!.filter((cue) => MAKER_CUES.has(cue)).length;
    tally.client += cues[index]!.filter((cue) => CLIENT_CUES.has(cue)).length;
    tallies.set(speaker, tally);
  });
  return new Map(
    [...tallies].map(([speaker, { maker, client }]) => [
      speaker,
      speaker === null ? "either" : maker > client * 1.3 ? "maker" : "client",
    ]),
  );
}

function wordFeatures(words: readonly string[]): string[] {
  return words.flatMap((word, index) => [`w:${word}`, `w:${words[index - 1] ?? "^"} ${word}`]);
}

/** What the linear scorer sees of each sentence: its own words and cues, and those of the exchange around it. */
export function* featuresOf(sentences: readonly Sentence[]): Generator<string[]> {
  const cues = sentences.map(cuesOf);
  const sides = sidesOf(sentences, cues);
  const floors: number[][] = [];
  sentences.forEach(({ floor }, index) => (floors[floor] ??= []).push(index));
  const tagged = (tag: string, indexes: readonly number[]): string[] =>
    indexes.flatMap((index) => cues[index]!.map((cue) => `${tag}:${cue}`));

  for (const [index, { floor, words, speaker }] of sentences.entries()) {
    const own = floors[floor]!;
    const place = index - own[0]!;
    const fromEnd = own.length - 1 - place;
    const side = sides.get(speaker)!;
    const reply = fromEnd < MAX_NEIGHBOURS ? (floors[floor + 1] ?? []).slice(0, MAX_NEIGHBOURS) : [];
    const prompt = place < MAX_NEIGHBOURS ? (floors[floor - 1] ?? []).slice(-MAX_NEIGHBOURS) : [];
    const sideOf = (indexes: readonly number[]): string =>
      indexes.length > 0 ? sides.get(sentences[indexes[0]!]!.speaker)! : "none";
    const echoes = (indexes: readonly number[]): number =>
      bucket(
        new Set(words.filter((word) => word.length > 4 && indexes.some((at) => sentences[at]!.words.includes(word))))
          .size,
        [1, 2],
      );
    const features = [
      "bias",
      `length:${bucket(words.length, [2, 4, 7, 12, 20, 30])}`,
      `floor length:${side} ${bucket(own.length, [2, 4, 7, 12])}`,
      `place:${Math.min(place, 2)} ${Math.min(fromEnd, 2)}`,
      `stage:${bucket(sentences.length < SHORT_MEETING ? 0.25 : index / sentences.length, [0.06, 0.5, 0.8, 0.88, 0.97])}`,
      `sides:${sideOf(prompt)} ${side} ${sideOf(reply)}`,
      `echoed:${side} ${echoes(reply)}`,
      `echoes:${side} ${echoes(prompt)}`,
      ...tagged("own", [index]),
      ...tagged(side, [index]),
      ...tagged("before", own.slice(Math.max(0, place - 2), place)),
      ...tagged("after", own.slice(place + 1, place + 3)),
      ...tagged(`reply by ${sideOf(reply)}`, reply),
      ...tagged(`prompt by ${sideOf(prompt)}`, prompt),
      ...tagged(
        "later",
        [2, 3].flatMap((step) => (floors[floor + step] ?? []).slice(0, MAX_NEIGHBOURS)),
      ),
      ...tagged("earlier", (floors[floor - 2] ?? []).slice(-MAX_NEIGHBOURS)),
      ...(reply.length > 0 ? sentences[reply[0]!]!.words.slice(0, 3).map((word) => `reply:${word}`) : []),
      ...wordFeatures(words),
    ];
    yield [...new Set(features)];
  }
}
