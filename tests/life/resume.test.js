import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plan, project } from "../support/project.js";

const ids = (groups) =>
  Object.fromEntries(Object.entries(groups).map(([name, entries]) => [name, entries.map(({ id }) => id).join(" ")]));

test("resume sorts every change, and names the best next step", async () => {
  const box = project();
  await box.approved("m1-1", plan());
  box.ok([
    "block",
    "m1-2",
    "needs the new icon",
    "--who",
    "Dana",
    "--chased",
    "2026-12-30",
    "--clears",
    "the SVG arrives",
  ]);
  box.ok(["defer", "m1-3", "after launch"]);
  box.ok(["drop", "m1-4"]);
  await box.terminal(["done", "m1-6"]);
  const { groups, next } = box.ok(["resume"]);
  expect(ids(groups)).toEqual({
    ready: "m1-1",
    decision: "m1-5",
    blocked: "m1-2",
    unproven: "m1-6",
    proven: "",
    notNeeded: "m1-4",
    later: "m1-3",
  });
  expect(groups.blocked[0].why).toBe(
    "needs the new icon; with Dana; last chased 2026-12-30; clears when: the SVG arrives",
  );
  expect(next.command).toBe("sayso apply m1-1");

  const cwd = join(box.root, "other");
  mkdirSync(cwd);
  box.json(["import", join(box.root, "call.txt")], { cwd });
  const all = box.json(["resume", "--all"], { cwd: box.root });
  expect([all.projects.length, all.next.command]).toEqual([2, `cd '${box.project}' && sayso apply m1-1`]);
});

test("a change that is set aside returns to the state that it left", async () => {
  const box = project();
  await box.made("m1-1", plan());
  box.ok(["block", "m1-1", "--on", "m1-6"]);
  expect(box.json(["test", "m1-1"]).status).toBe(3);
  expect(box.json(["block", "m1-6", "--on", "m1-1"]).status).toBe(2);
  await box.terminal(["done", "m1-6"]);
  expect(box.ok(["resume"]).next.command).toBe("sayso unblock m1-1");
  box.ok(["defer", "m1-1"]);
  expect(box.ok(["unblock", "m1-1"]).change).toMatchObject({ state: "changed" });
  box.ok(["test", "m1-1"]);
});

test("resume notices a commit that was made by hand after the test", async () => {
  const box = project();
  const worktree = await box.tested("m1-1", plan());
  box.git("-C", worktree, "commit", "--allow-empty", "-m", "More");
  expect(box.ok(["resume"]).next.command).toBe("sayso test m1-1");
});

test("work outside git is proven by claims run just after approval and again at the end", async () => {
  const box = project();
  await box.approved(
    "m1-6",
    plan({ patch: undefined, outside: true, claims: [{ claim: "The banner is off", run: `test -f ${box.trace}` }] }),
  );
  expect(box.json(["done", "m1-6"])).toMatchObject({ status: 1, change: { state: "approved" } });
  box.configure({ timeout: 9 });
  for (let round = 0; round < 2; round++) expect((await box.terminal(["done", "m1-6"])).status).toBe(3);
  await box.terminal(["approve", "m1-6"], [["[y/N]", "y"]]);
  writeFileSync(box.trace, "off");
  const asAgent = { env: { ...box.env, CLAUDECODE: "1" } };
  expect(box.json(["done", "m1-6"], asAgent).change).toMatchObject({ state: "closed", closed: "proven" });

  await box.approved(
    "m1-5",
    plan({ patch: undefined, outside: true, claims: [{ claim: "It was always so", run: "true" }] }),
  );
  expect(box.json(["done", "m1-5"], asAgent).status).toBe(3);
  expect(box.json(["done", "m1-5"]).status).toBe(3);
  expect((await box.terminal(["done", "m1-5"])).change.closed).toBe("attested");
});

test("making and testing survive a kill at any moment", async () => {
  const box = project();
  await box.approved("m1-1", plan());
  for (const step of ["apply", "test"]) {
    for (let delay = 100; delay < 700; delay += 60) {
      const { child, done } = box.start([step, "m1-1"]);
      setTimeout(() => child.kill("SIGKILL"), delay);
      await done;
    }
    box.ok([step, "m1-1"]);
  }
  expect([box.state("m1-1"), box.git("rev-list", "--count", "main..sayso/m1-1")]).toEqual(["tested", "1"]);
});

test("config suggests setup from the lock file, and names a mistake", async () => {
  const box = project();
  box.commit({ "package-lock.json": "{}", "package.json": '{"scripts": {"test": "vitest"}}' });
  expect(box.ok(["config"]).config).toMatchObject({ setup: "npm ci", checks: [{ cmd: "npm run test" }] });
  const edited = await box.terminal(["config"], [], { EDITOR: `sh -c 'echo {\\"check\\":1} > "$0"'` });
  expect(edited).toMatchObject({ status: 2, error: { message: expect.stringContaining('unknown field "check"') } });
});
