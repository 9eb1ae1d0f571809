import type { Region } from "./align.js";
import type { Word } from "./lexicon.js";
import type { Stream } from "./speech.js";
import type { Token } from "./token.js";

/** A quoted word can be spelled another way in the transcript, so one anchor is not enough. */
const ANCHORS = 3;

/** Where each word was said. Positions count through all the streams, one after another. */
export class WordIndex {
  readonly #streams: readonly Stream[];
  readonly #starts: number[] = [];
  readonly #positions = new Map<Word, number[]>();

  constructor(streams: readonly Stream[]) {
    this.#streams = streams;
    let position = 0;
    for (const { tokens } of streams) {
      this.#starts.push(position);
      for (let index = 0; index < tokens.length; index++) {
        const { word } = tokens[index]!;
        const positions = this.#positions.get(word);
        if (positions) positions.push(position++);
        else this.#positions.set(word, [position++]);
      }
    }
  }

  positionsOf(word: Word): readonly number[] {
    return this.#positions.get(word) ?? [];
  }

  locate(position: number): { stream: Stream; index: number } {
    let low = 0;
    let high = this.#starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#starts[middle]! <= position) low = middle;
      else high = middle - 1;
    }
    return { stream: this.#streams[low]!, index: position - this.#starts[low]! };
  }

  /** Indexes into the quote of its distinct words that were said at all, rarest first. */
  rarest(quote: readonly Token[], most: number, usable: (token: Token) => boolean): number[] {
    // A typed array sorts without calling back, so count and index share one number.
    const ranks = new Float64Array(quote.length);
    let found = 0;
    for (let index = 0; index < quote.length; index++) {
      const count = this.#positions.get(quote[index]!.word)?.length;
      if (count && usable(quote[index]!)) ranks[found++] = count * quote.length + index;
    }
    const anchors: number[] = [];
    ranks.subarray(0, found).sort();
    for (let rank = 0; rank < found && anchors.length < most; rank++) {
      const index = ranks[rank]! % quote.length;
      if (!anchors.some((other) => quote[other]!.word === quote[index]!.word)) anchors.push(index);
    }
    return anchors;
  }

  /** Where a quote can start: a little before each use of its rarest words. `slack` allows for words that it leaves out. */
  regionsFor(quote: readonly Token[], slack: number, fits: (stream: Stream) => boolean): Region[] {
    const plain = ({ word, bracketed }: Token): boolean =>
      !bracketed && !word.numeral && !word.standsFor && word.key.length > 3;
    const anchors = this.rarest(quote, ANCHORS, plain);
    if (anchors.length < 2)
      return this.#streams.filter(fits).map((stream) => ({ stream, from: 0, to: stream.tokens.length }));
    const reach = Math.max(...anchors) * 2 + slack;
    const regions: Region[] = [];
    for (const position of Uint32Array.from(
      anchors.flatMap((anchor) => this.positionsOf(quote[anchor]!.word)),
    ).sort()) {
      const { stream, index } = this.locate(position);
      const last = regions.at(-1);
      if (last?.stream === stream && last.to >= index - reach) last.to = index + 1;
      else if (fits(stream)) regions.push({ stream, from: Math.max(0, index - reach), to: index + 1 });
    }
    return regions;
  }
}
