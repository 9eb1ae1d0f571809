import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plan, project, withGitHub } from "../support/project.js";

function commitIn(box, worktree) {
  writeFileSync(join(worktree, "late.txt"), "late");
  box.git("-C", worktree, "add", ".");
  box.git("-C", worktree, "commit", "-m", "Late");
}

test("consent is a person typing the id, and nothing else", async () => {
  const box = project();
  await box.tested("m1-1", plan());
  expect(box.json(["golive", "m1-1"], { input: "m1-1\n" })).toMatchObject({
    status: 3,
    error: { code: "needs-person" },
  });
  expect((await box.terminal(["golive", "m1-1"], [], { CLAUDECODE: "1" })).status).toBe(3);
  for (const keys of ["y\r", "\r", "\u0004"]) expect((await box.golive(["m1-1"], keys)).status).toBe(3);
  expect([box.state("m1-1"), box.page()]).toEqual(["tested", expect.stringContaining("Sign up")]);
});

test("a commit added after the test is refused", async () => {
  const box = project();
  const worktree = await box.made("m1-1", plan({ patch: undefined }));
  writeFileSync(join(worktree, "index.html"), "free trial");
  box.ok(["apply", "m1-1", "--done"]);
  box.ok(["test", "m1-1"]);
  commitIn(box, worktree);
  expect(await box.terminal(["golive", "m1-1"])).toMatchObject({
    status: 3,
    error: { fix: expect.stringContaining("sayso test m1-1") },
  });
  expect(box.state("m1-1")).toBe("changed");
});

test.each([
  ["a commit to the change", commitIn],
  ["a commit to the target", (box) => box.commit({ "other.txt": "x" })],
  ["a new deploy command", (box) => box.configure({ golive: { cmd: `touch ${box.trace}` } })],
])("%s while the question is open voids the consent", async (_, meddle) => {
  const box = project();
  const worktree = await box.tested("m1-1", plan());
  expect((await box.golive(["m1-1"], () => (meddle(box, worktree), "m1-1\r"))).status).toBe(3);
  expect([box.page(), box.traced()]).toEqual([expect.stringContaining("Sign up"), []]);
});

test("two go-lives cannot run at once", async () => {
  const box = project();
  await box.tested("m1-1");
  await box.tested("m1-2");
  let second;
  await box.golive(["m1-1"], async () => ((second = await box.terminal(["golive", "m1-2"])), "m1-1\r"));
  expect(second).toMatchObject({ status: 3, error: { code: "busy" } });
  expect([box.state("m1-1"), box.state("m1-2")]).toEqual(["live", "tested"]);
});

test("a moved target is tested again before anyone is asked", async () => {
  const box = project({ checks: [{ name: "pair", cmd: "! { test -f strict && grep -q trial index.html; }" }] });
  await box.tested("m1-1", plan());
  box.commit({ strict: "x" });
  expect(await box.terminal(["golive", "m1-1"])).toMatchObject({ status: 1, changes: [{ state: "changed" }] });
});

test("uncommitted work and a merge in progress are left as they are", async () => {
  const box = project({ golive: { cmd: "test ! -f notes.txt && grep -q trial index.html" } });
  await box.tested("m1-1", plan());
  const page = box.write("index.html", `${box.page()}\n<p>Draft</p>\n`);
  expect((await box.terminal(["golive", "m1-1"])).error.message).toContain("uncommitted work in index.html");
  expect(readFileSync(page, "utf8")).toContain("Draft");
  box.git("checkout", "index.html");

  box.git("switch", "-c", "side");
  box.commit({ "side.txt": "x" });
  box.git("switch", "main");
  box.git("merge", "--no-ff", "--no-commit", "side");
  expect((await box.terminal(["golive", "m1-1"])).error.message).toContain("middle of a merge");
  box.git("merge", "--abort");

  box.write("notes.txt", "mine");
  expect((await box.golive(["m1-1"])).changes[0].state).toBe("live");
  expect(box.git("status", "--porcelain")).toBe("?? notes.txt");
});

test("the target is the branch at approval, wherever the user has gone since", async () => {
  const box = project();
  await box.tested("m1-1", plan());
  box.git("switch", "-c", "elsewhere");
  await box.golive(["m1-1"]);
  expect([box.page("main"), box.page("elsewhere")]).toEqual([
    expect.stringContaining("trial"),
    expect.stringContaining("Sign up"),
  ]);
});

test("killed during the deploy, the outcome is unknown, and only a person runs it again", async () => {
  const box = project();
  const once = box.outside("once", "x");
  box.configure({ golive: { cmd: `echo deployed >> ${box.trace}; if test -f ${once}; then kill -KILL $PPID; fi` } });
  await box.tested("m1-1", plan());
  await box.golive(["m1-1"]);
  rmSync(once);
  expect(box.ok(["resume"]).groups.decision[0]).toMatchObject({
    id: "m1-1",
    state: "releasing",
    why: expect.stringContaining("unknown"),
  });
  expect(box.json(["golive", "m1-1"]).status).toBe(3);
  expect(box.traced()).toHaveLength(1);
  expect(await box.golive(["m1-1"])).toMatchObject({
    changes: [{ state: "live" }],
    screen: expect.stringContaining("outcome is unknown"),
  });
  expect([box.traced().length, box.git("worktree", "list").split("\n").length]).toEqual([2, 1]);
});

