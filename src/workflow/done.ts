import { can, notAllowed } from "../change/machine.js";
import { isRefuted } from "../change/run.js";
import { SaysoError } from "../error.js";
import { agentVariable } from "../process/environment.js";
import { requireApproved } from "./approval.js";
import { type Context, witness } from "./context.js";
import { testOutside } from "./outside.js";
import { needsPerson } from "./person.js";
import { attestDeployment } from "./release.js";
import { changeOf, type Stepped, updateChange, viewOf } from "./step.js";
import { testFailed } from "./test.js";

/** Closes what is not a change in git. It is proven if its claims failed after approval and pass now; otherwise it is a person's word. */
export async function done(
  context: Context,
  id: string,
  { note }: { note?: string | undefined } = {},
): Promise<Stepped> {
  let change = changeOf(context, id);
  if (change.state === "closed") return { change: viewOf(context, id) };
  if (change.release) return attestDeployment(context, change);
  if (!can(change, { type: "close" })) throw notAllowed(change, "done");
  if (change.work)
    throw new SaysoError(
      "not-allowed",
      `${change.id} is being made in git, so it ends by going live.`,
      `Go on with it, or strike it: sayso drop ${change.id}`,
    );

  const checked = change.plan?.outside && change.plan.claims.length > 0 && change.state === "approved";
  if (checked) [change] = (await requireApproved(context, [id], "done")) as [typeof change];
  const run = checked ? await testOutside(context, change, "after") : undefined;
  if (run?.claims.some(isRefuted))
    throw testFailed(context, run, change.id, "Finish the work, then run this again.", { change: viewOf(context, id) });
  const proven = run?.claims.every(({ outcome }) => outcome === "proven") ?? false;
  if (!proven && agentVariable())
    throw needsPerson(context, `sayso done ${change.id}`, "say that something is done without proof");

  return updateChange(context, id, ({ change: held, take }) => {
    if (held.life?.approval !== change.life?.approval) throw notAllowed(held, "done");
    take({ type: "close" }, run?.id);
    Object.assign(held, { closed: { ...witness(context), how: proven ? "proven" : "attested", note }, run });
  });
}
