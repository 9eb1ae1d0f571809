import { SaysoError } from "../error.js";

export interface Recording {
  url: string;
  /** Seconds to add to a transcript time to reach the same moment in the recording. */
  offset: number;
}

type Seek = (url: URL, seconds: number) => void;

const parameter =
  (name: string, unit = ""): Seek =>
  (url, seconds) =>
    url.searchParams.set(name, `${seconds}${unit}`);

/** Zoom counts from the epoch, so only a link that carries the recording's start can be moved on. */
const seekZoom: Seek = (url, seconds) => {
  const start = Number(url.searchParams.get("startTime"));
  if (start > 0) url.searchParams.set("startTime", String(start + seconds * 1000));
};

const seekStream: Seek = (url, seconds) =>
  url.searchParams.set("nav", JSON.stringify({ playbackOptions: { startTimeInSeconds: seconds } }));

const seekMediaFragment: Seek = (url, seconds) => {
  url.hash = `t=${seconds}`;
};

const PLAYERS: [domain: string, seek: Seek][] = [
  ["fathom.video", parameter("timestamp")],
  ["fireflies.ai", parameter("t")],
  ["loom.com", parameter("t")],
  ["youtube.com", parameter("t", "s")],
  ["youtu.be", parameter("t")],
  ["drive.google.com", parameter("t")],
  ["rev.com", parameter("ts")],
  ["zoom.us", seekZoom],
  ["sharepoint.com", seekStream],
];

export function parseRecordingUrl(link: string): string {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  if (url && ["http:", "https:", "file:"].includes(url.protocol)) return url.href;
  throw new SaysoError(
    "usage",
    `"${link}" is not a link to a recording.`,
    "Give a whole link that starts with https://, http:// or file://.",
  );
}

/** A link that opens the recording at a transcript time, where its player has a way to. */
export function linkTo(recording: Recording, time: number): string {
  const url = new URL(recording.url);
  const player = PLAYERS.find(([domain]) => `.${url.hostname}`.endsWith(`.${domain}`));
  (player?.[1] ?? seekMediaFragment)(url, Math.max(0, Math.floor(time + recording.offset)));
  return url.href;
}