test("a failed deploy or check of it is not live", async () => {
  const box = project();
  box.configure({ golive: { cmd: "exit 4", verify: `test -f ${box.trace}` } });
  await box.tested("m1-1", plan());
  expect(await box.golive(["m1-1"])).toMatchObject({
    status: 1,
    changes: [{ state: "releasing" }],
    error: { message: expect.stringContaining("exited 4") },
  });
  expect((await box.terminal(["done", "m1-1"], [["[y/N]", "y"]])).error.message).toContain("verify command exited 1");
  writeFileSync(box.trace, "up");
  expect((await box.terminal(["done", "m1-1"], [["[y/N]", "y"]])).change).toMatchObject({
    state: "live",
    deployment: "verified",
  });
});

test("a pull request is live once merged, but not if it was closed or had other commits", async () => {
  const box = project({ golive: { route: "pull-request" } });
  const github = withGitHub(box);
  await box.tested("m1-1", plan());
  await box.golive(["m1-1"]);
  github.set({ state: "CLOSED" });
  expect(box.json(["golive", "m1-1"])).toMatchObject({ status: 1, changes: [{ state: "changed" }] });
  await box.golive(["m1-1"]);
  github.squash();
  expect(box.ok(["resume"]).groups.proven).toMatchObject([{ id: "m1-1", state: "live" }]);

  await box.tested("m1-2");
  await box.golive(["m1-2"]);
  github.squash();
  github.set({ headRefOid: "0".repeat(40) });
  expect(box.json(["golive", "m1-2"])).toMatchObject({ status: 1, changes: [{ state: "releasing" }] });
  expect((await box.terminal(["done", "m1-2"])).status).toBe(3);
});

test("revert undoes one change of several, with its own consent and deploy", async () => {
  const box = project();
  box.configure({ golive: { cmd: `echo deployed >> ${box.trace}` } });
  await box.tested("m1-1");
  await box.tested("m1-2");
  await box.golive(["m1-1", "m1-2"]);
  expect(box.json(["revert", "m1-1"]).status).toBe(3);
  expect((await box.terminal(["revert", "m1-1"], [["Type m1-1", "m1-1\r"]])).changes[0].state).toBe("reverted");
  expect([box.page(), box.traced().length]).toEqual([expect.stringMatching(/Sign up.*Bag/s), 2]);
  box.ok(["reopen", "m1-1"]);
  await box.tested("m1-1");
});

test("only the consented commands and one clean commit go out", async () => {
  const box = project();
  const github = withGitHub(box);
  const golive = { route: "pull-request", cmd: `cat index.html >> ${box.trace}` };
  box.configure({ golive });
  const worktree = await box.made("m1-1", plan({ patch: undefined }));
  commitIn(box, worktree);
  rmSync(join(worktree, "late.txt"));
  writeFileSync(join(worktree, "index.html"), "free trial");
  box.ok(["apply", "m1-1", "--done"]);
  box.ok(["test", "m1-1"]);
  await box.golive(["m1-1"]);
  expect(github.git("log", "--format=%s", "--name-only", `main..${github.pull().headRefOid}`)).toBe(
    "Sayso change m1-1\n\nindex.html",
  );
  expect(box.json(["golive", "m1-1", "m1-2"]).status).toBe(3);

  writeFileSync(join(worktree, ".env"), "the only copy");
  box.configure({ golive, setup: "echo unapproved > index.html" });
  github.squash();
  box.ok(["golive", "m1-1"]);
  expect([box.traced(), readFileSync(join(worktree, ".env"), "utf8")]).toEqual([["free trial"], "the only copy"]);
});

test("a change whose deploy fails its check is named in the next consent, and can be reverted", async () => {
  const box = project({ golive: { verify: "! grep -q trial index.html" } });
  await box.tested("m1-1");
  await box.tested("m1-2");
  await box.golive(["m1-1"]);
  expect((await box.golive(["m1-2"], "\r")).screen).toContain("m1-1 is on main but not known to be deployed");
  expect((await box.terminal(["revert", "m1-1"], [["Type m1-1", "m1-1\r"]])).changes[0].state).toBe("reverted");
  expect(box.page()).toContain("Sign up");
});

test("a person can give up on a go-live, and close a change that they merged by hand", async () => {
  const box = project({ golive: { route: "pull-request" } });
  withGitHub(box);
  await box.tested("m1-1", plan());
  await box.golive(["m1-1"]);
  expect(box.json(["abandon", "m1-1"]).status).toBe(3);
  expect((await box.terminal(["abandon", "m1-1"], [["[y/N]", "y"]])).changes[0].state).toBe("changed");
  box.configure({});
  expect((await box.terminal(["done", "m1-1"])).status).toBe(3);
  box.git("merge", "sayso/m1-1");
  expect((await box.terminal(["done", "m1-1"])).change.closed).toBe("attested");
});
