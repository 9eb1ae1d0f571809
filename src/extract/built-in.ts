import type { Kind } from "../change/change.js";
import type { Proposal } from "../change/proposal.js";
import { CUES } from "./cues.js";
import { ACCEPTS, type Scored } from "./exchanges.js";
import type { Extractor, ExtractorInput } from "./extractor.js";
import { type Group, group } from "./grouping.js";
import { linearScorer } from "./linear-scorer.js";
import { heedingPlainWords } from "./plain-speaking.js";
import type { Scorer } from "./scorer.js";
import { type Passage, quoteOf, sentencesOf } from "./sentences.js";
import { titleOfExchange } from "./title.js";
import { stemsOf } from "./topics.js";
import weights from "./weights.json" with { type: "json" };

const MAX_QUOTES = 3;
/** A further quote has to be this likely to belong, or it is clutter. */
const MIN_SUPPORT = 0.22;
const MIN_LEAD_UP = 0.08;
const MAX_PASSAGE_LENGTH = 260;
const SHORT_SENTENCE = 6;
const MAX_MAYBES_A_CHANGE = 2;
const MIN_MAYBES = 30;

const best = (members: readonly Scored[], value: (member: Scored) => number): Scored =>
  members.reduce((a, b) => (value(b) > value(a) ? b : a));

/** A sentence with those beside it that belong to the exchange, or that it cannot be understood without. */
function passageAround(centre: Scored, members: readonly Scored[], sentences: readonly Scored[]): Passage {
  // What leads up to a complaint is usually part of it; what follows a "sure" is usually the next subject.
  const belongs = (other: Scored): boolean =>
    other.index < centre.index
      ? members.includes(other) || (centre.problem > centre.accept && other.problem >= MIN_LEAD_UP)
      : members.includes(other) && other.involved >= MIN_SUPPORT;
  let [first, last] = [centre, centre];
  for (let grown = true; grown;) {
    const terse = sentences.slice(first.index, last.index + 1).flatMap(({ words }) => words).length < SHORT_SENTENCE;
    const [next] = [sentences[first.index - 1], sentences[last.index + 1]]
      .filter(
        (other): other is Scored =>
          other?.turn === centre.turn && ((terse && centre.accept < ACCEPTS) || belongs(other)),
      )
      .filter((other) => Math.max(last.end, other.end) - Math.min(first.start, other.start) <= MAX_PASSAGE_LENGTH)
      .sort((a, b) => b.involved - a.involved);
    grown = next !== undefined;
    if (next) [first, last] = next.index < first.index ? [next, last] : [first, next];
  }
  return { turn: centre.turn, start: first.start, end: last.end };
}

/** The request first, then the best sentence of each other turn in the order spoken, then what was said about it later. */
function quotedSentences({ members, revisions, withdrawal }: Group, sentences: readonly Scored[]): Scored[] {
  const substance = ({ words }: Scored): number => Math.min(1, 0.5 + stemsOf(words).length / 4);
  const clearest = best(
    members,
    (member) => (member.request + member.problem + member.involved * 0.6 - member.accept * 0.5) * substance(member),
  );
  // When the maker offers the fix, it is still the one who complained that asked.
  const offered = /\b(?:i (?:can|could|will)|ill)\b/.test(clearest.words.join(" ")) && clearest.action < 0.5;
  const prompt = sentences
    .slice(Math.max(0, clearest.index - 6), clearest.index)
    .filter(({ floor, problem, accept }) => floor === clearest.floor - 1 && problem > accept);
  const complaints = [...members, ...(members[0]!.floor === clearest.floor ? prompt : [])].filter(
    ({ index, speaker }) => offered && index < clearest.index && speaker !== clearest.speaker,
  );
  const request = complaints.length > 0 ? best(complaints, (member) => member.involved * substance(member)) : clearest;
  const others = [...new Set(members.map(({ turn }) => turn))]
    .filter((turn) => turn !== request.turn)
    .map((turn) =>
      best(
        members.filter((member) => member.turn === turn),
        ({ involved }) => involved,
      ),
    )
    .filter(({ involved }) => involved >= MIN_SUPPORT)
    .sort((a, b) => b.involved - a.involved)
    .slice(0, MAX_QUOTES - 1)
    .sort((a, b) => a.index - b.index);
  const later = [
    ...(revisions.length > 0 ? [best(revisions, ({ revise }) => revise)] : []),
    ...(withdrawal ? [withdrawal] : []),
  ];
  return [request, ...others, ...later];
}

function kindOf({ members }: Group): Kind {
  const weight = members.reduce((sum, { involved }) => sum + involved, 0);
  if (members.reduce((sum, { action, involved }) => sum + Math.min(action, involved), 0) > weight * 0.4)
    return "action";
  return members.some(({ words }) => CUES["settle"]!.test(words.join(" "))) ? "decision" : "change";
}

function propose(found: Group, sentences: readonly Scored[], { turns, verifier }: ExtractorInput): Proposal {
  const passages: Passage[] = [];
  for (const sentence of quotedSentences(found, sentences)) {
    const covered = passages.some(
      ({ turn, start, end }) => turn === sentence.turn && start <= sentence.start && sentence.end <= end,
    );
    if (!covered) passages.push(passageAround(sentence, found.members, sentences));
  }
  const quoted = sentences
    .slice(Math.max(0, found.members[0]!.index - 8), found.members.at(-1)!.index + 5)
    .filter((sentence) =>
      passages.some(({ turn, start, end }) => turn === sentence.turn && start <= sentence.start && sentence.end <= end),
    );
  const first = quoted[0]!;
  const before = sentences
    .slice(Math.max(0, first.index - 6), first.index)
    .filter(({ floor }) => floor >= first.floor - 3);
  return {
    title: titleOfExchange(quoted, before, found.revisions.length > 0),
    kind: kindOf(found),
    withdrawn: found.withdrawal !== undefined,
    quotes: passages.map((passage) => quoteOf(turns, verifier, passage)),
  };
}

/** Scores each sentence, groups the likely ones into exchanges, and titles each from its own words. */
export function sentenceExtractor(scorer: Scorer): Extractor {
  return {
    async extract(input) {
      const plain = sentencesOf(input.turns);
      const { changes, maybe, sentences } = group(plain, await scorer(plain));
      const proposals = (groups: readonly Group[]): Proposal[] =>
        groups.map((found) => propose(found, sentences, input));
      return {
        changes: proposals(changes),
        maybe: proposals(maybe.slice(0, Math.max(MIN_MAYBES, changes.length * MAX_MAYBES_A_CHANGE))),
      };
    },
  };
}

export const builtIn: Extractor = {
  extract: (input) => sentenceExtractor(heedingPlainWords(linearScorer(weights))).extract(input),
};
