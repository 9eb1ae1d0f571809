import { describe, expect, test } from "vitest";
import { check } from "../support/turns.js";

describe("verified", () => {
  test.each([
    ["case and punctuation", "Okay, so: move the basket up!", "OKAY SO MOVE THE BASKET UP"],
    ["Unicode forms", "The office file isn't fixed.", "Ｔｈｅ ofﬁce ﬁle isn’t ﬁxed"],
    ["accents", "Ask Noël about the résumé page.", "Ask Noel about the resume page"],
    ["decomposed accents", "Añade la página de envío.", "Añade la página de envío".normalize("NFD")],
    ["fillers", "Put the, um, price, you know, under the, like, photo.", "Put the price under the photo"],
    ["stutters", "And the the total should, total should include tax.", "And the total should include tax"],
    ["a stuttered negation", "I don't, I don't want a slider.", "I don't want a slider"],
    ["broken words", "Use the sec- secondary colour for the b- badge.", "Use the secondary colour for the badge"],
    ["a false start", "And then we could, we have to resend the invoice.", "And then we have to resend the invoice"],
    [
      "contractions",
      "We won't charge them and they're gonna like it.",
      "We will not charge them and they are going to like it",
    ],
    ["missing apostrophes", "i dont think thats right", "I don't think that's right"],
    ["numbers in digits", "Cap it at two hundred and fifty rows.", "Cap it at 250 rows"],
    ["numbers in words", "It weighs 1,500 grams.", "It weighs fifteen hundred grams"],
    ["money", "Charge one and a half million dollars.", "Charge $1.5 million"],
    [
      "spoken groups",
      "Return a four oh four after two thirty in twenty twenty eight.",
      "Return a 404 after 2:30 in 2028",
    ],
    ["ordinals and signs", "Add ten per cent on the twenty first.", "Add 10% on the 21st"],
    ["letters spelled out", "Send the P D F by e-mail.", "Send the PDF by email"],
    ["American spelling", "Centre the grey catalogue and optimise it.", "Center the gray catalog and optimize it"],
    ["a slip in a long word", "We never receive the confirmation.", "We never recieve the confirmaton"],
    [
      "an ellipsis over a clause",
      "Move the map down, it takes up the whole screen, and add the hours.",
      "Move the map down ... and add the hours",
    ],
    ["brackets with no content", "We think it looks dated.", "[w]e think [that] it looks [sic] dated"],
    ["a negation in another clause", "I don't mind the font, but we need more contrast.", "we need more contrast"],
    ["an answering no", "No, we keep the old logo.", "we keep the old logo"],
    ["a noted laugh", "Make it pink [laughter] for the launch.", "Make it pink for the launch"],
    ["one word", "Bigger.", "Bigger"],
    ["only a filler", "Mm-hmm.", "Mm-hmm."],
  ])("%s", (_, said, quote) => expect(check(said, quote)).toMatchObject({ verdict: "verified" }));
});

describe("needs context, with the cut words in view", () => {
  test.each([
    ["Unless the bank objects, we switch to weekly payouts.", "we switch to weekly payouts", "Unless the bank objects"],
    [
      "We switch to weekly payouts as long as the bank agrees.",
      "We switch to weekly payouts",
      "as long as the bank agrees",
    ],
    [
      "We switch to weekly payouts. But only if the bank agrees.",
      "We switch to weekly payouts.",
      "only if the bank agrees",
    ],
    ["Once the audit is over, delete the logs.", "delete the logs", "Once the audit is over"],
    ["Maybe we drop the free plan.", "we drop the free plan", "Maybe"],
    ["We drop the free plan, probably.", "We drop the free plan", "probably"],
    ["We should probably drop the free plan.", "We should drop the free plan", "probably"],
    ["Set it to ten days. Sorry, twelve.", "Set it to ten days.", "twelve"],
    ["Set it to ten days, I mean twelve.", "Set it to ten days", "twelve"],
    ["Delete the archive. Actually, scratch that.", "Delete the archive.", "scratch that"],
    ["Delete the archive. Never mind.", "Delete the archive.", "Never mind"],
    ["Set it to ten, no, twelve days.", "Set it to twelve days", "ten, no"],
    ["Delete the old test accounts today.", "Delete the accounts today", "old test"],
    ["Keep the blog and remove the forum page.", "Keep ... the forum page", "remove"],
    ["Raise the fee. The client is not happy. Send the letter.", "Raise the fee ... Send the letter", "not happy"],
    ["Just remove it from the menu.", "Just remove [the pricing page] from the menu", "remove it"],
    ["I don't think we should raise the fee.", "we should raise the fee", "don't think"],
    ["Nobody agreed we would raise the fee.", "we would raise the fee", "Nobody agreed"],
    ["It would be a mistake to raise the fee.", "raise the fee", "mistake"],
    ["We will not, under any circumstances, raise the fee.", "raise the fee", "will not"],
    ["Make the plan sugar-free by default.", "Make the plan sugar", "sugar-free"],
    ["Hide the [inaudible] button.", "Hide the button", "[inaudible]"],
  ])("%s → %s", (said, quote, shown) => {
    const result = check(said, quote);
    expect(result.verdict).toBe("needs-context");
    expect(result.source.text).toContain(shown);
  });

  test("an ellipsis may hide 25 words, and no more", () => {
    const aside = (words) =>
      "it takes up the whole screen on my old phone and my mother has been telling me about that for weeks every single time she rings up"
        .split(" ")
        .slice(0, words)
        .join(" ");
    const verdict = (words) =>
      check(`Move the map down, ${aside(words)}, then add the hours.`, "Move the map down ... then add the hours")
        .verdict;
    expect([verdict(25), verdict(26)]).toEqual(["verified", "needs-context"]);
  });
});

