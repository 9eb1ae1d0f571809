export type Verdict = "verified" | "needs-context" | "rejected";

/** One reason why a quote is not simply verified, and the spoken tokens that a reader must see to understand it. */
export interface Finding {
  verdict: Exclude<Verdict, "verified">;
  /** Built on demand: most findings lose to a worse one. */
  reason: () => string;
  from: number;
  to: number;
}

export const flag = (reason: () => string, from: number, to = from + 1): Finding => ({
  verdict: "needs-context",
  reason,
  from,
  to,
});

export const reject = (reason: () => string, from: number, to = from + 1): Finding => ({
  verdict: "rejected",
  reason,
  from,
  to,
});
