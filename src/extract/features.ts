import { CUES } from "./cues.js";
import type { Sentence } from "./sentences.js";
import { stemsOf } from "./topics.js";

const FAMILIES = Object.entries(CUES);
/** In an excerpt this short, the start is no small talk and the end no recap. */
const SHORT_MEETING = 120;
const STAGES = [0.06, 0.5, 0.8, 0.88, 0.97];
const MAKER_CUES = new Set(["promise", "offer", "noted", "demo", "concede", "easy"]);
const CLIENT_CUES = new Set(["want", "ask", "chore", "praise", "too", "why"]);
/** In sentences: a word last heard longer ago than this brings back an earlier subject. */
const RECENT = 12;

function cuesOf({ words }: Sentence): string[] {
  const plain = words.join(" ");
  return FAMILIES.filter(([, pattern]) => pattern.test(plain)).map(([name]) => name);
}

/** From -1 for a speaker who only asks to 1 for one who only builds, by how each talks over the whole meeting. */
function sidesOf(sentences: readonly Sentence[], cues: readonly string[][]): Map<string | null, number> {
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
      speaker === null ? 0 : (maker - client) / (maker + client),
    ]),
  );
}

/** What the model is told of each sentence beside its words: its cues, and what only the whole meeting shows. */
export function featuresOf(sentences: readonly Sentence[]): number[][] {
  const cues = sentences.map(cuesOf);
  const sides = sidesOf(sentences, cues);
  const holders: (string | null)[] = [];
  const lastHeard = new Map<string, number>();

  return sentences.map(({ floor, words, speaker, text }, index) => {
    holders[floor] = speaker;
    const stems = [...new Set(stemsOf(words))];
    const ages = stems.map((stem) => index - (lastHeard.get(stem) ?? -Infinity));
    for (const stem of stems) lastHeard.set(stem, index);
    const heard = (from: number, to: number): number =>
      Math.min(3, ages.filter((age) => age > from && age <= to).length) / 3;
    const stage = sentences.length < SHORT_MEETING ? 0.25 : index / sentences.length;
    return [
      ...FAMILIES.map(([name]) => cues[index]!.includes(name)),
      ...STAGES.map((edge) => stage >= edge),
      text.endsWith("?"),
      sentences[index - 1]?.floor !== floor,
      sentences[index + 1]?.floor !== floor,
      holders[floor - 2] === speaker,
      sides.get(speaker)! * 2,
      Math.log(words.length) / 2,
      heard(0, RECENT),
      heard(RECENT, sentences.length),
      heard(sentences.length, Infinity),
    ].map(Number);
  });
}
