import type { Proposal, Proposals } from "../src/change/proposal.js";
import type { Call, Item } from "./calls.js";

export interface Tally {
  items: number;
  proposed: number;
  found: number;
  withMaybes: number;
  withdrawn: number;
  withdrawnOpen: number;
}

/** A proposal finds an item when its first quote, or a second within two turns of it, is on one of the item's lines. Each finds one at most. */
function pair({ turns }: Call, proposals: readonly Proposal[], items: readonly Item[]): Set<Proposal> {
  const linesOf = ({ quotes }: Proposal): number[] => {
    const lines = quotes
      .slice(0, 2)
      .map(({ time, text }) => turns.findIndex((turn) => turn.start === time && turn.text.includes(text)) + 1);
    return lines.filter((line) => Math.abs(line - lines[0]!) <= 2);
  };
  const owners = new Map<Item, Proposal>();
  const place = (proposal: Proposal, seen: Set<Item>): boolean =>
    items.some((item) => {
      if (seen.has(item) || !item.evidence.some(({ line }) => linesOf(proposal).includes(line))) return false;
      seen.add(item);
      if (owners.has(item) && !place(owners.get(item)!, seen)) return false;
      owners.set(item, proposal);
      return true;
    });
  for (const proposal of proposals) place(proposal, new Set());
  return new Set(owners.values());
}

export function tally(call: Call, { changes, maybe }: Proposals): Tally {
  const open = call.items.filter(({ status }) => status !== "withdrawn");
  const withdrawn = call.items.filter(({ status }) => status === "withdrawn");
  const proposed = changes.filter((change) => !change.withdrawn);
  const found = pair(call, proposed, open);
  return {
    items: open.length,
    proposed: proposed.length,
    found: found.size,
    withMaybes: pair(call, [...proposed, ...maybe.slice(0, 10)], open).size,
    withdrawn: withdrawn.length,
    withdrawnOpen: pair(
      call,
      proposed.filter((change) => !found.has(change)),
      withdrawn,
    ).size,
  };
}

export function summarise(tallies: readonly Tally[]): string {
  const sum = (key: keyof Tally): number => tallies.reduce((total, one) => total + one[key], 0);
  const ratio = (part: number, whole: number): string => (part / whole).toFixed(3);
  return (
    `F1 ${ratio(2 * sum("found"), sum("proposed") + sum("items"))}, precision ${ratio(sum("found"), sum("proposed"))}, ` +
    `recall ${ratio(sum("found"), sum("items"))} (${ratio(sum("withMaybes"), sum("items"))} with maybes), ` +
    `withdrawn but listed open ${sum("withdrawnOpen")}/${sum("withdrawn")}; ${tallies.length} calls, ${sum("items")} items`
  );
}
