import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

/** The text that a PDF made by pdfkit shows, a line for each run, read through each font's own map to Unicode. */
export function textOfPdf(path) {
  const objects = new Map(
    [...readFileSync(path, "latin1").matchAll(/(\d+) 0 obj\n(.*?)\nendobj/gs)].map(([, id, body]) => [id, body]),
  );
  const stream = (id) =>
    inflateSync(Buffer.from(/stream\n(.*)\nendstream/s.exec(objects.get(id))[1], "latin1")).toString("latin1");
  const reference = (body, key) => new RegExp(`/${key} (\\d+) 0 R`).exec(body)[1];
  const decode = (hex) => Buffer.from(hex.replaceAll(" ", ""), "hex").swap16().toString("utf16le");
  const glyphs = (font) =>
    [...stream(reference(objects.get(font), "ToUnicode")).matchAll(/\[(.*)\]/g)].flatMap(([, list]) =>
      [...list.matchAll(/<(.*?)>/g)].map(([, hex]) => decode(hex)),
    );
  const pages = [...objects.values()].filter((body) => /\/Type \/Page\b/.test(body));
  return pages
    .flatMap((page) =>
      [...stream(reference(page, "Contents")).matchAll(/\/(F\d+) [\d.]+ Tf\n(.*?)\nET/gs)].map(([, font, shown]) => {
        const map = glyphs(reference(objects.get(reference(page, "Resources")), font));
        return [...shown.matchAll(/<(\w+)>/g)]
          .flatMap(([, hex]) => hex.match(/..../g).map((glyph) => map[Number.parseInt(glyph, 16)]))
          .join("");
      }),
    )
    .join("\n");
}
