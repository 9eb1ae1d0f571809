import { setup, transition } from "xstate";
import { SaysoError } from "../error.js";
import type { Change, State } from "./change.js";

export type Step = "edit" | "merge" | "withdraw" | "drop" | "reopen";

const machine = setup({ types: { events: {} as { type: Step } } }).createMachine({
  id: "change",
  initial: "proposed",
  states: {
    proposed: { on: { edit: "proposed", merge: "dropped", withdraw: "withdrawn", drop: "dropped" } },
    withdrawn: { on: { edit: "withdrawn", merge: "dropped", drop: "dropped", reopen: "proposed" } },
    dropped: { on: { reopen: "proposed" } },
  },
});

/** The state that a step leads to. xstate ignores a step that is not allowed, so it is asked first. */
export function stateAfter({ id, state }: Pick<Change, "id" | "state">, step: Step): State {
  const snapshot = machine.resolveState({ value: state });
  if (snapshot.can({ type: step })) return transition(machine, snapshot, { type: step })[0].value;
  const fix = snapshot.can({ type: "reopen" })
    ? `Bring it back first: sayso reopen ${id}`
    : `See where it stands: sayso show ${id}`;
  throw new SaysoError("not-allowed", `${id} is ${state}, so "${step}" does not apply to it.`, fix);
}
