import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export type Files = Record<string, string | Buffer>;

/** Writes files into a checkout, never through a link that the change under test put there. Returns the way to undo it. */
export function layOver(root: string, files: Files): () => void {
  const undo: (() => void)[] = [];
  for (const [relative, content] of Object.entries(files)) {
    const parts = relative.split(/[\\/]/);
    let path = root;
    for (const folder of parts.slice(0, -1)) {
      const made = (path = join(path, folder));
      if (lstatSync(made, { throwIfNoEntry: false })?.isDirectory()) continue;
      rmSync(made, { force: true });
      mkdirSync(made);
      undo.push(() => rmSync(made, { recursive: true, force: true }));
    }
    const file = join(path, parts.at(-1)!);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    const original = stats?.isFile() ? readFileSync(file) : undefined;
    rmSync(file, { recursive: true, force: true });
    writeFileSync(file, content, { mode: 0o700 });
    undo.push(() => {
      rmSync(file, { recursive: true, force: true });
      if (!original || !existsSync(path)) return;
      writeFileSync(file, original);
      chmodSync(file, stats!.mode);
    });
  }
  return () => undo.toReversed().forEach((step) => step());
}
