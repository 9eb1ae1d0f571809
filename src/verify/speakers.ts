import { fold } from "./fold.js";
import type { Stream } from "./speech.js";

const partsOf = (name: string): string[] =>
  fold(name)
    .split(/[\s,.:;()[\]_-]+/)
    .filter(Boolean);

/**
 * The streams that a cited name can mean: the speaker of that very name or else, as "Dana" does for
 * "Dana Reyes (Acme)", those whose names hold all of it. Speech with no name may be anyone's.
 */
export function streamsOf(cited: string, streams: readonly Stream[]): Set<Stream> {
  const named = streams.map((stream) => ({ stream, parts: partsOf(stream.speaker ?? "") }));
  const whole = partsOf(cited).join(" ");
  const short = partsOf(cited.replace(/\([^()]*\)/g, " "));
  const exact = named.filter(({ parts }) => parts.join(" ") === whole);
  const meant =
    exact.length > 0
      ? exact
      : named.filter(({ parts }) => short.length > 0 && short.every((part) => parts.includes(part)));
  return new Set([...meant.map(({ stream }) => stream), ...streams.filter(({ speaker }) => speaker === null)]);
}
