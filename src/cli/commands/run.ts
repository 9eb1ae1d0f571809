import type { LeftOut } from "../../import/reader.js";
import { openContext } from "../../workflow/context.js";
import { extract, type Extracted, run } from "../../workflow/extract.js";
import { importTranscript } from "../../workflow/import.js";
import type { Options } from "../options.js";
import { describeMeeting, presentList } from "../present-list.js";
import { reportingRejections } from "../present-verdicts.js";
import { count, Page, printWritten, respond, styled } from "../terminal.js";

const NO_LIST = { meeting: null, changes: [], maybe: [] };
const MAX_LEFT_OUT = 5;

function printLeftOut(leftOut: readonly LeftOut[]): void {
  if (leftOut.length === 0) return;
  const page = new Page(process.stderr).line(
    styled(`Left out as not speech, ${count(leftOut.length, "line")}:`, "yellow"),
  );
  for (const { line, text } of leftOut.slice(0, MAX_LEFT_OUT))
    page.hanging("", 2, `line ${line}: ${text.slice(0, 80)}`);
  page.print();
}

function printList(options: Options, result: Extracted): void {
  respond(options, result, (page) => {
    presentList(page, result, true);
    page.gap();
  });
  printWritten(result.files);
}

export function runCommand(source: string, options: Options): Promise<void> {
  return reportingRejections(options, NO_LIST, async () => {
    const result = await run(openContext("cli", options), source, options);
    printList(options, result);
    printLeftOut(result.leftOut);
  });
}

export function extractCommand(meeting: string | undefined, options: Options): Promise<void> {
  return reportingRejections(options, NO_LIST, async () =>
    printList(options, await extract(openContext("cli", options), meeting, options)),
  );
}

export async function importCommand(source: string, options: Options): Promise<void> {
  const result = await importTranscript(openContext("cli", options), source, options);
  const { meeting, format, turns } = result;
  respond(options, result, (page) => {
    const indent = meeting.id.length + 2;
    page.hanging(styled(meeting.id, "cyan", "bold"), indent, styled(meeting.title, "bold"));
    page.hanging(
      "",
      indent,
      styled([format, count(turns.length, "turn"), describeMeeting(meeting)].filter(Boolean).join(" · "), "dim"),
    );
    page.gap().line(`Next: sayso ${meeting.extracted ? "list" : "extract"} ${meeting.id}`);
  });
  printWritten(result.files);
  printLeftOut(result.leftOut);
}
