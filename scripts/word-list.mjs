const TIERS = [10, 20, 35, 40, 50, 55, 60, 70];

/** Each turns a British spelling towards the American one. */
const RULES = [
  [/our/g, "or"],
  [/([iy])s(?=e|ing|ation|able)/g, "$1z"],
  [/([tbg])re(s?)$/, "$1er$2"],
  [/([tb])r(ed|ing)$/, "$1er$2"],
  [/ogue?(?=s?$|ed$|ing$)/, "og"],
  [/ll(?=ed|ing|er|or|ous|ation)/, "l"],
  [/l(?=s?$|ment|ful)/, "ll"],
  [/enc(?=es?$|ed$|ing$)/, "ens"],
  [/[ao]e(?=[a-z]{2})/, "e"],
  [/mme(?=s?$)/, "m"],
  [/grey/, "gray"],
  [/ould/, "old"],
  [/gement/, "gment"],
  [/^scep/, "skep"],
];

/** Pairs that no rule makes, or that the source lists as common to both. */
const PAIRS = {
  cheque: "check",
  cheques: "checks",
  aluminium: "aluminum",
  jewellery: "jewelry",
  practise: "practice",
  practised: "practiced",
  practising: "practicing",
  cosy: "cozy",
  artefact: "artifact",
  artefacts: "artifacts",
  ageing: "aging",
  dialogue: "dialog",
  dialogues: "dialogs",
  analogue: "analog",
  catalogue: "catalog",
  catalogues: "catalogs",
  grey: "gray",
  greyed: "grayed",
  programme: "program",
  programmes: "programs",
  judgement: "judgment",
  learnt: "learned",
  spelt: "spelled",
  tyre: "tire",
  tyres: "tires",
};

/** One sorted line for each English word: the word or, for a British spelling, the word and its American twin. */
export function wordList(read) {
  const wordsOf = (dialect) =>
    new Set(
      TIERS.flatMap((tier) => read(`${dialect}-words-${tier}`))
        .map((word) => word.toLowerCase())
        .filter((word) => /^[a-z]+$/.test(word)),
    );
  const [common, american, british] = ["english", "american", "british"].map(wordsOf);
  const twinOf = (word) => {
    const singly = RULES.map(([pattern, replacement]) => word.replace(pattern, replacement));
    const twice = singly.flatMap((once) => RULES.map(([pattern, replacement]) => once.replace(pattern, replacement)));
    // Only where the source knows the other form as American: "filled" must never become "filed".
    return [...singly, ...twice].find((twin) => twin !== word && american.has(twin));
  };
  const lines = [...new Set([...common, ...american, ...british, ...Object.entries(PAIRS).flat()])].map((word) => {
    const twin = Object.hasOwn(PAIRS, word) ? PAIRS[word] : british.has(word) && twinOf(word);
    return twin ? `${word} ${twin}` : word;
  });
  return `${lines.sort((a, b) => (a < b ? -1 : 1)).join("\n")}\n`;
}
