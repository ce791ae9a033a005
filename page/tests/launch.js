// The binary and a headless browser, for the page's tests.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

const BINARY = process.env["WARODDS"] || "../target/debug/warodds";

/** Where `page/build` puts the single file and the site. */
export const BUILT = "../target/page";
export const SINGLE_FILE = pathToFileURL(`${BUILT}/warodds.html`).href;

/**
 * Runs a command, and returns what it prints.
 * @param {...string} args
 */
export function warodds(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8", maxBuffer: 1 << 26 });
}

/**
 * Starts `warodds serve` on a free port, unless it is given one.
 * @param {...string} args
 */
export async function serve(...args) {
  const child = spawn(BINARY, [
    "serve",
    ...(args.includes("--port") ? [] : ["--port", "0"]),
    ...args,
  ]);
  const ended = once(child, "exit").then(() => Promise.reject(new Error("warodds serve ended")));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  return { address: String(address), stop: () => child.kill(), child };
}

/**
 * @param {string} variable Of the environment, which may give the browser's path.
 * @param {string[]} names What it may be called on PATH.
 */
function find(variable, names) {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] || onPath.find(existsSync);
  if (!path) throw new Error(`no ${names[0]} on PATH: install it, or set ${variable}`);
  return path;
}

/** The stock browser, by WebDriver BiDi. Playwright is pinned: 1.66 sends a command that Firefox ESR lacks. */
export function launchFirefox() {
  const executablePath = find("FIREFOX", ["firefox-esr", "firefox"]);
  return firefox.launch({ channel: "moz-firefox", executablePath });
}

export function launchBrowser() {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}
