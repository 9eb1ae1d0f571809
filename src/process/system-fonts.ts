import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

/** Wide fonts that macOS and Windows ship, for where there is no fontconfig. */
const USUAL = [
  "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
  "/System/Library/Fonts/Hiragino Sans GB.ttc",
  ...["msyh.ttc", "YuGothR.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"].map(
    (file) => `C:\\Windows\\Fonts\\${file}`,
  ),
];
const MAX_TRIED = 8;

/** Installed fonts that may hold a character. */
export function systemFontsFor(codePoint: number): string[] {
  const { stdout } = spawnSync("fc-list", ["--format", "%{file}\n", `:charset=${codePoint.toString(16)}`], {
    encoding: "utf8",
  });
  const rank = (path: string): number =>
    /bold|light|thin|black|italic|oblique|mono/i.test(path) ? 2 : /serif/i.test(path) ? 1 : 0;
  const listed = [...new Set((stdout ?? "").split("\n").filter(Boolean))].sort(
    (a, b) => rank(a) - rank(b) || a.localeCompare(b),
  );
  return [...listed.slice(0, MAX_TRIED), ...USUAL.filter((path) => existsSync(path))];
}
