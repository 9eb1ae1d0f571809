/** A word's canonical key, and the letters that it was written with. */
export type Part = readonly [key: string, letters: string];

const table = (entries: string): Map<string, string[]> =>
  new Map(
    entries.split(/,\s*/).map((entry) => {
      const [word, ...rest] = entry.split(" ");
      return [word!, rest];
    }),
  );

const RESPELLED = table(`gonna going to, wanna want to, gotta got to, kinda kind of, sorta sort of, lemme let me,
  gimme give me, dunno do not know, outta out of, cannot can not, alright all right, ok okay, an a, cuz because,
  til until, till until, mr mister, vs versus, etc etcetera, % percent, & and, + plus, @ at`);

/** Short forms that can be read in more than one way. The long forms never stand for each other. */
export const STANDS_FOR = table(`'s is has us does, 'd would had did, cause because, cos because, em them,
  $ dollar dollars bucks usd, € euro euros eur, £ pound pounds quid gbp, ¥ yen yuan, ₹ rupee rupees, ° degree degrees,
  - minus negative, # number hash hashtag, = equals, × times by, x times by, px pixel pixels, kg kilo kilos kilogram kilograms,
  km kilometre kilometres kilometer kilometers, cm centimetre centimetres centimeter centimeters,
  mm millimetre millimetres millimeter millimeters, ms millisecond milliseconds, kb kilobyte kilobytes,
  mb megabyte megabytes, gb gigabyte gigabytes, tb terabyte terabytes, dr doctor, sec second seconds, secs seconds,
  min minute minutes, mins minutes, hr hour hours, hrs hours`);

const ENDINGS = new Map(Object.entries({ s: "'s", d: "'d", re: "are", m: "am", ll: "will", ve: "have" }));
const BEFORE_NOT = new Map(Object.entries({ ca: "can", wo: "will", sha: "shall" }));

// Recognisers that drop punctuation drop these apostrophes too.
const BARE_NOT = /^(do|does|did|is|are|was|were|has|have|had|would|should|could|must|need|ca|wo|ai)nt$/;
const BARE_ENDING =
  /^(i(?=m|ve)|you|they|we(?=ve)|that|there|what|it(?=ll|d)|s?he(?=s)|would|should|could)(m|ve|re|ll|s|d)$/;

const BARE = new RegExp(`${BARE_NOT.source}|${BARE_ENDING.source}`);

/** Splits a folded word into the words that it contracts: "won't" is "will" and "not". */
export function expand(word: string): Part[] {
  const respelled = RESPELLED.get(word);
  if (respelled) return respelled.map((key) => [key, word === "an" ? word : key]);
  const marked = BARE.test(word) ? word.replace(BARE_NOT, "$1n't").replace(BARE_ENDING, "$1'$2") : word;
  const cut = marked.lastIndexOf("'");
  if (cut < 0) return [[word, word]];
  const [head, ending] = [marked.slice(0, cut), marked.slice(cut + 1)];
  if (ending === "t" && head.endsWith("n")) {
    const verb = head.slice(0, -1).replaceAll("'", "");
    const not: Part = ["not", "nt"];
    return verb ? [[BEFORE_NOT.get(verb) ?? verb, verb], not] : [not];
  }
  const [first, ...middle] = head.split("'");
  // French elides its negation: n'est.
  const opening: Part = [first === "n" ? "ne" : first!, first!];
  return [opening, ...[...middle, ending].map((part): Part => [ENDINGS.get(part) ?? part, part])];
}
