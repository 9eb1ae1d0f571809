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
      for (const { word } of tokens) {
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
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#starts[middle]! <= position) low = middle;
      else high = middle - 1;
    }
    return { stream: this.#streams[low]!, index: position - this.#starts[low]! };
  }

  /** Indexes into the quote of its distinct words that were said at all, rarest first. */
  rarest(quote: readonly Token[], usable: (token: Token) => boolean): number[] {
    const seen = new Set<Word>();
    const found: { index: number; count: number }[] = [];
    quote.forEach((token, index) => {
      const count = this.positionsOf(token.word).length;
      if (count > 0 && usable(token) && !seen.has(token.word)) found.push({ index, count });
      seen.add(token.word);
    });
    return found.sort((a, b) => a.count - b.count).map(({ index }) => index);
  }

  /** Where a quote can start: a little before each use of its rarest words. `slack` allows for words that it leaves out. */
  regionsFor(quote: readonly Token[], slack: number, fits: (stream: Stream) => boolean): Region[] {
    const plain = ({ word, bracketed }: Token): boolean => !bracketed && !word.numeral && !word.standsFor && word.key.length > 3;
    const anchors = this.rarest(quote, plain).slice(0, ANCHORS);
    if (anchors.length < 2) return this.#streams.filter(fits).map((stream) => ({ stream, from: 0, to: stream.tokens.length }));
    const reach = Math.max(...anchors) * 2 + slack;
    const regions: Region[] = [];
    for (const position of Uint32Array.from(anchors.flatMap((anchor) => this.positionsOf(quote[anchor]!.word))).sort()) {
      const { stream, index } = this.locate(position);
      const last = regions.at(-1);
      if (last?.stream === stream && last.to >= index - reach) last.to = index + 1;
      else if (fits(stream)) regions.push({ stream, from: Math.max(0, index - reach), to: index + 1 });
    }
    return regions;
  }
}
