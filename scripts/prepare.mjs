// Installs what is missing, then builds. It runs before start, test and pack, and when npm installs Sayso from git.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const { packages } = read("package-lock.json");
const isInstalled = (name) => {
  const folder = `node_modules/${name}`;
  return existsSync(`${folder}/package.json`) && read(`${folder}/package.json`).version === packages[folder].version;
};

if (!Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies }).every(isInstalled)) {
  // During a global install from git, npm would otherwise treat this as global too (npm/cli#8440).
  execSync("npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund --dry-run=false", {
    stdio: ["ignore", 2, 2],
  });
}
await import("./build.mjs");
