import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { parseClock } from "../transcript/time.js";
import { declareLife } from "./declare-life.js";
import { collect, type Options } from "./options.js";

function seconds(text: string): number {
  const size = text.replace(/^[-+]/, "");
  const value = /^\d+(?:\.\d+)?$/.test(size) ? Number(size) : parseClock(size);
  if (value === undefined) throw new InvalidArgumentError("Give seconds, or a time such as 01:30.");
  return text.startsWith("-") ? -value : value;
}

const kindOption = (): Option => new Option("--kind <kind>", "what it is").choices(["change", "action", "decision"]);

const withRecording = (command: Command): Command =>
  command
    .option("--recording <url>", "the recording's link, to make every time clickable")
    .option("--offset <time>", "add this to a transcript time to reach it in the recording", seconds);

const withProposals = (command: Command): Command =>
  command.option("--from <proposals>", "take the changes from a JSON file, not the built-in extractor");

const SOURCE = "a WebVTT, SRT or text file, or - for standard input";

/** Declares the commands. Each loads its code only when it runs, so that none pays for another. */
export function createProgram(json: boolean): Command {
  const program = new Command("sayso")
    .description("Lists the changes that a call asked for, with verified quotes, and takes each live on your say-so.")
    .version(manifest.version)
    .option("--json", "print one JSON document")
    .option("--workspace <dir>", "use this workspace instead of the project's own")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: () => {},
      ...(json && { writeOut: (text: string) => process.stdout.write(`${JSON.stringify({ text })}\n`) }),
    })
    .helpCommand(false)
    .exitOverride();
  const all = (own: Options): Options => ({ ...program.opts(), ...own });

  program.commandsGroup("Start here:");
  withProposals(
    withRecording(program.command("run").description("import a transcript and list the changes that it asks for")),
  )
    .argument("<source>", SOURCE)
    .action(async (source: string, own: Options) => (await import("./commands/run.js")).runCommand(source, all(own)));
  program
    .command("next")
    .description("walk through what is open: approve, make, test, go live")
    .action(async (own: Options) => (await import("./commands/life.js")).nextCommand(all(own)));
  program
    .command("resume")
    .description("see where things stand, and the best next step")
    .option("--all", "every project")
    .action(async (own: Options) => (await import("./commands/resume.js")).resumeCommand(all(own)));
  program
    .command("list")
    .description("list the changes")
    .argument("[meeting]", "only this meeting, with its maybes")
    .option("--all", "print every meeting, not only the latest five")
    .action(async (meeting: string | undefined, own: Options) =>
      (await import("./commands/list.js")).listCommand(meeting, all(own)),
    );
  program
    .command("show")
    .description("show a change, with the turns around its quotes")
    .argument("<id>")
    .action(async (id: string, own: Options) => (await import("./commands/show.js")).showCommand(id, all(own)));

  program
    .command("sheet")
    .description("write the demo sheet as a PDF")
    .argument("[meeting]", "by default, all")
    .option("--out <file>", "by default, in the workspace")
    .option("--title <title>", "by default, the name of the meeting or project")
    .option("--client", "the version to send, without evidence, blockers or notes")
    .addOption(new Option("--paper <size>", "by default, your region's").choices(["A4", "Letter"]))
    .option("--font <file>", "a font for scripts other than Latin, Greek and Cyrillic")
    .action(async (meeting: string | undefined, own: Options) =>
      (await import("./commands/sheet.js")).sheetCommand(meeting, all(own)),
    );

  declareLife(program);

  program.commandsGroup("Correct the list:");
  program
    .command("add")
    .description("add a missed change")
    .argument("<what>", "a maybe's id, a time, or the words that were said")
    .option("--title <title>", "by default, made from the words")
    .addOption(kindOption())
    .option("--meeting <id>", "by default, the latest")
    .option("--time <time>", "when the words were said", seconds)
    .option("--speaker <name>", "who said the words")
    .action(async (what: string, own: Options) => (await import("./commands/correct.js")).addCommand(what, all(own)));
  program
    .command("edit")
    .description("change a title, kind or quotes")
    .argument("<id>")
    .option("--title <title>", "a new title")
    .addOption(kindOption())
    .option("--quote <words-or-time>", "replace the quotes (repeatable)", collect)
    .option("--add-quote <words-or-time>", "add a quote (repeatable)", collect)
    .option("--remove-quote <number>", "remove a quote, counting from 1 (repeatable)", collect)
    .action(async (id: string, own: Options) => (await import("./commands/correct.js")).editCommand(id, all(own)));
  program
    .command("merge")
    .description("fold other changes into the first")
    .argument("<id>")
    .argument("<others...>")
    .option("--title <title>", "a title for the whole")
    .action(async (id: string, others: string[], own: Options) =>
      (await import("./commands/correct.js")).mergeCommand(id, others, all(own)),
    );
  program
    .command("drop")
    .description("strike changes from the list")
    .argument("<ids...>")
    .action(async (ids: string[], own: Options) => (await import("./commands/correct.js")).dropCommand(ids, all(own)));
  program
    .command("reopen")
    .description("start a dropped, withdrawn, closed or reverted change again")
    .argument("<id>")
    .action(async (id: string, own: Options) => (await import("./commands/correct.js")).reopenCommand(id, all(own)));

  program.commandsGroup("One stage at a time:");
  withRecording(program.command("import").description("store a transcript as a meeting"))
    .argument("<source>", SOURCE)
    .action(async (source: string, own: Options) =>
      (await import("./commands/run.js")).importCommand(source, all(own)),
    );
  withProposals(program.command("extract").description("list the changes in a stored meeting"))
    .argument("[meeting]", "by default, the latest")
    .action(async (meeting: string | undefined, own: Options) =>
      (await import("./commands/run.js")).extractCommand(meeting, all(own)),
    );
  program
    .command("verify")
    .description("check quotes against a transcript, storing nothing")
    .argument("<proposals>", "a JSON file, or - for standard input")
    .requiredOption("--transcript <file>", SOURCE)
    .action(async (proposals: string, own: Options) =>
      (await import("./commands/verify.js")).verifyCommand(proposals, all(own)),
    );

  return program;
}
