// The Design view, used in a browser. Its buttons are pressed from the keyboard.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { BOOK, SECOND, choose, download, idle, openFiles } from "./designing.js";
import { printed, row, tally, use } from "./designing.js";
import { chances, control, rename, settled, withPage } from "./driving.js";
import { SINGLE_FILE, launchBrowser, serve, warodds } from "./launch.js";

const [browser, server] = [await launchBrowser(), await serve()];
after(() => (server.stop(), browser.close()));

const HOUSE = ["ambush", "our-table"].map((stem) => `../scenarios/house-rules/${stem}.toml`);
const TIERS = ["Light", "Midi", "Severe", "Traumatic", "Mortal"];

/** @type {(files: string[], body: (page: Page) => Promise<void>, address?: string) => Promise<void>} */
const withBook = (files, body, address = server.address) =>
  withPage(browser, address, async (page) => {
    await use(page, "Design");
    await openFiles(page, ...files);
    await body(page);
  });

/** @type {(page: Page, label: string) => import("playwright-core").Locator} */
const field = (page, label) => control(page, "#design-editor", label);

/** @param {Page} page */
const fileNames = async (page) =>
  (await page.locator(".files small").allTextContents()).map((text) => text.split(" · ")[0]);

/** @type {(page: Page, label: string, ...ends: string[]) => Promise<void>} */
async function tick(page, label, ...ends) {
  const box = page.getByLabel(label, { exact: true }).and(page.locator("#design-tool input"));
  await box.evaluate((it) => it.closest("details")?.setAttribute("open", ""));
  await box.press("Space");
  for (const [index, end] of ends.entries()) {
    await page.getByLabel(`${label}: ${index === 0 ? "from" : "to"}`).fill(end);
  }
  await idle(page);
}

/** @param {Page} page The choices of the guide's `tune`. */
async function tickAsInTheGuide(page) {
  await use(page, "Tune");
  await tick(page, "Rule for ties");
  for (const word of ["Attacker", "Draw"]) {
    await page.getByRole("group", { name: "Rule for ties: values" }).getByLabel(word).uncheck();
    await idle(page);
  }
  await tick(page, "Rally obstacle at Superficial", "1", "2");
  for (const tier of TIERS.slice(-2)) await tick(page, `Fate modifier at ${tier}`, "-2", "0");
  for (const tier of TIERS) await tick(page, `Tolerance of ${tier}`, "2", "7");
}

