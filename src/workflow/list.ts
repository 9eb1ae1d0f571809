import { type ChangeList, type ChangeView, viewList } from "../change/view.js";
import type { Context } from "./context.js";
import { findMeeting } from "./find.js";

export interface Listing {
  /** Oldest first. */
  lists: ChangeList[];
  /** How many meetings before these were left out. */
  earlier: number;
}

/** The change lists of one meeting, or of the `latest` few, or of all. */
export function listMeetings(
  context: Context,
  { meeting, latest = Infinity }: { meeting?: string | undefined; latest?: number } = {},
): Listing {
  const ids = meeting === undefined ? context.workspace.meetingIds() : [meeting];
  const shown = ids.slice(Math.max(0, ids.length - latest));
  return { lists: shown.map((id) => viewList(findMeeting(context, id))), earlier: ids.length - shown.length };
}

/** The members of a JSON array, without its brackets. */
export function serialiseChanges(changes: readonly ChangeView[]): string {
  return JSON.stringify(changes).slice(1, -1);
}

/** `{"changes": [...]}` for every meeting, put together from the index without parsing it. */
export function listAllAsJson(context: Context): Buffer {
  const { workspace } = context;
  const comma = Buffer.from(",");
  const members = workspace
    .meetingIds()
    .map(
      (id) => workspace.index(id)?.listed ?? Buffer.from(serialiseChanges(viewList(findMeeting(context, id)).changes)),
    )
    .filter((bytes) => bytes.length > 0);
  return Buffer.concat([
    Buffer.from('{"changes":['),
    ...members.flatMap((bytes) => [comma, bytes]).slice(1),
    Buffer.from("]}\n"),
  ]);
}
