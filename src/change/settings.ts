import * as z from "zod/mini";
import { SaysoError } from "../error.js";
import { InsidePath, Words } from "./plan.js";
import { faultOf } from "./shape.js";

const Positive = z.number().check(z.positive("must be above 0"));
/** Names reach git as arguments, so none may look like an option. */
const GitName = z.string().check(z.regex(/^[^\s~^:?*[\\-][^\s~^:?*[\\]*$/, "must be a name that git accepts"));

export const GoLiveSchema = z.strictObject({
  route: z._default(z.enum(["fast-forward", "pull-request"]), "fast-forward"),
  remote: z._default(GitName, "origin"),
  cmd: z.optional(Words),
  verify: z.optional(Words),
  /** Seconds. */
  timeout: z._default(Positive, 1800),
});
export type GoLiveSettings = z.infer<typeof GoLiveSchema>;

const SettingsSchema = z.strictObject({
  checks: z._default(z.array(z.strictObject({ name: Words, cmd: Words, weight: z._default(Positive, 1) })), []),
  /** The share of the checks' weight that must pass, out of 100. */
  threshold: z._default(z.number().check(z.gte(0, "must be from 0 to 100"), z.lte(100, "must be from 0 to 100")), 100),
  setup: z.optional(Words),
  reset: z.optional(Words),
  teardown: z.optional(Words),
  /** Ignored files, such as .env, that a clean checkout needs. */
  copy: z._default(z.array(InsidePath), []),
  /** Seconds for each command of a test. */
  timeout: z._default(Positive, 600),
  target: z.optional(GitName),
  golive: z.prefault(GoLiveSchema, {}),
  sheet: z.optional(z.strictObject({ paper: z.optional(z.enum(["A4", "Letter"])), font: z.optional(Words) })),
});
export type Settings = z.infer<typeof SettingsSchema>;

/** Every setting that bears on a test. An approval holds only while they stay as they were. */
export type TestSettings = Omit<Settings, "golive" | "sheet">;

export function testSettingsOf({
  checks,
  threshold,
  setup,
  reset,
  teardown,
  copy,
  timeout,
  target,
}: Settings): TestSettings {
  return { checks, threshold, setup, reset, teardown, copy, timeout, target };
}

export function parseSettings(text: string | undefined, path: string): Settings {
  const fail = (fault: string): SaysoError =>
    new SaysoError("bad-config", `${path}: ${fault}.`, "Correct it with: sayso config");
  let input: unknown;
  try {
    input = JSON.parse(text?.trim() || "{}");
  } catch (error) {
    throw fail(`it is not JSON (${(error as SyntaxError).message})`);
  }
  const parsed = SettingsSchema.safeParse(input);
  if (!parsed.success) throw fail(faultOf(parsed.error));
  return parsed.data;
}

/** What installs exactly what each lock file names. */
export const LOCK_FILES: Record<string, string> = {
  "package-lock.json": "npm ci",
  "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
  "yarn.lock": "yarn install --frozen-lockfile",
  "bun.lock": "bun install --frozen-lockfile",
  "uv.lock": "uv sync --frozen",
  "poetry.lock": "poetry install",
  "Pipfile.lock": "pipenv sync",
  "requirements.txt": "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt",
  "Gemfile.lock": "bundle install",
  "composer.lock": "composer install",
  "go.sum": "go mod download",
  "Cargo.lock": "cargo fetch --locked",
};

export function suggestSetup(files: readonly string[]): string | undefined {
  return Object.entries(LOCK_FILES).find(([name]) => files.includes(name))?.[1];
}