test("the guide's story, from a suspicion to a saved edition, in the single file", () =>
  withBook(
    BOOK,
    async (page) => {
      await page.context().setOffline(true);
      await use(page, "Review");
      assert.match((await row(page, "lopsided")).join(), /30\.49% and the defender 69\.51%/);
      await tally(page, "7 of 19 targets met");
      await use(page, "Apply: Rule for ties: Coin");
      await tally(page, "8 of 19 targets met");
      await use(page, "Undo");
      await tally(page, "7 of 19 targets met");

      await tickAsInTheGuide(page);
      await use(page, "Tune 9 rules");
      await page.getByText("The best so far meets").waitFor();
      await page.getByText("Every target holds with 9 changes").first().waitFor({ timeout: 0 });
      await use(page, "Accept as an edition");
      await tally(page, "19 of 19 targets met");

      assert.deepEqual((await row(page, "Attacker wins")).slice(2), ["50.00%", "+19.51 pts"]);
      await choose(page, "Show", "The whole book");
      assert.match((await row(page, "The Warden's life")).join(), /pts/);

      const saved = await download(page, "Save tuned.toml");
      assert.equal(readFileSync(saved, "utf8"), readFileSync(SECOND, "utf8").replace(/^#.*\n/, ""));
      warodds("check", "../scenarios/book", "--rules", saved);
    },
    process.env["PAGE"] ?? SINGLE_FILE,
  ));

test("tuning stops when asked and at the next edit, and its best so far can be accepted", () =>
  withBook(BOOK, async (page) => {
    await tickAsInTheGuide(page);
    await use(page, "Tune 9 rules");
    await page.getByText(/The best so far .* with \d+ change/).waitFor();
    await use(page, "Stop");
    await page.getByText("Stopped.").waitFor();
    await use(page, "Accept the best so far");
    assert.ok((await fileNames(page)).includes("tuned.toml"));

    await use(page, "Tune");
    await use(page, "Tune 9 rules");
    await page.getByRole("button", { name: "Stop" }).waitFor();
    await use(page, "Undo");
    await page.getByRole("button", { name: "Stop" }).waitFor({ state: "detached" });
  }));

test("edited files keep their comments and their parents, and run as they are saved", () =>
  withBook(HOUSE, async (page) => {
    await use(page, "Armies");
    await field(page, "Elephants").fill("1");
    await use(page, "Rules");
    assert.equal(await field(page, "Rule for ties").inputValue(), "coin");
    await field(page, "Rule for ties").selectOption("attacker");
    await idle(page);
    await page.locator('#design [data-path="rules.modifiers"] > summary').press("Enter");
    await use(page, "Add a modifier");
    await rename(page.locator("#design .entry-name:focus"), "zeal");
    await page.getByRole("group", { name: "zeal" }).waitFor();
    await idle(page);
    const [, , now] = await row(page, "Attacker wins");

    const archive = await download(page, "Save all");
    const saved = (/** @type {string} */ name) => join(dirname(archive), name);
    execFileSync("unzip", ["-q", archive, "-d", dirname(archive)]);
    const [before, after] = [`${HOUSE[0]}`, saved("ambush.toml")].map((it) =>
      readFileSync(it, "utf8"),
    );
    assert.equal(after?.replace("elephants = 1\n", ""), before);
    assert.match(readFileSync(saved("edition.toml"), "utf8"), /zeal/);
    const pins = ["--set", "Plan=Plain march", "--set", "defender.fortification=none"];
    const odds = printed("odds", saved("ambush.toml"), "--rules", saved("edition.toml"), ...pins);
    assert.equal(now, /^Attacker wins +(\S+)/m.exec(odds)?.[1]);
  }));

test("a pin is the baseline for the armies too, and a figure can be kept as a target", () =>
  withBook(["../scenarios/even-field.toml"], async (page) => {
    const [, before] = await row(page, "Attacker wins");
    await use(page, "Pin today’s odds");
    await use(page, "Keep…: Attacker wins");
    await use(page, "Add the target");
    await tally(page, "2 of 2 targets met");
    await use(page, "Armies");
    await field(page, "Dragons").fill("3");
    await idle(page);
    const [, pinned, now, change] = await row(page, "Attacker wins");
    assert.equal(pinned, before);
    assert.notEqual(now, before);
    assert.match(`${change}`, /^\+/);

    await use(page, "Targets");
    const last = page.locator(".answer tbody tr").last();
    assert.equal(await page.locator(".answer tbody tr").count(), 2);
    assert.match(await last.innerText(), /^Missed/);
    await last.getByRole("button", { name: "Edit" }).click();
    await page.getByLabel("At most").fill("");
    await use(page, "Keep the changes");
    await last.getByText("Met").waitFor();
  }));

test("a point of a sweep leads to its battle, and the sweep can be downloaded", () =>
  withBook([`${BOOK[0]}`], async (page) => {
    await use(page, "Sweep");
    await choose(page, "And this", "Attacker's dragons");
    const csv = readFileSync(await download(page, "Download the CSV"), "utf8");
    assert.match(csv, /^\ufeffattacker.general.strategy,attacker.dragons,metric,probability/);
    assert.match(readFileSync(await download(page, /^Download the chart/), "utf8"), /^<svg/);
    const spot = page.getByTitle(/Strategy: B5; Attacker's dragons: 2\./);
    const shown = (await spot.getAttribute("title"))?.split(" ").at(-1);
    await spot.click();
    await page.getByRole("button", { name: "Pin today’s odds" }).waitFor();
    await idle(page);
    assert.equal((await row(page, "Attacker wins"))[2], shown);
  }));

test("two tabs share the book, and neither undoes the other's work", () =>
  withBook([`${BOOK[0]}`], async (page) => {
    const other = await page.context().newPage();
    await other.goto(server.address);
    await settled(other);
    await use(other, "Design");
    await openFiles(page, `${BOOK[1]}`);
    await openFiles(other, `${BOOK[2]}`);
    await page.getByRole("button", { name: "Save lives.toml" }).waitFor();
    await use(page, "Undo");
    await other.close();
    await page.reload();
    await idle(page);
    assert.deepEqual(await fileNames(page), ["defeats.toml", "lives.toml"]);
  }));

test("an edition that is opened at the table goes into the book, and leaves the battle be", () =>
  withPage(browser, server.address, async (page) => {
    await control(page, "#attacker", "Dragons").fill("2");
    const before = await chances(page);
    await page.setInputFiles("#file", SECOND);
    assert.equal(await field(page, "Rule for ties").inputValue(), "coin");
    await page.goBack();
    await page.locator("#design").waitFor({ state: "hidden" });
    assert.deepEqual(await chances(page), before);
  }));

test("names stay text in every table and chart", () => {
  const name = "<img src=x>&amp;</text>";
  const file = join(mkdtempSync(join(tmpdir(), "warodds-")), "named.toml");
  const army = `{ npcs = ["${name}"], general = { strategy = 4, will = 4 } }`;
  writeFileSync(file, `system = "clash"\nname = "${name}"\nattacker = ${army}\ndefender = ${army}`);
  return withBook([file], async (page) => {
    assert.match(`${await row(page, name)}`, /ends dead/);
    await use(page, "Sweep");
    assert.equal(await page.textContent(".picture desc"), name);
    assert.equal(await page.locator("#design main img, #design parsererror").count(), 0);
  });
});