describe("rejected", () => {
  test.each([
    ["Make the header blue.", "Make the header green", '"green" was not said'],
    ["Protect the admin page.", "Project the admin page", '"Project" was not said'],
    ["The field is filled by hand.", "The field is filed by hand", '"filed" was not said'],
    ["Ask Marianne for the logins.", "Ask Mariane for the logins", '"Mariane" was not said'],
    ["Show the webhook status.", "Show the webhooks status", '"webhooks" was not said'],
    ["That option is available.", "That option is unavailable", '"unavailable" was not said'],
    ["That option is available.", "That option is [un]available", "was not said"],
    ["The code is now here.", "The code is nowhere", "adds a negation"],
    ["Allow fifteen tries.", "Allow fifty tries", "changes a number"],
    ["Pin version 1.10 for now.", "Pin version 1.1 for now", "changes a number"],
    ["Wait .5 seconds.", "Wait 5 seconds", "changes a number"],
    ["Wait two, three days.", "Wait 23 days", "changes a number"],
    ["Charge twenty five euros.", "Charge twenty euros", "changes a number"],
    ["Charge twenty five euros.", "five euros", "cuts a number short"],
    ["We have 3 million rows.", "We have 3", "cuts a number short"],
    ["Set it to minus four degrees.", "Set it to four degrees", "changes a number"],
    ["Charge twenty euros.", "Charge $20", "not said"],
    ["Port it to C++ first.", "Port it to C# first", "was not said"],
    ["Allow ten tries a day.", "Allow [fifty] tries a day", "changes a number"],
    ["We will refund them.", "We will not refund them", "adds a negation"],
    ["We will refund them.", "We will [never] refund them", "adds a negation"],
    ["We will not refund them.", "We will refund them", "cuts the negation"],
    ["We will not refund them.", "We will ... refund them", "cuts the negation"],
    ["I do not do refunds.", "I do refunds", "cuts the negation"],
    ["Please don't, um, delete the drafts.", "delete the drafts", "cuts the negation"],
    ["I think that we can't.", "I think that we can", "cuts the negation"],
    ["The old pricing page should not come back.", "The old pricing page", "cuts the negation"],
    ["Tickets are non-refundable.", "Tickets are refundable", "cuts the negation"],
    ["We do not want tabs. We refund them in full.", "We do not ... refund them in full", "from another clause"],
    ["We launch on Friday. Theo is back on Monday.", "We launch on Monday", "two sentences"],
    ["First fix the search, then move the banner.", "then move the banner ... First fix the search", "another order"],
    ["Keep the banner.", "[Lose the banner]", "no spoken word"],
    ["Keep the banner.", "...", "no spoken word"],
  ])("%s → %s", (said, quote, reason) => {
    expect(check(said, quote)).toMatchObject({ verdict: "rejected", reason: expect.stringContaining(reason) });
  });

  test("the report gives the nearest real words, with the difference marked", () => {
    const { nearest } = check(
      "Fine. Please make the header dark blue on every page. Thanks.",
      "make the header light blue on every page",
    );
    expect(nearest).toMatchObject({
      text: "Please make the header dark blue on every page.",
      time: "00:00:10",
      speaker: "Dana",
    });
    expect(nearest.difference).toEqual([
      { in: "both", text: "make the header" },
      { in: "quote", text: "light" },
      { in: "transcript", text: "dark" },
      { in: "both", text: "blue on every page." },
    ]);
  });
});

