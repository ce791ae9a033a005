// The binary and a headless browser, for the page's tests.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const BINARY = process.env["WARODDS"] || "../target/debug/warodds";

/**
 * Runs a command, and returns what it prints.
 * @param {...string} args
 */
export function warodds(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8", maxBuffer: 1 << 26 });
}

/**
 * Starts `warodds serve` on a free port.
 * @param {...string} args
 */
export async function serve(...args) {
  const child = spawn(BINARY, ["serve", "--port", "0", ...args]);
  const ended = once(child, "exit").then(() => Promise.reject(new Error("warodds serve ended")));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  return { address: String(address), stop: () => child.kill() };
}

export function launchBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env["CHROMIUM"] || onPath.find(existsSync);
  if (!executablePath) throw new Error("no Chromium on PATH: install it, or set CHROMIUM");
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
