/** Text as one word of a POSIX shell command, whatever it holds. */
export const shellQuote = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;
