import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { snapshot } from "../support/cli.js";
import { plan, project } from "../support/project.js";

const claim = (run, failsWith) => ({ claims: [{ claim: "It works", run, failsWith }] });
const NEW = "grep -q 'free trial' index.html";

test.each([
  ["already passed before", claim("true"), "already passed"],
  ["has a missing command", claim(`${NEW} || no-such-command`), "missing"],
  ["runs a script that only the change could bring", claim(`${NEW} || sh nowhere.sh`), "missing"],
  ["crashes before", claim(`${NEW} || kill -SEGV $$`), "crashed"],
  ["throws before", claim(`${NEW} || node -e nothing.here`), "crashed"],
  ["fails before for another reason", claim(NEW, "old label"), 'without printing "old label"'],
  ["still fails after", claim("false | cat"), "does not hold"],
  ["is not there at all", { claims: [] }, "no claims"],
])("a claim that %s fails the test", async (_, claims, reason) => {
  const box = project();
  await box.made("m1-1", plan(claims));
  expect(box.json(["test", "m1-1"])).toMatchObject({
    status: 1,
    change: { state: "changed" },
    run: { passed: false },
    error: { message: expect.stringContaining(reason) },
  });
  expect((await box.terminal(["golive", "m1-1"])).status).toBe(3);
});

test("a time-out ends the whole process group, and proves nothing", async () => {
  const box = project({ timeout: 0.5 });
  await box.made("m1-1", plan(claim(`${NEW} || { (sleep 2; echo survived >> ${box.trace}) & sleep 60; }`)));
  expect(box.json(["test", "m1-1"]).run.claims[0]).toMatchObject({
    outcome: "inconclusive",
    why: "timed out before the change",
  });
  await new Promise((resolve) => setTimeout(resolve, 2200));
  expect(box.traced()).toEqual([]);
});

test("the maker cannot alter a check file, or send it elsewhere through a link", async () => {
  const box = project();
  const worktree = await box.made(
    "m1-1",
    plan({ patch: undefined, files: { "check.sh": "echo old label; exit 1", "checks/data": "x" } }),
  );
  writeFileSync(join(worktree, "check.sh"), "exit 0");
  symlinkSync(box.root, join(worktree, "checks"));
  box.ok(["apply", "m1-1", "--done"]);
  expect(box.json(["test", "m1-1"]).run.claims[0].outcome).toBe("failed");
  expect(existsSync(join(box.root, "data"))).toBe(false);
});

test("setup runs once for a lock file, each side is clean and has its own port, and each run has its own folder", async () => {
  const box = project();
  const log = (text) => `echo ${text} >> ${box.trace}`;
  box.commit({ "package-lock.json": "1" });
  box.configure({
    setup: `mkdir deps; touch deps/a; ${log("setup")}`,
    reset: `test -f deps/a && test ! -f litter && touch litter && ${log("port-$PORT")}`,
    teardown: log("teardown"),
  });
  await box.made("m1-1", plan());
  const first = box.ok(["test", "m1-1"]).run;
  const evidence = snapshot(first.path);
  expect(box.ok(["test", "m1-1"]).run.path).not.toBe(first.path);
  const lines = box.traced();
  expect(lines.map((line) => line.split("-")[0]).join(" ")).toBe(
    "setup port teardown setup port teardown port teardown port teardown",
  );
  expect(lines[1]).not.toBe(lines[4]);
  box.commit({ "package-lock.json": "2" });
  box.ok(["test", "m1-1"]);
  expect(box.traced().filter((line) => line === "setup")).toHaveLength(4);
  expect(snapshot(first.path)).toEqual(evidence);
});

test("an ignored file is copied only when named, and its values reach no output", async () => {
  const box = project({ checks: [{ name: "env", cmd: "test ! -f .env" }] });
  box.write(".env", 'SHOP_KEY="blue-heron-77"\n');
  await box.tested("m1-1", plan());
  box.configure({ copy: [".env"], checks: [{ name: "env", cmd: `cat .env; ! ${NEW}` }] });
  expect((await box.terminal(["approve", "m1-1"], [["[y/N]", "y"]])).screen).toMatch(/copies +\.env/);
  const { stdout, stderr } = box.sayso(["test", "m1-1", "--json"]);
  const { path } = JSON.parse(stdout).run;
  expect(
    readFileSync(
      join(
        path,
        readdirSync(path).find((name) => name.includes("check")),
      ),
      "utf8",
    ),
  ).toBe('SHOP_KEY="[redacted]"\n');
  expect(stdout + stderr + Object.values(snapshot(box.home)).join("")).not.toContain("blue-heron");
});

