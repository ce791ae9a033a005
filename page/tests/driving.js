// Using the page as a GM would, and holding it to the command line.

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { inflateSync } from "node:zlib";

import { warodds } from "./launch.js";

/** Only a broken page takes this long, however busy the machine. */
const TIMEOUT_MS = 60_000;

export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
const DESKTOP = { viewport: { width: 1400, height: 1000 } };

/**
 * Uses a browser that remembers nothing, and fails on any script error or blocked resource.
 * @param {Browser} browser
 * @param {string} address
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} [device]
 */
export async function withPage(browser, address, body, device = DESKTOP) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  // The browser also logs each request that the server rightly refuses.
  page.on("console", (line) => /Failed to load/.test(line.text()) || faults.push(line.text()));
  try {
    await page.goto(address);
    await settled(page);
    await body(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** @param {Page} page */
export const settled = (page) => page.waitForSelector('body[aria-busy="false"]');

/** @type {(page: Page, region: string, label: string) => Locator} */
export const control = (page, region, label) =>
  page
    .locator(region)
    .getByLabel(label, { exact: true })
    .and(page.locator("input, select, button"))
    .first();

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) =>
  page.getByRole("button", { name, exact: true }).first().click();

/** @param {Page} page */
export const board = (page) => page.locator(".board");

/** Waits until play takes the next tap. @param {Page} page */
export const idle = (page) => page.waitForSelector('.board[aria-busy="false"]');

/**
 * Answers the questions of play, in no haste.
 * @type {(page: Page, ...names: string[]) => Promise<void>}
 */
export async function tap(page, ...names) {
  for (const name of names) {
    await idle(page);
    const key = page.locator("dialog").getByRole("button", { name: new RegExp(`^${name}`) });
    await key.click();
  }
  await idle(page);
}

/**
 * Two taps on one spot, whatever is there by the second. They are stamped `gap` milliseconds apart,
 * however slow the machine.
 * @type {(target: Locator, gap: number) => Promise<void>}
 */
export async function doubleTap(target, gap) {
  await target.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  const input = await target.page().context().newCDPSession(target.page());
  const spot = { x: x + width / 2, y: y + height / 2, clickCount: 1 };
  const start = Date.now();
  for (const delay of [0, gap]) {
    await sleep(start + delay - Date.now());
    for (const type of /** @type {const} */ (["mousePressed", "mouseReleased"])) {
      const timestamp = (start + delay) / 1000;
      await input.send("Input.dispatchMouseEvent", { type, button: "left", timestamp, ...spot });
    }
  }
}

/**
 * Types over a name, key by key: Firefox tells of no change that a script has made.
 * @type {(box: Locator, name: string) => Promise<void>}
 */
export async function rename(box, name) {
  await box.selectText();
  await box.pressSequentially(name);
  await box.press("Enter");
}

/** @type {(page: Page, label: string) => Promise<unknown>} */
export const example = (page, label) =>
  page.selectOption("#library", { label }).then(() => settled(page));

/** @param {Page} page */
export const chances = (page) =>
  settled(page).then(() => page.locator("#balance b").allTextContents());

/** @param {...string} assignments */
export const set = (...assignments) => assignments.flatMap((assignment) => ["--set", assignment]);

/**
 * The page shows the headline, and each side's chance to win, that `warodds odds` gives.
 * @param {Page} page
 * @param {...string} args
 */
export async function agreesWith(page, ...args) {
  const shown = await chances(page);
  assert.equal(await page.innerText(".balance #status"), "");
  const [cell] = JSON.parse(warodds("odds", "--format", "json", ...args)).cells;
  assert.equal(await page.textContent("#headline"), cell.headline);
  const wins = /^(?:Attacker|Defender) wins(?: the war)? +(\S+(?: ±\S+)?)/gm;
  assert.deepEqual(
    shown,
    Array.from(warodds("odds", ...args).matchAll(wins), (match) => match[1]),
  );
}

/**
 * Reloads once the address has caught up with the last edit.
 * @param {Page} page
 */
export async function reload(page) {
  await press(page, "Link");
  await page.waitForSelector("dialog input");
  await page.reload();
  await settled(page);
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function openText(page, text) {
  const file = { name: "test.toml", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.setInputFiles("#file", file);
  await page.locator("#title", { hasText: "test" }).waitFor({ state: "attached" });
  await settled(page);
}

/** @type {(more: string) => string} */
export const clash = (more) => `system = "clash"
attacker.general = { strategy = 4, will = 4 }
defender.general = { strategy = 4, will = 4 }
${more}`;

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
export async function play(page, ...names) {
  await press(page, "Odds");
  await page.click('[data-action="play"]');
  await tap(page, ...names);
}

/** @param {string} link */
const unpacked = (link) =>
  inflateSync(Buffer.from(link.replace(/.*#v2=/, ""), "base64url")).toString();

/**
 * Waits until the address, which follows the page by some milliseconds, holds `wanted`. A reload
 * that begins sooner gets the address before, and Chromium then forgets its history entry's state.
 * @type {(page: Page, wanted: string) => Promise<string>}
 */
export async function addressWith(page, wanted) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await sleep(20)) {
    const hash = await page.evaluate(() => location.hash);
    if (hash && unpacked(hash).includes(wanted)) return unpacked(hash);
    assert.ok(Date.now() < deadline, `the address never held ${wanted}`);
  }
}

/** What the address holds. @param {Page} page */
export async function linked(page) {
  await press(page, "Link");
  const link = await page.inputValue("dialog input");
  await page.keyboard.press("Escape");
  return unpacked(link);
}

/** @param {Page} page */
export const prompt = (page) => idle(page).then(() => page.textContent(".prompt"));
