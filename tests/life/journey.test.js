import { cpSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CALL, ROOT, sandbox } from "../support/cli.js";
import { textOfPdf } from "../support/pdf.js";
import { LABELS, project, withGitHub } from "../support/project.js";
import { atTerminal } from "../support/terminal.js";

test("from a transcript to live and the sheet, a process a step, as the README shows it", async () => {
  const box = sandbox();
  cpSync(join(ROOT, "examples/site"), box.project, { recursive: true });
  box.git("init", "-b", "main");
  box.git("add", ".");
  box.git("commit", "-m", "Start");
  const page = () => readFileSync(join(box.project, "index.html"), "utf8");
  const original = page();

  box.json(["run", CALL]);
  expect(box.json(["recommend", "m1-1"]).change.state).toBe("recommended");
  expect(box.json(["preview", "m1-1"])).toMatchObject({
    change: { state: "previewed" },
    commands: [{ cmd: "sh .sayso/wording.sh" }],
  });
  const approval = await atTerminal(box, ["approve", "m1-1"], [["[y/N]", "y"]]);
  expect(approval.change.state).toBe("approved");
  expect(approval.screen).toContain('+  <a class="button" href="/join">Start free trial</a>');
  expect(box.json(["resume"]).next.command).toBe("sayso apply m1-1");
  expect(box.json(["apply", "m1-1"]).change.state).toBe("changed");
  const { change, run } = box.json(["test", "m1-1"]);
  expect(change.state).toBe("tested");
  expect(JSON.parse(readFileSync(join(run.path, "run.json"))).commands).toMatchObject([
    { side: "before", exitCode: 1 },
    { side: "candidate", exitCode: 0 },
  ]);
  expect([page(), box.git("status", "--porcelain")]).toEqual([original, ""]);

  const live = await atTerminal(box, ["golive", "m1-1"], [["Type m1-1", "m1-1\r"]]);
  expect(live.changes).toMatchObject([{ state: "live", deployment: "unchecked" }]);
  expect(page()).toBe(original.replace("Sign up", "Start free trial"));
  expect(box.git("log", "-1", "--format=%H %B")).toBe(`${run.commits.candidate} Sayso change m1-1`);
  expect([box.git("worktree", "list").split("\n").length, box.git("branch", "--list", "sayso/*")]).toEqual([1, ""]);
  expect(
    box
      .json(["show", "m1-1"])
      .log.map(({ step }) => step)
      .join(" "),
  ).toBe("propose understand recommend preview approve commit pass consent ship");

  const { path } = box.json(["sheet"]);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(textOfPdf(path)).toMatch(
    /Live.*Can you make Sign up say Start free trial.*Proven.*deployment unchecked.*Still open/s,
  );
});

test("five changes to one file go through next, demo and one pull request", async () => {
  const box = project();
  const github = withGitHub(box);
  box.configure({
    golive: { route: "pull-request", cmd: `cat index.html >> ${box.trace}`, verify: `grep -q Bag ${box.trace}` },
  });
  const ids = LABELS.map((_, index) => `m1-${index + 1}`);
  const start = box.git("rev-parse", "main");

  const walked = await box.terminal(
    ["next"],
    [...ids.map((id) => [`Approve ${id}?`, "y"]), ["[p] plan it", "d"], ["Review that now?", "n"]],
  );
  expect(walked.changes.map(({ state }) => state)).toEqual(ids.map(() => "tested"));
  expect(walked.screen.indexOf("Testing m1-1")).toBeGreaterThan(walked.screen.indexOf("[p] plan it"));

  const everyLabel = LABELS.map(([, label]) => `<button>${label}</button>`);
  expect(box.ok(["demo"]).leftOut).toEqual([]);
  expect(box.page("sayso/demo").split("\n")).toEqual(everyLabel);
  expect(box.json(["demo", "--push"]).status).toBe(3);
  expect(github.git("branch", "--list", "sayso/*")).toBe("");
  await box.terminal(["demo", "--push"], [["[y/N]", "y"]]);
  expect(github.git("rev-parse", "sayso/demo")).toBe(box.git("rev-parse", "sayso/demo"));

  const opened = await box.golive(ids);
  expect(opened.changes.map(({ state }) => state)).toEqual(ids.map(() => "releasing"));
  expect(github.pull()).toMatchObject({
    base: "main",
    headRefOid: opened.release.candidate,
    text: expect.not.stringContaining("trial"),
  });
  expect(box.ok(["golive", "m1-1"]).release.status).toBe("pull-request");

  github.squash();
  expect(box.ok(["resume"]).next.command).toBe(`sayso golive ${ids.join(" ")}`);
  expect(box.traced()).toEqual([]);
  expect(box.ok(["golive", "m1-1"]).changes).toMatchObject(ids.map(() => ({ state: "live", deployment: "verified" })));
  box.ok(["golive", ...ids]);
  expect(box.traced()).toEqual(everyLabel);
  expect([box.git("rev-parse", "main"), box.git("worktree", "list").split("\n").length]).toEqual([start, 1]);
});

test("next takes a plan from prompts, and one change that fails stalls no other", async () => {
  const box = project();
  for (const id of ["m1-3", "m1-4", "m1-5"]) box.ok(["drop", id]);
  box.recommend("m1-1", {
    understanding: "u",
    recommendation: "r",
    patch: "--- a/gone\n+++ b/gone\n@@ -1 +1 @@\n-a\n+b\n",
  });
  const { groups } = await box.terminal(
    ["next"],
    [
      ["Approve m1-1?", "y"],
      ["Approve m1-2?", "y"],
      ["[p] plan it", "p"],
      ["> ", "\r"],
      ["> ", "Add a gallery\r"],
      ["> ", "\r"],
      ["> ", "test -f gallery.html\r"],
      ["Approve m1-6?", "l"],
      ["Review that now?", "y"],
      ["Type m1-2", "m1-2\r"],
    ],
  );
  expect([groups.ready, groups.proven, groups.later].map(([{ id }]) => id)).toEqual(["m1-1", "m1-2", "m1-6"]);
  expect(box.ok(["show", "m1-6"]).plan).toMatchObject({
    understanding: expect.stringContaining("send the photos"),
    recommendation: "Add a gallery",
    claims: [{ run: "test -f gallery.html" }],
  });
});