describe("without punctuation", () => {
  test.each([
    ["that is not urgent okay so we need a bigger logo and thats it", "We need a bigger logo.", "verified"],
    ["we never got the email but the form should say thank you", "The form should say thank you.", "verified"],
    ["if the bank agrees we switch to weekly payouts", "We switch to weekly payouts.", "needs-context"],
    ["we switch to weekly payouts unless the bank objects", "We switch to weekly payouts.", "needs-context"],
    ["i dont think we should raise the fee", "We should raise the fee.", "needs-context"],
    ["so please dont delete the drafts folder", "Delete the drafts folder.", "rejected"],
    ["i never told you to delete the drafts folder", "Delete the drafts folder.", "rejected"],
    ["we will not really refund them", "We will refund them.", "rejected"],
  ])("%s → %s", (said, quote, verdict) => expect(check(said, quote).verdict).toBe(verdict));
});

describe("in other languages", () => {
  test.each([
    ["German", "Wir werden die Seite nicht löschen.", "Wir werden die Seite löschen"],
    ["German, at the end", "Wir löschen die alte Seite nicht.", "Wir löschen die alte Seite"],
    ["French", "Nous n'allons pas supprimer la page.", "supprimer la page"],
    ["Spanish", "No vamos a borrar la página de precios.", "vamos a borrar la página de precios"],
    ["Portuguese", "Nós não vamos apagar a página.", "Nós vamos apagar a página"],
    ["Italian", "Non dobbiamo cancellare la pagina.", "dobbiamo cancellare la pagina"],
    ["Dutch", "We gaan de pagina niet verwijderen.", "We gaan de pagina verwijderen"],
    ["Polish", "Nie chcemy usuwać tej strony.", "chcemy usuwać tej strony"],
    ["Russian", "Мы не будем удалять эту страницу.", "Мы будем удалять эту страницу"],
    ["Chinese", "请不要删除这个页面。", "要删除这个页面"],
    ["Japanese", "このページは削除しないでください。", "このページは削除し"],
  ])("%s: the whole sentence verifies, and cutting its negation is rejected", (_, said, cut) => {
    expect(check(said, said).verdict).toBe("verified");
    expect(check(said, cut)).toMatchObject({ verdict: "rejected", reason: expect.stringContaining("negation") });
  });

  test.each([
    ["Portuguese no is a preposition", "Eu quero o botão no topo da página.", "topo da página"],
    ["German um is a word", "Bitte den Knopf nach oben, das ist alles.", "Bitte den Knopf nach oben"],
    ["非常 negates nothing", "这个按钮非常重要。", "重要"],
  ])("%s", (_, said, quote) => expect(check(said, quote).verdict).toBe("verified"));

  test.each([
    ["Swedish", "Vi ska inte ta bort den i morgon.", "ta bort den i morgon"],
    ["Czech", "Tu stránku zítra nebudeme mazat vůbec.", "Tu stránku zítra"],
    ["Turkish", "Bu sayfayı yarın silmek istemiyoruz.", "Bu sayfayı yarın silmek"],
    ["Ukrainian", "Ми не будемо видаляти цю сторінку.", "будемо видаляти цю сторінку"],
    ["Korean", "그 페이지는 삭제하지 마세요.", "그 페이지는 삭제하지"],
    ["Hindi", "हम यह पेज नहीं हटाएंगे।", "हम यह पेज हटाएंगे"],
    ["Thai", "เราจะไม่ลบหน้านี้", "ลบหน้านี้"],
  ])("%s: a cut inside a sentence needs context", (_, said, cut) => {
    expect(check(said, said).verdict).toBe("verified");
    expect(check(said, cut)).toMatchObject({ verdict: "needs-context", source: { text: said } });
  });

  test.each([
    ["このかきを買います。", "このかぎを買います"],
    ["Это мой заказ и всё.", "Это мои заказ и всё"],
    ["Wir könnten die Seite löschen.", "Wir können die Seite löschen"],
  ])("a mark or a letter that makes another word is no slip: %s", (said, quote) =>
    expect(check(said, quote).verdict).toBe("rejected"),
  );
});
