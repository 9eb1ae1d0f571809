import { QuotesRejected, verify } from "../../workflow/verify.js";
import { printError } from "../failure.js";
import type { Options } from "../options.js";
import { presentVerdict } from "../present-verdicts.js";
import { count, respond } from "../terminal.js";

export async function verifyCommand(proposals: string, options: Options): Promise<void> {
  const { quotes } = await verify(proposals, options.transcript!);
  const tally = (verdict: string): number => quotes.filter((quote) => quote.verdict === verdict).length;
  const failure = tally("rejected") > 0 ? new QuotesRejected(quotes, "") : undefined;
  if (!(failure && options.json)) {
    respond(options, { quotes }, (page) => {
      for (const quote of quotes) presentVerdict(page, quote);
      page.gap().line(`${count(quotes.length, "quote")}: ${tally("verified")} verified, ${tally("needs-context")} in need of context, ${tally("rejected")} rejected.`);
    });
  }
  if (!failure) return;
  printError(failure, options.json === true, { quotes });
  process.exitCode = failure.exitCode;
}
