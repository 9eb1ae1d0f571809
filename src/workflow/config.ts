import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Settings, suggestSetup } from "../change/settings.js";
import type { Context } from "./context.js";
import { findProject } from "./project.js";

function suggestions(folder: string): object {
  const files = readdirSync(folder);
  const setup = suggestSetup(files);
  const hasTests =
    files.includes("package.json") &&
    /"test"\s*:\s*"(?!echo )/.test(readFileSync(join(folder, "package.json"), "utf8"));
  const runner = /^(?:pnpm|yarn|bun)\b/.exec(setup ?? "")?.[0] ?? "npm";
  return { setup, checks: hasTests ? [{ name: "tests", cmd: `${runner} run test`, weight: 1 }] : [] };
}

/** Makes the settings file if there is none, with what the project's own files suggest, and opens it for a person. */
export async function config(context: Context): Promise<{ path: string; config: Settings }> {
  const { workspace, person, cwd } = context;
  const suggested = `${JSON.stringify(suggestions(findProject(context)?.folder ?? cwd), null, 2)}\n`;
  await workspace.write(
    () => existsSync(workspace.settingsPath) || workspace.saveDocument(workspace.settingsPath, suggested),
  );
  person?.edit(workspace.settingsPath);
  return { path: workspace.settingsPath, config: workspace.settings() };
}
