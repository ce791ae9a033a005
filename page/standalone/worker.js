// Answers one request at a time from the WebAssembly. `page/build` bundles it with the bindings.

import { answer, initSync } from "warodds-bindings";

addEventListener("message", ({ data: { module, route, bytes } }) => {
  initSync({ module });
  postMessage(answer(route, new Uint8Array(bytes)));
});
