// Draws the app's icon as the PNG files that installing needs: icons.mjs SVG FOLDER SIZE...
import { readFileSync, writeFileSync } from "node:fs";
import { Resvg, initWasm } from "@resvg/resvg-wasm";

const [source, folder, ...sizes] = process.argv.slice(2);
await initWasm(
  readFileSync(new URL("../node_modules/@resvg/resvg-wasm/index_bg.wasm", import.meta.url)),
);
for (const size of sizes) {
  const drawing = new Resvg(readFileSync(source), {
    fitTo: { mode: "width", value: Number(size) },
  });
  writeFileSync(`${folder}/icon-${size}.png`, drawing.render().asPng());
}
