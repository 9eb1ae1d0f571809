import type { Plan } from "../change/plan.js";
import { isRefuted, type Run } from "../change/run.js";
import type { ConsentRequest } from "../workflow/consent.js";
import type { Preview } from "../workflow/preview.js";
import { presentChange } from "./present-list.js";
import { count, type Page, type Part, type Style, styled } from "./terminal.js";

const INDENT = 13;

const field = (page: Page, label: string, ...parts: Part[]): Page =>
  page.hanging(styled(label, "dim"), INDENT, ...parts);

function diffStyle(line: string): Style[] {
  if (/^(?:\+\+\+|---) /.test(line)) return ["bold"];
  return line.startsWith("+") ? ["green"] : line.startsWith("-") ? ["red"] : line.startsWith("@@") ? ["dim"] : [];
}

/** The `diff` and `index` lines say nothing that the two after them do not. */
function presentDiff(page: Page, diff: string): void {
  page.code(diff.replace(/^diff --git .*\n(?:index .*\n)?(?=--- )/gm, ""), 2, diffStyle);
}

export function presentPlan(page: Page, { understanding, recommendation, preview, claims }: Plan): void {
  field(page, "Understood", understanding);
  field(page, "Recommended", recommendation);
  if (preview) field(field(page, "Before", preview.before), "After", preview.after);
  claims.forEach(({ claim, look }, index) =>
    field(page, index === 0 ? "Claims" : "", claim, styled(look ? " (judged by eye)" : "", "dim")),
  );
}

/** `brief`: for a renewal, show only what differs from the last approval. */
export function presentPreview(
  page: Page,
  { change, plan, diff, target, commands, copy, notes, difference }: Preview,
  brief = false,
): void {
  presentChange(page, change, undefined, brief && difference ? 1 : Infinity);
  if (difference)
    page.gap().line(styled("Since it was last approved", "bold")).code(difference.join("\n"), 2, diffStyle);
  if (!(brief && difference)) {
    presentPlan(page.gap(), plan);
    if (diff) presentDiff(page.gap(), diff);
    for (const [path, content] of Object.entries(plan.files ?? {}))
      page
        .gap()
        .line(styled(`Check file ${path}`, "dim"))
        .code(content, 2);
  }
  const making = plan.outside
    ? "checking this work, which is outside git"
    : `making it ${plan.patch ? "from this patch" : "by hand"} on its own branch, for ${target}, and testing it`;
  page
    .gap()
    .line(
      styled("Approval covers ", "bold"),
      `${making}${commands.length > 0 ? ", with these commands:" : ". No command will run."}`,
    );
  for (const { role, cmd } of commands) page.code(`${role.padEnd(INDENT - 2)}${cmd}`, 2);
  if (copy.length > 0)
    field(page, "  copies", `${copy.join(", ")} into the test checkouts; the values are redacted from output`);
  for (const note of notes) page.line(styled(`! ${note}`, "yellow"));
}

const CLAIM_NOTES: Record<string, string> = {
  proven: "failed before, passes now",
  attested: "seen by a person, not proven",
  unjudged: "nobody has looked yet",
  pending: "fails, as it should before the work",
};

export function presentRun(page: Page, run: Run & { path: string }): void {
  const several = new Set(run.claims.map(({ change }) => change)).size > 1;
  const row = (outcome: string, colour: Style, what: string, note: string | undefined): Page =>
    page.hanging(styled(outcome, colour), 15, what, styled(note ? ` (${note})` : "", "dim"));
  if (run.fault) row("no result", "red", run.fault, undefined);
  for (const result of run.claims) {
    const { change, claim, outcome, why } = result;
    row(
      outcome,
      outcome === "proven" ? "green" : isRefuted(result) && outcome !== "pending" ? "red" : "yellow",
      several ? `${change}: ${claim}` : claim,
      why ?? CLAIM_NOTES[outcome],
    );
  }
  for (const { name, outcome, waived, why } of run.checks)
    row(
      waived ? "waived" : outcome,
      outcome === "passed" ? "green" : outcome === "failed" ? "red" : "yellow",
      `check: ${name}`,
      why,
    );
  if (run.commits && run.checks.length === 0 && !run.fault && !run.claims.some(isRefuted))
    row("not tested", "yellow", "the rest of the project", "it has no checks; see sayso config");
  page.code(`${"evidence".padEnd(15)}${run.path}`, 0, () => ["dim"]);
}

export function presentConsent(
  page: Page,
  { kind, changes, target, candidate, diff, run, settings: all, again, alongside }: ConsentRequest,
): void {
  const settings = all.golive;
  page
    .line(
      styled(
        `${again ? "Deploy again" : kind === "revert" ? "Revert" : "Go live with"} ${count(changes.length, "change")} on ${target}`,
        "bold",
      ),
    )
    .gap();
  for (const { id, title } of changes) page.hanging(styled(id, "cyan"), INDENT, title);
  if (alongside.length > 0)
    page
      .gap()
      .line(
        styled(
          `! ${alongside.join(", ")} is on ${target} but not known to be deployed, and goes out with this.`,
          "yellow",
        ),
      );
  if (again) page.gap().line(styled(`! Last time: ${again}.`, "yellow"));
  presentDiff(page.gap(), diff);
  if (run) presentRun(page.gap(), run);
  const route =
    settings.route === "pull-request"
      ? `is pushed to ${settings.remote} as a pull request for ${target}`
      : `becomes ${target}, by fast-forward`;
  field(page.gap(), "Ships", `commit ${candidate.slice(0, 8)} ${again ? "is deployed" : route}`);
  for (const [label, cmd] of [
    ["Setup", (settings.cmd ?? settings.verify) && all.setup],
    ["Deploy", settings.cmd],
    ["Verify", settings.verify],
  ] as const) {
    if (cmd) page.code(label.padEnd(INDENT) + cmd, 0);
  }
  if (settings.cmd && all.copy.length > 0) field(page, "With", all.copy.join(", "));
  if (!settings.verify) field(page, "Verify", "no command, so the deployment will be unchecked");
}
