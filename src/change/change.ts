import * as z from "zod/mini";

export const KINDS = ["change", "action", "decision"] as const;
export type Kind = (typeof KINDS)[number];

const STATES = ["proposed", "withdrawn", "dropped"] as const;
export type State = (typeof STATES)[number];

const PositionSchema = z.object({ turn: z.int(), offset: z.int() });
const SpanSchema = z.object({ from: PositionSchema, to: PositionSchema });

/** Always the transcript's own words. */
export const QuoteSchema = z.object({
  text: z.string(),
  time: z.nullable(z.string()),
  speaker: z.nullable(z.string()),
  verdict: z.enum(["verified", "needs-context"]),
  reason: z.optional(z.string()),
  span: SpanSchema,
});
export type Quote = z.infer<typeof QuoteSchema>;

export const ChangeSchema = z.object({
  id: z.string(),
  title: z.string(),
  kind: z.enum(KINDS),
  state: z.enum(STATES),
  /** The first states the request. */
  quotes: z.array(QuoteSchema).check(z.minLength(1)),
  /** Numbers and names in the title that nobody said there. */
  unsupported: z.array(z.string()),
  /** Who has the last word on the title and quotes. */
  author: z.enum(["built-in", "proposals", "user"]),
  /** What it quoted when it was proposed. Edits leave this alone, so that extracting again still recognises it. */
  origin: z.array(SpanSchema).check(z.minLength(1)),
  mergedInto: z.optional(z.string()),
});
export type Change = z.infer<typeof ChangeSchema>;

/** A proposal that has passed the verifier. */
export type Draft = Pick<Change, "title" | "kind" | "quotes" | "unsupported"> & { state: "proposed" | "withdrawn" };
