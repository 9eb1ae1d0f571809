/** Makes text inert inside a line of Markdown: no emphasis, code, maths, HTML, images or automatic links. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~$@#]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}

export function unescapeMarkdown(text: string): string {
  return text.replace(/\\([!-/:-@[-`{-~])/g, "$1");
}

/** A URL that cannot end its `[text](...)` early. */
export function markdownUrl(url: string): string {
  return url.replace(/[()<>\\ ]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}
