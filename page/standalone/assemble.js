// Makes the single file and the site from `src/` and the compiled engine. `page/build` runs it.
// Usage: node assemble.js FOLDER_OF_THE_BINDINGS OUTPUT_FOLDER

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const MOST_BYTES = 3_500_000;

const [bindings = "", out = ""] = process.argv.slice(2).map((path) => resolve(path));
/** @param {string} path */
const source = (path) => join(import.meta.dirname, "..", path);
/** @param {string} text */
const digest = (text) => createHash("sha256").update(text).digest("base64");

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles } = buildSync({
    entryPoints: [source(entry)],
    alias: { "warodds-bindings": join(bindings, "warodds.js") },
    // The bindings can also fetch their WebAssembly from beside them, which is never asked here.
    define: { "import.meta.url": '""' },
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

const engine = gzipSync(readFileSync(join(bindings, "warodds_bg.wasm")), { level: 9 });
const icon = `data:image/svg+xml;base64,${readFileSync(source("src/icon.svg"), "base64")}`;

/**
 * `index.html` with all that it needs inside it.
 * @param {string} entry
 * @param {string} [head]
 */
function page(entry, head = "") {
  const [script, style] = [bundle(entry), bundle("src/style.css")];
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${digest(script)}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${digest(style)}'`,
    "worker-src 'self' blob:",
    "img-src 'self' data:",
    "connect-src data:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const scripts = [
    `<script type="text/plain" id="engine">${engine.toString("base64")}</script>`,
    `<script type="text/plain" id="worker">${bundle("standalone/worker.js")}</script>`,
    `<script type="module">${script}</script>`,
  ];
  const guard = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`;
  return readFileSync(source("src/index.html"), "utf8")
    .replace("<title>", () => `${guard}${head}<title>`)
    .replaceAll("/assets/icon.svg", icon)
    .replace(/<script .*<\/script>/, "")
    .replace(/<link rel="stylesheet" .*/, () => `<style>${style}</style>`)
    .replace("</body>", () => `${scripts.join("\n")}</body>`);
}

const file = page("src/main.js");
const bytes = Buffer.byteLength(file);
if (bytes >= MOST_BYTES) throw new Error(`warodds.html has grown to ${bytes} bytes`);

const site = join(out, "site");
rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
writeFileSync(join(out, "warodds.html"), file);

const links = `<link rel="manifest" href="manifest.webmanifest" /><link rel="apple-touch-icon" href="icon.png" />`;
const index = page("standalone/site.js", links);
const worker = readFileSync(source("standalone/service-worker.js"), "utf8");
writeFileSync(join(site, "index.html"), index);
writeFileSync(join(site, "service-worker.js"), worker.replace("%VERSION%", digest(index)));
for (const path of ["src/icon.svg", "standalone/icon.png", "standalone/manifest.webmanifest"]) {
  copyFileSync(source(path), join(site, path.replace(/.*\//, "")));
}
console.log(`${join(out, "warodds.html")} (${(bytes / 1e6).toFixed(2)} MB)\n${site}`);
