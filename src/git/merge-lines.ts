import { diffArrays } from "diff";

interface Edit {
  from: number;
  to: number;
  lines: string[];
}

/** Past this, a file was rewritten, and a person should merge it. */
const MAX_EDITED_LINES = 4000;

function editsOf(base: string[], changed: string[]): Edit[] | undefined {
  const runs = diffArrays(base, changed, { maxEditLength: MAX_EDITED_LINES });
  if (!runs) return undefined;
  const edits: Edit[] = [];
  let at = 0;
  for (const { added, removed, value, count } of runs) {
    if (added || removed) {
      if (edits.at(-1)?.to !== at) edits.push({ from: at, to: at, lines: [] });
      const edit = edits.at(-1)!;
      if (added) edit.lines = edit.lines.concat(value);
      else edit.to += count;
    }
    if (!added) at += count;
  }
  // Line for line, so that an edit of lines 1 and 2 meets one of line 2 only there.
  return edits.flatMap((edit) =>
    edit.lines.length === edit.to - edit.from
      ? edit.lines.map((line, index) => ({ from: edit.from + index, to: edit.from + index + 1, lines: [line] }))
      : [edit],
  );
}

/**
 * A three-way merge that, unlike git's, lets edits of neighbouring lines stand side by side: several changes to one
 * page are the usual case, and the result is tested before anyone consents to it. Undefined when they touch one line.
 */
export function mergeLines(base: string, ours: string, theirs: string): string | undefined {
  const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const original = linesOf(base);
  const [mine, yours] = [editsOf(original, linesOf(ours)), editsOf(original, linesOf(theirs))];
  if (!mine || !yours) return undefined;
  let merged = "";
  let previous: Edit | undefined;
  for (const edit of [...mine, ...yours].sort((a, b) => a.from - b.from || a.to - b.to)) {
    const samePlace = previous?.from === edit.from && previous.to === edit.to;
    if (samePlace && previous!.lines.join("") === edit.lines.join("")) continue;
    if (samePlace || edit.from < (previous?.to ?? 0)) return undefined;
    merged += original.slice(previous?.to ?? 0, edit.from).join("") + edit.lines.join("");
    previous = edit;
  }
  return merged + original.slice(previous?.to ?? 0).join("");
}
