import type { Recording } from "../transcript/recording.js";
import type { Turn } from "../transcript/turn.js";

/** A file as every reader gets it: decoded, with one kind of line end. */
export interface Document {
  /** How messages name it. */
  name: string;
  lines: readonly string[];
}

/** Text that a reader did not take as speech, and that is no fixed part of the layout. */
export interface LeftOut {
  line: number;
  text: string;
}

export interface Reading {
  /** The name that a user knows the format by. */
  format: string;
  turns: Turn[];
  leftOut: LeftOut[];
  title?: string;
  recording?: Recording | null;
}

/** Reads one family of layouts. It returns undefined for a document of another, and throws for a broken one of its own. */
export type Reader = (document: Document) => Reading | undefined;
