// The live page in a real browser, checked against the command line.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, serve, warodds } from "./table.js";

const server = await serve();
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  server.stop();
});

/**
 * A test with a page of its own, which fails on any script error or blocked resource.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 */
function pageTest(name, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    // The browser also logs each bad value that the server rightly refuses.
    page.on("console", (line) => line.text().includes("422") || faults.push(line.text()));
    await page.goto(server.address);
    await settled(page);
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

/** @param {Page} page */
const settled = (page) => page.waitForSelector('body[aria-busy="false"]');

/** @type {(page: Page, region: string, label: string) => import("playwright-core").Locator} */
const control = (page, region, label) => page.locator(region).getByLabel(label, { exact: true });

/**
 * The page shows the headline, and each side's chance to win, that `warodds odds` gives.
 * @param {Page} page
 * @param {...string} args
 */
async function agreesWith(page, ...args) {
  await settled(page);
  assert.equal(await page.innerText("#alert"), "");
  const [cell] = JSON.parse(warodds("odds", "--format", "json", ...args)).cells;
  assert.equal(await page.textContent("#headline"), cell.headline);
  const printed = warodds("odds", ...args).matchAll(
    /^(?:Attacker|Defender) wins(?: the war)? +(\S+)/gm,
  );
  const expected = Array.from(printed, (match) => match[1]);
  assert.deepEqual(await page.locator("#balance b").allTextContents(), expected);
}

/** @param {...string} assignments */
const set = (...assignments) => assignments.flatMap((assignment) => ["--set", assignment]);

pageTest("a clash follows its controls to the odds of the command line", async (page) => {
  await agreesWith(page);
  await control(page, "#attacker", "Troops").fill("12,000");
  await control(page, "#defender", "Troops").fill("4000");
  await control(page, "#defender", "Fortification").selectOption("castle");
  await control(page, "#attacker", "Strategy").selectOption("G5");
  await control(page, "#attacker", "More: Dragons").click();
  await control(page, "#attacker", "Dragons").press("ArrowUp");
  await control(page, "#defender", "Home territory").check();
  await control(page, "#defender", "Tactics").check();
  await control(page, "#attacker", "Add to Help").click();
  await page.locator("#attacker .entry summary").click();
  await control(page, "#attacker", "Obstacle").fill("2");
  await page.getByRole("button", { name: "Rules" }).click();
  await control(page, "#rules", "Reading of damage").selectOption("margin");
  await agreesWith(
    page,
    ...set("attacker.troops=12000", "defender.troops=4000", "defender.fortification=castle"),
    ...set("attacker.general.strategy=G5", "attacker.dragons=2", "defender.home_territory=true"),
    ...set("defender.general.skills=tactics", "rules.damage=margin"),
    ...set('attacker.help.speech={ kind = "orate", skill = "B4", ob = 2 }'),
  );
  assert.match(await page.innerText("#outlook"), /numbers \+3D, held to \+1D by the castle/);
});

pageTest("a banner conflict follows its controls too", async (page) => {
  await page.selectOption("#library", { label: "New: Banner conflict" });
  await control(page, "#attacker", "Banners").fill("4 = 1, 6 = 3");
  await control(page, "#shared", "Initiative").fill("30%");
  await control(page, "#defender", "Add to Players").click();
  await control(page, "#defender", "Add to Travel papers").click();
  await page.keyboard.type("Westmarch");
  await control(page, "#defender", "Chance to travel").fill("0.4");
  await agreesWith(
    page,
    ...["--system", "banners", ...set("attacker.banners={ 4 = 1, 6 = 3 }", "initiative=0.3")],
    ...set('defender.players.spy={ travel = ["Westmarch"], chance = 0.4 }'),
  );
  assert.match(await page.innerText("#outlook"), /Player 1 \(infiltrator\)/);
});

pageTest("a war gets the simulated odds of the command line", async (page) => {
  await page.selectOption("#library", { label: "The war for the Amber Coast" });
  await control(page, "#shared", "Most battles in the war").fill("7");
  await agreesWith(page, "../scenarios/war.toml", ...set("war.max_battles=7"));
});

pageTest("a bad value gets its message beside it, and survives a reload", async (page) => {
  const dragons = control(page, "#defender", "Dragons");
  await dragons.fill("99");
  await page.reload();
  await settled(page);
  assert.equal(await dragons.inputValue(), "99");
  assert.equal(await dragons.getAttribute("aria-invalid"), "true");
  const message = page.locator(`#${await dragons.getAttribute("aria-describedby")}`);
  assert.match(await message.innerText(), /outside the limits of 0 to 16/);
  await dragons.fill("1");
  await agreesWith(page, ...set("defender.dragons=1"));
  assert.equal(await page.locator(".message").count(), 0);
});

pageTest("names stay text", async (page) => {
  const name = `<img src=x onerror="alert(1)"> "].__proto__ Þórr 龍`;
  await page.locator("#attacker .banner input").fill(name);
  await control(page, "#attacker", "Add to Named NPCs").click();
  await page.keyboard.insertText(name);
  await page.reload();
  await settled(page);
  assert.equal(await page.textContent("#balance .attacker span"), name);
  assert.equal(await page.textContent('#outlook th[scope="rowgroup"]'), name);
  await page.click("#roll");
  await page.locator("#story li", { hasText: name }).first().waitFor();
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

pageTest("a link of the first version still opens, and a damaged one says so", async (page) => {
  // Links are a promise to those who have kept them. Never change this one.
  await page.goto("about:blank");
  await page.goto(
    `${server.address}#v1=eyJzeXN0ZW0iOiJjbGFzaCIsImZpbGUiOiJkdWVsIiwibm90ZXMiOiJPbmUgZGllIGVhY2guIiwidmFsdWVzIjp7InJ1bGVzIjp7InJlZmlnaHRzIjoiMCJ9LCJhdHRhY2tlciI6eyJuYW1lIjoiw57Ds3Jy4oCZcyBob3N0IiwibnBjcyI6WyJXcmVuIl0sImdlbmVyYWwiOnsic3RyYXRlZ3kiOiJCMSIsIndpbGwiOiJCNCJ9fSwiZGVmZW5kZXIiOnsiZ2VuZXJhbCI6eyJzdHJhdGVneSI6IkIxIiwid2lsbCI6IkI0In0sImhlbHAiOltbImxvcmUiLHsia2luZCI6Indpc2UiLCJza2lsbCI6IkIxIiwib2IiOiIxIn1dXX19LCJrZXB0IjoiW2dyaWRdXG5cInJ1bGVzLnRpZVwiID0gW1wiZGVmZW5kZXJcIiwgXCJhdHRhY2tlclwiXSIsInBsYWNlcyI6WzFdfQ`,
  );
  await settled(page);
  // One die each, no refight, ties to the attacker. The defender must pass its link and succeed
  // against a miss: three even chances.
  assert.deepEqual(await page.locator("#balance b").allTextContents(), ["87.50%", "12.50%"]);
  assert.equal(await page.textContent("#balance .attacker span"), "Þórr’s host");
  assert.equal(await control(page, "#attacker", "Named NPCs 1").inputValue(), "Wren");
  assert.equal(await control(page, "#defender", "Help: name").inputValue(), "lore");

  await page.goto(`${server.address}#v1=cut-sho`);
  await page.locator("#alert", { hasText: "link is damaged" }).waitFor();
});

pageTest("Back returns to what was typed before another scenario was chosen", async (page) => {
  await control(page, "#attacker", "Dragons").fill("3");
  await page.selectOption("#library", { label: "A spy in Rookmere" });
  await page.goBack();
  await control(page, "#attacker", "Dragons").waitFor();
  await agreesWith(page, ...set("attacker.dragons=3"));
});

pageTest("a file is opened, edited in one cell, and saved with its grid", async (page) => {
  await page.setInputFiles("#file", "../scenarios/dragons.toml");
  await page.locator("#grid select").selectOption("5");
  await control(page, "#defender", "Walls breached").check();
  const changes = set("attacker.dragons=5", "defender.breached=true");
  await agreesWith(page, "../scenarios/dragons.toml", ...changes);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.equal(download.suggestedFilename(), "dragons.toml");
  assert.equal(
    warodds("odds", await download.path()),
    warodds("odds", "../scenarios/dragons.toml", ...set("defender.breached=true")),
  );

  await page.getByRole("button", { name: "Keep only this cell" }).click();
  await page.locator("#grid select").waitFor({ state: "detached" });
  assert.equal(await control(page, "#attacker", "Dragons").inputValue(), "5");
  await agreesWith(page, "../scenarios/dragons.toml", ...changes);
});

pageTest("a broken file names its line and leaves the page as it was", async (page) => {
  const buffer = Buffer.from('system = "clash"\nattacker.dragoons = 2');
  await page.setInputFiles("#file", { name: "broken.toml", mimeType: "text/plain", buffer });
  await page.locator("#alert", { hasText: /line 2: unknown key/i }).waitFor();
  assert.equal(await control(page, "#attacker", "Strategy").inputValue(), "B4");
});

pageTest("Roll shows the dice that the command line rolls with its seed", async (page) => {
  await page.click("#roll");
  const verdict = await page.textContent(".verdict");
  const seed = await page.inputValue("#seed");
  /** @type {import("../../src/web/assets/types.js").Story} */
  const story = JSON.parse(warodds("roll", "--seed", seed, "--format", "json"));
  assert.equal(verdict, story.verdict);
  assert.deepEqual(
    await page
      .locator(".die")
      .evaluateAll((dice) => dice.map((die) => Number(die.dataset["pips"]))),
    story.scenes.flatMap((scene) =>
      scene.beats.flatMap((beat) => beat.dice.map((die) => die.pips)),
    ),
  );
});

pageTest("what would help most gives the odds that the change leads to", async (page) => {
  await page.click("#advise");
  const promised = await page
    .locator(".counsel.attacker li", { hasText: /^with a fortress/ })
    .locator("b")
    .textContent();
  await page.keyboard.press("Escape");
  await control(page, "#attacker", "Fortification").selectOption("fortress");
  await settled(page);
  assert.equal(await page.textContent("#balance .attacker b"), promised);
});

pageTest("every example fits a phone, and every control has a label", async (page) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const count = await page.locator("#library optgroup option").count();
  assert.ok(count > 2);
  for (let value = 0; value < count; value++) {
    await page.selectOption("#library", String(value));
    await settled(page);
    assert.equal(await page.innerText("#alert"), "");
    for (const pane of ["attacker", "field", "defender"]) {
      await page.click(`#panes [value="${pane}"]`);
      assert.ok(
        (await page.evaluate(() => document.documentElement.scrollWidth)) <= 360,
        `${value} ${pane}`,
      );
    }
    const unlabelled = await page.$$eval(
      "input, select",
      (/** @type {HTMLInputElement[]} */ inputs) =>
        inputs.filter((input) => !input.labels?.length && !input.ariaLabel).length,
    );
    assert.equal(unlabelled, 0);
  }
});
