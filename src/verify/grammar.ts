/** The little English grammar that finding a clause needs, as bits on a word. */
export const Grammar = {
  /** Opens a clause wherever it stands. */
  subject: 1,
  /** A subject only before a verb: "it is", but "fix it". */
  pronoun: 2,
  auxiliary: 4,
  /** Carries a negation on into the next clause: "I don't think we...". */
  embedder: 8,
  /** Cannot end a clause. */
  linker: 16,
  coordinator: 32,
  relative: 64,
  /** Common verbs of a clause that has no auxiliary. */
  verb: 128,
  determiner: 256,
  /** Often the first word of a spoken sentence. */
  opener: 512,
  /** Starts a filler in some places, and has a meaning in others. */
  aside: 1024,
} as const;

const WORDS: Record<keyof typeof Grammar, string> = {
  subject: "i we they he she",
  pronoun: "it that this there you",
  auxiliary:
    "is are am was were ought do does did have has had will would shall should can could may might must need 's 'd ai",
  embedder: `think thinking thought believe sure certain convinced say saying said says mean means meant suggest suggesting suggested
    expect feel guess reckon promise promised guarantee claim agree agreed decided true way chance like that suppose imagine see want`,
  linker: "to the a an of for with on in at from by any our your my their ever even really want wants going or",
  coordinator: "and so or then",
  relative: "that which who where when while as since if unless until and so or",
  verb: "want wants know knows get gets got go goes look looks seems says said make makes just also really probably actually",
  determiner: "the our my your their",
  opener: "okay oh ah yeah yes yep so well now what why how where who thanks please",
  aside: "like you i sort kind well right okay so now look see anyhow",
};

const bits = new Map<string, number>();
for (const [name, words] of Object.entries(WORDS)) {
  for (const word of words.split(/\s+/)) bits.set(word, (bits.get(word) ?? 0) | Grammar[name as keyof typeof Grammar]);
}

export function grammarOf(key: string): number {
  return bits.get(key) ?? 0;
}
