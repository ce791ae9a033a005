// Using the Design view as a designer would.

/** @import { Page } from "playwright-core" */

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { warodds } from "./launch.js";

export const BOOK = ["defeats", "fairness", "lives", "wars"].map(
  (stem) => `../scenarios/book/${stem}.toml`,
);
export const SECOND = "../scenarios/editions/second.toml";

/**
 * What a command prints, even if it exits 1 because a target is missed.
 * @param {...string} args
 */
export function printed(...args) {
  try {
    return warodds(...args);
  } catch (error) {
    const { status, stdout } = /** @type {{status: number, stdout: string}} */ (error);
    if (status === 1) return stdout;
    throw error;
  }
}

/** @param {Page} page */
export const idle = (page) => page.waitForSelector('#design[aria-busy="false"]');

/**
 * Presses a button from the keyboard, and waits for all that follows from it.
 * @type {(page: Page, name: string | RegExp) => Promise<unknown>}
 */
export async function use(page, name) {
  await page.getByRole("button", { name, exact: true }).first().press("Enter");
  return idle(page);
}

/** @type {(page: Page, label: string, option: string) => Promise<unknown>} */
export async function choose(page, label, option) {
  await page.getByRole("combobox", { name: label, exact: true }).selectOption({ label: option });
  return idle(page);
}

/** @type {(page: Page, ...files: string[]) => Promise<unknown>} */
export async function openFiles(page, ...files) {
  await page.setInputFiles("#design-files", files);
  // The box is emptied once they are in the book.
  while (await page.inputValue("#design-files")) await sleep(20);
  return idle(page);
}

/**
 * Waits until the book's targets stand so.
 * @type {(page: Page, text: string) => Promise<void>}
 */
export const tally = (page, text) => page.locator("#design-tally", { hasText: text }).waitFor();

/**
 * The cells of the answer's first row that has this text.
 * @type {(page: Page, text: string) => Promise<string[]>}
 */
export async function row(page, text) {
  const found = page.locator('.answer[aria-busy="false"] tbody tr', { hasText: text }).first();
  await found.waitFor({ state: "attached" });
  return found.locator("td:not(.offers)").allTextContents();
}

/**
 * Presses a button that downloads a file, and gives the path of that.
 * @type {(page: Page, name: string | RegExp, folder?: string) => Promise<string>}
 */
export async function download(page, name, folder = mkdtempSync(join(tmpdir(), "warodds-"))) {
  const [file] = await Promise.all([page.waitForEvent("download"), use(page, name)]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}
