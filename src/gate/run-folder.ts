import { createHash, randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Redact } from "../privacy/secrets.js";
import type { Finished } from "../process/shell.js";
import { makePrivateFolder } from "../store/files.js";

export const sha256 = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex");

/** The evidence of one run. The folder is new, and nothing in it is ever written twice. */
export class RunFolder {
  readonly id: string;
  readonly at = new Date().toISOString();
  readonly path: string;
  readonly redact: Redact;
  readonly #commands: object[] = [];

  constructor(runs: string, redact: Redact) {
    this.id = `${this.at.replace(/[-:]|\..*/g, "")}-${randomBytes(3).toString("hex")}`;
    this.path = join(runs, this.id);
    this.redact = redact;
    makePrivateFolder(runs);
    mkdirSync(this.path, { mode: 0o700 });
  }

  record(side: string, role: string, cmd: string, { output, ...ending }: Finished): void {
    const file = `${String(this.#commands.length + 1).padStart(2, "0")}-${side}-${role}.log`;
    const redacted = this.redact(output);
    this.#write(file, redacted);
    this.#commands.push({ side, role, cmd: this.redact(cmd), ...ending, output: file, sha256: sha256(redacted) });
  }

  /** Written last: a folder without it is a run that was interrupted. */
  finish(summary: object): void {
    this.#write("run.json", `${JSON.stringify({ ...summary, commands: this.#commands }, null, 2)}\n`);
  }

  #write(name: string, content: string): void {
    writeFileSync(join(this.path, name), content, { flag: "wx", mode: 0o600, flush: true });
  }
}
