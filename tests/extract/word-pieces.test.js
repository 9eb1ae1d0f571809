import { expect, test } from "vitest";
import { WordPieces } from "../../src/extract/word-pieces.ts";

const VOCABULARY = ["[UNK]", "cafe", "log", "##out", "##o", "it", "'", "s", "!"];
const pieces = new WordPieces(VOCABULARY.join("\n"));
const split = (text) => pieces.split(text).flatMap(({ ids }) => ids.map((id) => VOCABULARY[id]));

test.each([
  ["takes the longest piece first", "Logout", ["log", "##out"]],
  ["drops accents and parts marks from words", "It’s Café!", ["it", "'", "s", "cafe", "!"]],
  ["gives up on a whole word that it cannot finish", "logx it", ["[UNK]", "it"]],
])("%s", (_, text, expected) => expect(split(text)).toEqual(expected));