test("a check that the change breaks cannot be waived; a flaky or already-red one can, on the record", async () => {
  const box = project({ checks: [{ name: "broken", cmd: `! ${NEW}` }] });
  await box.made("m1-1", plan());
  expect(box.json(["test", "m1-1"]).run.checks[0].outcome).toBe("failed");
  expect((await box.terminal(["golive", "m1-1"])).status).toBe(3);

  box.configure({
    checks: [
      { name: "flaky", cmd: "test -f tried || { touch tried; false; }" },
      { name: "red", cmd: "false" },
    ],
  });
  await box.terminal(["approve", "m1-1"], [["[y/N]", "y"]]);
  expect(box.json(["test", "m1-1"])).toMatchObject({
    status: 1,
    run: { checks: [{ outcome: "flaky" }, { outcome: "already-red" }] },
  });
  const waive = (second) => [
    ['"flaky"', "y"],
    ['"red"', second],
  ];
  expect((await box.terminal(["golive", "m1-1"], waive("n"))).status).toBe(1);
  expect(await box.terminal(["golive", "m1-1"], [...waive("y"), ["Type ", "m1-1\r"]])).toMatchObject({
    changes: [{ state: "live" }],
    release: { waived: ["flaky", "red"] },
  });
});

test("the approved threshold decides how much of the checks' weight must pass", async () => {
  const checks = [
    { name: "main", cmd: "true", weight: 9 },
    { name: "extra", cmd: `! ${NEW}` },
  ];
  const box = project({ threshold: 90, checks });
  await box.made("m1-1", plan());
  expect(box.ok(["test", "m1-1"]).run).toMatchObject({ passed: true, score: 90 });
});

test("a look claim needs a person, and is attested, never proven", async () => {
  const box = project();
  await box.made("m1-1", plan({ claims: [{ claim: "It looks right", look: "the top of the page" }] }));
  expect(box.json(["test", "m1-1"])).toMatchObject({ status: 3, change: { state: "changed" } });
  expect(await box.terminal(["test", "m1-1"], [["It looks right?", "y"]])).toMatchObject({
    change: { state: "tested" },
    run: { claims: [{ outcome: "attested" }] },
  });
  await box.golive(["m1-1"]);
  expect(box.ok(["resume"]).groups.unproven).toMatchObject([{ id: "m1-1", state: "live" }]);
});

test("what setup builds from the source is never reused for another commit", async () => {
  const box = project({
    setup: "mkdir out && cp index.html out",
    checks: [{ name: "page", cmd: "! grep -q broken out/index.html" }],
  });
  box.commit({ "package-lock.json": "1" });
  const worktree = await box.made("m1-1", plan({ patch: undefined }));
  for (const [page, status] of [
    ["free trial", 0],
    ["free trial, broken", 1],
  ]) {
    writeFileSync(join(worktree, "index.html"), page);
    box.ok(["apply", "m1-1", "--done"]);
    expect(box.json(["test", "m1-1"]).status).toBe(status);
  }
});

test("a grep that stops reading early is no crash", async () => {
  const box = project();
  await box.tested("m1-1", plan(claim("{ cat index.html; seq 500000; } | grep -q 'free trial'")));
  expect(box.state("m1-1")).toBe("tested");
});

test("submodules that setup would leave empty are refused", async () => {
  const box = project();
  box.git("update-index", "--add", "--cacheinfo", `160000,${box.git("rev-parse", "HEAD")},theme`);
  box.git("commit", "-m", "Theme");
  await box.made("m1-1", plan());
  expect(box.json(["test", "m1-1"])).toMatchObject({
    status: 2,
    error: { fix: expect.stringContaining("git submodule update") },
  });
});
