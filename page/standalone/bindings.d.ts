/** What wasm-bindgen makes of `src/page/wasm.rs`. */
declare module "warodds-bindings" {
  export function initSync(from: { module: WebAssembly.Module }): void;
  export function answer(route: string, body: Uint8Array): string;
}
