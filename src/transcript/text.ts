// Control characters drive terminals, and direction overrides make text read as something else.
// oxlint-disable-next-line no-control-regex
const UNSAFE = /[\u0000-\u0008\u000e-\u001f\u007f-\u009f\u200b\u202a-\u202e\u2066-\u2069]/g;

/** One line of plain text, safe to print and to store. */
export function plainText(text: string): string {
  return text
    .replace(UNSAFE, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}
