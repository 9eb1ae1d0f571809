export interface Row {
  what: string;
  measured: string;
  target: string;
  met: boolean | undefined;
}

export function printRow({ what, measured, target, met }: Row): void {
  console.log(`| ${what} | ${measured} | ${target} | ${met === undefined ? "" : met ? "yes" : "NO"} |`);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}
