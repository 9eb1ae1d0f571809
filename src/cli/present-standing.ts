import { type Group, GROUPS } from "../change/triage.js";
import type { Resumed } from "../workflow/resume.js";
import { type Page, styled } from "./terminal.js";

const HEADINGS: Record<Group, string> = {
  ready: "Ready",
  decision: "Needs a decision",
  blocked: "Blocked",
  unproven: "Probably done, but unproven",
  proven: "Done and proven",
  notNeeded: "No longer needed",
  later: "Later phase",
};
const MAX_SHOWN = 12;

export function presentStanding(page: Page, { groups, warnings }: Resumed): void {
  const indent = Math.max(...GROUPS.map((group) => groups[group].at(-1)?.id.length ?? 0)) + 5;
  for (const group of GROUPS.filter((name) => groups[name].length > 0)) {
    const all = groups[group];
    page.gap().line(styled(HEADINGS[group], "bold"), styled(` (${all.length})`, "dim"));
    if (all.length > MAX_SHOWN)
      page.hanging("", 2, styled(`${all.length - MAX_SHOWN} earlier: sayso list --all`, "dim"));
    for (const { id, title, why } of all.slice(-MAX_SHOWN))
      page.hanging(styled(`  ${id}`, "cyan"), indent, title, styled(` — ${why}`, "dim"));
  }
  for (const warning of warnings) page.gap().line(styled(`! ${warning}`, "yellow"));
}

export function presentNext(page: Page, { command, why }: Resumed["next"]): void {
  page
    .gap()
    .line(styled(why, "dim"))
    .code(`Next: ${command}`, 0, () => ["bold"]);
}
