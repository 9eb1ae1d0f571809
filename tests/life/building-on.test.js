import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plan, project } from "../support/project.js";

const LONGER = plan({
  after: ["m1-1"],
  patch:
    "--- a/index.html\n+++ b/index.html\n@@ -1,2 +1,2 @@\n-<button>Start free trial</button>\n+<button>Start free trial today</button>\n <button>Basket</button>\n",
  files: { "check.sh": "grep -q today index.html || { echo old label; exit 1; }" },
});

test("a change builds on another that is not live, and cannot ship without it", async () => {
  const box = project();
  await box.approved("m1-2", LONGER);
  expect(box.ok(["resume"]).groups.blocked).toMatchObject([
    { id: "m1-2", why: expect.stringContaining("builds on m1-1") },
  ]);
  expect(box.recommend("m1-1", plan({ after: ["m1-2"] })).status).toBe(2);
  await box.tested("m1-1", plan());
  box.ok(["apply", "m1-2"]);
  expect(box.ok(["test", "m1-2"]).change.after).toEqual(["m1-1"]);
  expect((await box.terminal(["golive", "m1-2"])).error.fix).toContain("sayso golive m1-1 m1-2");
  await box.golive(["m1-2", "m1-1"]);
  expect(box.page()).toContain("Start free trial today");
});

test("a patch still applies when its neighbouring line has changed, and update needs no new approval", async () => {
  const box = project();
  await box.approved("m1-1", plan());
  box.commit({ "index.html": `${box.page().replace("Basket", "Cart")}\n` });
  box.ok(["apply", "m1-1"]);
  box.commit({ "index.html": `${box.page().replace("Cart", "Trolley")}\n` });
  expect(box.ok(["update", "m1-1"]).change.state).toBe("changed");
  expect(box.page("sayso/m1-1")).toMatch(/free trial.*Trolley/s);
  box.ok(["test", "m1-1"]);
});

test("after a conflict, the person is asked about the difference only", async () => {
  const box = project();
  const worktree = await box.tested("m1-1", plan());
  const moved = `${box.page().replace("<button>Sign", "<button big>Sign")}\n`;
  box.commit({ "index.html": moved });
  expect(await box.terminal(["golive", "m1-1"])).toMatchObject({
    status: 1,
    error: { code: "conflict", fix: expect.stringContaining("sayso update m1-1") },
  });
  expect(box.json(["update", "m1-1"])).toMatchObject({ status: 1, worktree, change: { state: "changed" } });
  expect(readFileSync(join(worktree, "index.html"), "utf8")).toContain("<<<<<<<");
  expect(box.json(["apply", "m1-1", "--done"]).error.code).toBe("conflict");

  writeFileSync(join(worktree, "index.html"), moved.replace("Sign up", "Start free trial"));
  box.git("-C", worktree, "commit", "-am", "Resolve");
  expect(box.json(["update", "m1-1"]).status).toBe(3);
  expect(box.json(["apply", "m1-1", "--done"]).error.code).toBe("approval-lapsed");
  const { screen } = await box.terminal(["approve", "m1-1"], [["[y/N]", "y"]]);
  expect(screen).toContain("+<button big>Start free trial</button>");
  expect(screen).not.toContain("Understood");
  box.ok(["test", "m1-1"]);
  await box.golive(["m1-1"]);
  expect(box.page()).toContain("<button big>Start free trial");
});

test("demo leaves out a change that conflicts with another, and says how to mend it", async () => {
  const box = project();
  await box.tested("m1-1", plan());
  await box.tested("m1-2", plan({ patch: plan().patch.replace("Start free", "Your free") }));
  expect(box.ok(["demo"])).toMatchObject({
    changes: [{ id: "m1-1" }],
    leftOut: [{ id: "m1-2", fix: expect.stringContaining("sayso update m1-2 --after m1-1") }],
  });
});

test("work survives a deleted worktree and a moved repository", async () => {
  const box = project();
  rmSync(await box.made("m1-1", plan()), { recursive: true });
  box.ok(["apply", "m1-1"]);
  const cwd = join(box.root, "moved");
  renameSync(box.project, cwd);
  for (const step of ["apply", "test"]) expect(box.json([step, "m1-1"], { cwd }).error).toBeUndefined();
});
