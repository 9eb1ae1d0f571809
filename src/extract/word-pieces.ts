const UNKNOWN = "[UNK]";
const MAX_WORD_LENGTH = 40;

/** One word or mark of a text, as the encoder's ids. */
export interface Word {
  text: string;
  ids: number[];
}

/** BERT's uncased tokeniser: each word becomes the longest pieces that the vocabulary has. */
export class WordPieces {
  readonly #ids: Map<string, number>;

  constructor(vocabulary: string) {
    this.#ids = new Map(vocabulary.split(/\r?\n/).map((piece, id) => [piece, id]));
  }

  id(piece: string): number {
    return this.#ids.get(piece)!;
  }

  split(text: string): Word[] {
    const plain = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'");
    return (plain.match(/[\p{L}\p{N}]+|\S/gu) ?? []).map((word) => ({ text: word, ids: this.#piecesOf(word) }));
  }

  #piecesOf(word: string): number[] {
    if (word.length > MAX_WORD_LENGTH) return [this.id(UNKNOWN)];
    const ids: number[] = [];
    for (let start = 0, end = word.length; start < word.length;) {
      const id = this.#ids.get((start > 0 ? "##" : "") + word.slice(start, end));
      if (id !== undefined) {
        ids.push(id);
        [start, end] = [end, word.length];
      } else if (--end === start) return [this.id(UNKNOWN)];
    }
    return ids;
  }
}
