import type { Kind } from "../change/change.js";

/** The options of all commands, as commander hands them over. */
export interface Options {
  json?: boolean;
  workspace?: string;
  all?: boolean;
  recording?: string;
  offset?: number;
  from?: string;
  transcript?: string;
  meeting?: string;
  title?: string;
  kind?: Kind;
  time?: number;
  speaker?: string;
  quote?: string[];
  addQuote?: string[];
  removeQuote?: string[];
}
