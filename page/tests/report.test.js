// A run's report in a real browser, checked against the CSV files beside it.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchBrowser, warodds } from "./launch.js";

const folder = mkdtempSync(join(tmpdir(), "warodds-"));
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const DUEL = `
system = "clash"
rules.refights = 0
attacker = { npcs = ["Ser Aldric"], general = { strategy = 1, will = 4 } }
defender = { troops = 100, general = { strategy = 1, will = 4 } }
`;

/**
 * Runs a scenario with exact odds, and returns the address of its report.
 * @param {string} name
 * @param {string} more
 * @param {...string} options
 */
function run(name, more, ...options) {
  writeFileSync(join(folder, `${name}.toml`), DUEL + more);
  warodds("run", join(folder, `${name}.toml`), "--exact", "--out", folder, ...options);
  return pathToFileURL(join(folder, name, "report.html")).href;
}

const grid = run(
  "grid",
  `[grid]
  "attacker.bonus_dice" = [0, 1, 2]
  "attacker.troops" = { from = 1, to = 250 }
  "rules.tie" = ["defender", "draw"]`,
  "--no-charts",
);
const [header, ...summary] = readFileSync(join(folder, "grid", "summary.csv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(","));
/** @param {string[]} row */
const win = (row) => Number(row[header.indexOf("attacker_win")]);

const CASES = [
  "name,attacker.troops,attacker.dragons,defender.dragons,attacker.bonus_dice,defender.bonus_dice," +
    "defender.fortification,attacker.home_territory,defender.home_territory",
  "The long and terrible siege of the high pass in midwinter,900,1,0,0,1,castle,no,yes",
  '"</script><img src=x> & \u202e co",50,0,1,2,0,none,yes,no',
  "",
].join("\n");
writeFileSync(join(folder, "cases.csv"), CASES);
const cases = run("cases", "", "--cases", join(folder, "cases.csv"));

/**
 * A test with a page of its own, which fails on any script error or blocked resource.
 * @param {string} name
 * @param {string} address
 * @param {(page: Page) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} options
 */
function reportTest(name, address, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage(options);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => faults.push(line.text()));
    await page.goto(address);
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

/** @type {(page: Page, label: string) => import("playwright-core").Locator} */
const control = (page, label) => page.locator(`[aria-label="${label}"]`);

/** @type {(page: Page, heading: string) => Promise<string[]>} */
const column = (page, heading) => page.locator(`#cells [data-title="${heading}"]`).allInnerTexts();

/** @param {Page} page */
const overflow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

reportTest("sorting ranks every cell, not only those on show", grid, async (page) => {
  assert.equal(await page.innerText("#count"), "Cells 1 to 50 of 1,500.");
  for (const extreme of [Math.min, Math.max]) {
    await page.getByRole("button", { name: "Attacker wins" }).click();
    const [first] = await column(page, "Attacker wins");
    assert.ok(Math.abs(parseFloat(first) - 100 * extreme(...summary.map(win))) <= 0.005, first);
  }
});

reportTest("filters narrow the table, and its pages reach the last cell", grid, async (page) => {
  await control(page, "Attacker's bonus dice").selectOption({ label: "2" });
  await control(page, "Attacker's troops, from").fill("221");
  assert.equal(
    await page.innerText("#count"),
    "Cells 1 to 50 of 60 that pass the filters, of 1,500.",
  );
  await page.getByRole("button", { name: "Later" }).click();
  assert.equal((await column(page, "Attacker's troops")).at(-1), "250");
  assert.ok(await page.getByRole("button", { name: "Later" }).isDisabled());
  await control(page, "Attacker's troops, to").fill("3");
  assert.equal(await page.innerText("#count"), "No cell passes the filters.");
});

reportTest(
  "the chart follows its axes, its metric and where the rest is held",
  grid,
  async (page) => {
    await control(page, "Rows").selectOption({ label: "Rule for ties" });
    await control(page, "Columns").selectOption({ label: "Attacker's bonus dice" });
    await control(page, "Attacker's troops, held at").fill("99");
    assert.match(await page.innerText("#chart-note"), /Attacker's troops: 100\./);
    const tiles = page.locator("#chart td.tile");
    // One, two and three dice against one.
    const wins = ["25.00%", "50.00%", "68.75%"];
    assert.deepEqual(await tiles.allInnerTexts(), [...wins, ...wins]);
    // The first row is the lowest, so draws are at the top. With them, 25% against 25% favours nobody.
    assert.equal(
      await tiles.nth(0).evaluate((tile) => tile.style.background),
      "rgb(160, 160, 160)",
    );

    await control(page, "Metric").selectOption({ label: "Defender wins" });
    const losses = ["25.00%", "12.50%", "6.25%", "75.00%", "50.00%", "31.25%"];
    assert.deepEqual(await tiles.allInnerTexts(), losses);
    await control(page, "Metric").selectOption({ label: "Attacker's NPC Ser Aldric ends dead" });
    assert.equal((await column(page, "Attacker's NPC Ser Aldric ends dead")).length, 50);
  },
);

reportTest("a case's name stays text, and its file is saved as it was", cases, async (page) => {
  assert.match((await column(page, "Case"))[1], /^<\/script><img src=x> &/);
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save cases.csv" }).click();
  assert.equal(readFileSync(await (await saving).path(), "utf8"), CASES);
});

reportTest(
  "on a dark phone, charts are dark and their text is full size",
  cases,
  async (page) => {
    assert.equal(await overflow(page), 0);
    const chart = page.locator("figure svg:visible").first();
    const [paper, scale] = await chart.evaluate((svg) => [
      svg.ownerDocument.defaultView?.getComputedStyle(svg.children[2]).fill,
      svg.getBoundingClientRect().width / Number(svg.getAttribute("width")),
    ]);
    assert.equal(paper, "rgb(22, 25, 29)");
    assert.ok(Number(scale) >= 0.95, String(scale));
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

reportTest(
  "on paper, a wide table is not cut",
  cases,
  async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.equal(await overflow(page), 0);
    assert.deepEqual(await column(page, "Defender's fortification"), ["Castle", "None"]);
  },
  { viewport: { width: 703, height: 1000 } },
);

reportTest(
  "without its script, a report lists its first cells and says so",
  grid,
  async (page) => {
    assert.match(await page.innerText("#first-cells"), /the first 200 of 1,500 cells/);
    assert.ok(await page.isHidden("#explorer"));
  },
  { javaScriptEnabled: false },
);

reportTest("a thinned axis keeps its last value", grid, async (page) => {
  const labels = await page.locator("#chart th.tile").allInnerTexts();
  assert.deepEqual([labels[0], labels.at(-1)], ["1", "250"]);
});

reportTest(
  "the fair cells can be listed, by their numbers in the CSV files",
  grid,
  async (page) => {
    await control(page, "Cells where the fight").selectOption({ label: "is about even" });
    const value = (/** @type {string[]} */ row, name = "") => Number(row[header.indexOf(name)]);
    const fair = summary.filter(
      (row) =>
        Math.abs(win(row) - value(row, "defender_win")) < 0.05 && value(row, "draw") <= win(row),
    );
    assert.deepEqual(
      await column(page, "Cell"),
      fair.slice(0, 50).map(([cell]) => cell),
    );
    assert.match(await page.innerText("header"), new RegExp(`about even in ${fair.length} cells`));
  },
);

reportTest("a reload keeps the reader's choices", grid, async (page) => {
  await control(page, "Metric").selectOption({ label: "Defender wins" });
  await control(page, "Cells where the fight").selectOption({ label: "favours the defender" });
  await control(page, "Attacker's troops, from").fill("30");
  await control(page, "Attacker's bonus dice").selectOption({ label: "1" });
  await control(page, "Columns").selectOption({ label: "Rule for ties" });
  await control(page, "Rows").selectOption({ label: "Attacker's bonus dice" });
  await control(page, "Attacker's troops, held at").fill("7");
  await page.getByRole("button", { name: "Attacker's troops" }).dblclick();
  const before = await page.innerText("#explorer");
  await page.reload();
  assert.equal(await page.innerText("#explorer"), before);
  assert.match(before, /Attacker's troops: 37\./);
});

const NAMES = ["Élan", "Łódź", ...Array.from({ length: 30 }, (_, n) => `Host ${n}`)];
writeFileSync(
  join(folder, "names.csv"),
  ["name,defender.dragons", ...NAMES.map((name) => `${name},0`)].join("\n"),
);
const wide = run(
  "wide",
  `[grid]
  "defender.fortification" = ["none", "wooden_fort"]
  "attacker.home_territory" = [false, true]
  "attacker.bonus_dice" = [0, 1]`,
  ...["--no-charts", "--set", "attacker.troops=100", "--cases", join(folder, "names.csv")],
);

reportTest("a name is found without its accents", wide, async (page) => {
  for (const [typed, name] of Object.entries({ elan: "Élan", LODZ: "Łódź" })) {
    await control(page, "Case").fill(typed);
    assert.deepEqual([...new Set(await column(page, "Case"))], [name]);
  }
});

reportTest(
  "on a phone, a table of four axes shows its odds and says that it scrolls",
  wide,
  async (page) => {
    const odds = await page.locator('#cells [data-title="Attacker wins"]').first().boundingBox();
    assert.ok(odds && odds.x + odds.width <= 390);
    await page.locator(".scrolls:has(#cells) + .sideways").waitFor();
    assert.equal(await overflow(page), 0);
  },
  { viewport: { width: 390, height: 740 } },
);
