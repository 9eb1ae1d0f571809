import { join } from "node:path";
import { expect, test } from "vitest";
import { QuotesRejected, Sayso, verify } from "../../dist/js/index.js";
import { CALL, proposals, sandbox } from "../support/cli.js";

test("the built library and the command line share a workspace and give the same answers", async () => {
  const box = sandbox();
  const workspace = join(box.root, "chosen");
  const sayso = new Sayso({ workspace });
  await sayso.run(CALL);
  await sayso.edit("m1-1", { title: "Mention the trial" });
  expect(box.json(["list", "--workspace", workspace]).changes).toEqual(sayso.list().changes);
  expect(sayso.show("m1-1").log.at(-1)).toMatchObject({ step: "edit", via: "library" });
  await expect(sayso.run(CALL, { from: proposals(["Forged", "delete the whole site"]) })).rejects.toBeInstanceOf(
    QuotesRejected,
  );
});

test("verify takes text that is already in memory", async () => {
  const { quotes } = await verify(proposals(["Colour", "change the color"]), {
    text: "[00:00:01] Dana: Change the colour.",
  });
  expect(quotes).toMatchObject([{ verdict: "verified", source: { text: "Change the colour." } }]);
});
