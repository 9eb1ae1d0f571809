import type { ChangeView } from "../change/view.js";
import { SaysoError } from "../error.js";
import type { ConsentRequest } from "./consent.js";
import type { Context } from "./context.js";
import type { Preview } from "./preview.js";

/** The keys that a person can press, each with what it does. */
export type Choices<Key extends string> = Record<Key, string>;

/** How a step talks to a person. It only asks and reports the answer: the step decides what the answer allows. */
export interface Person {
  /** Shows previews and returns the key pressed. `y` approves. */
  approve<Key extends string>(previews: readonly Preview[], others: Choices<Key>): Promise<Key | "y" | undefined>;
  choose<Key extends string>(change: ChangeView, choices: Choices<Key>): Promise<Key | undefined>;
  /** Shows what would ship and returns what was typed. */
  consent(request: ConsentRequest): Promise<string>;
  confirm(question: string): Promise<boolean>;
  /** An empty answer gives the suggestion. */
  ask(question: string, suggestion?: string): Promise<string>;
  /** Returns when they have finished editing a file. */
  edit(path: string): void;
}

export function needsPerson({ absence }: Context, command: string, what: string, result?: object): SaysoError {
  const why = absence ? `, and ${absence}` : "";
  return new SaysoError(
    "needs-person",
    `Only a person can ${what}${why}.`,
    `A person has to run this in their own terminal: ${command}`,
    result,
  );
}

export function requirePerson(context: Context, command: string, what: string): Person {
  if (context.person) return context.person;
  throw needsPerson(context, command, what);
}

export function declined(message: string, command: string): SaysoError {
  return new SaysoError("declined", message, `When you are ready: ${command}`);
}
