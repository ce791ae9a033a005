// The WebAssembly that `page/build` made, for Node.

import { readFileSync } from "node:fs";

const BINDINGS = new URL("../../target/wasm32-unknown-unknown/bindings/", import.meta.url);

export async function loadEngine() {
  const read = (/** @type {string} */ file) => readFileSync(new URL(file, BINDINGS));
  /** @type {import("warodds-bindings")} */
  const bindings = await import(
    `data:text/javascript;base64,${read("warodds.js").toString("base64")}`
  );
  bindings.initSync({ module: new WebAssembly.Module(read("warodds_bg.wasm")) });
  return bindings.answer;
}
