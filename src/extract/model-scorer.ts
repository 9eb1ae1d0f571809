import { readFileSync } from "node:fs";
import { encode, rowsOf } from "./encoder.js";
import { featuresOf } from "./features.js";
import { loadNetwork, type Matrix, type Network } from "./onnx.js";
import { type Move, MOVES, probability, type Scorer, type Scores } from "./scorer.js";
import { WordPieces } from "./word-pieces.js";

/** The reader takes this many sentences at a time, with a margin on each side, so a long meeting needs no more memory. */
const BLOCK = 128;
const MARGIN = 32;

interface Model {
  pieces: WordPieces;
  encoder: Network<"vectors" | "salience">;
  reader: Network<"moves" | "links">;
}

async function load(folder: URL): Promise<Model> {
  return {
    pieces: new WordPieces(readFileSync(new URL("vocabulary.txt", folder), "utf8")),
    encoder: await loadNetwork(new URL("encoder.onnx", folder)),
    reader: await loadNetwork(new URL("reader.onnx", folder)),
  };
}

function matrixOf(rows: readonly ArrayLike<number>[]): Matrix {
  const values = new Float32Array(rows.length * rows[0]!.length);
  rows.forEach((row, index) => values.set(row, index * row.length));
  return { values, rows: rows.length };
}

/** The trained model in a folder, which `npm run train` makes. It is loaded on first use. */
export function modelScorer(folder: URL): Scorer {
  let model: Promise<Model> | undefined;
  return async (sentences) => {
    const { pieces, encoder, reader } = await (model ??= load(folder));
    const encoded = await encode(sentences, pieces, encoder);
    const features = featuresOf(sentences);
    const scores: Scores[] = [];
    for (let start = 0; start < sentences.length; start += BLOCK) {
      const [from, to] = [Math.max(0, start - MARGIN), Math.min(sentences.length, start + BLOCK + MARGIN)];
      const output = await reader({
        vectors: matrixOf(encoded.slice(from, to).map(({ vector }) => vector)),
        features: matrixOf(features.slice(from, to)),
      });
      const moves = rowsOf(output.moves.map(probability), to - from);
      const links = rowsOf(output.links.map(probability), to - from);
      encoded.slice(start, start + BLOCK).forEach(({ salience }, offset) => {
        const row = start - from + offset;
        const named = Object.fromEntries(MOVES.map((move, column) => [move, moves[row]![column]]));
        scores.push({ ...(named as Record<Move, number>), links: links[row]!, salience });
      });
    }
    return scores;
  };
}
