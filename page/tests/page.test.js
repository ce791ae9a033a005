// The page in each of its homes and in two browsers, checked against the command line.

/** @import { Browser, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";

import { agreesWith, board, chances, control, example, idle, press, reload } from "./driving.js";
import { addressWith, rename, set, settled, tap, withPage } from "./driving.js";
import { SINGLE_FILE, launchBrowser, launchFirefox, serve, warodds } from "./launch.js";

/** Links are a promise to those who have kept them. Never change these. */
const LINKS = {
  v1: "#v1=eyJzeXN0ZW0iOiJjbGFzaCIsImZpbGUiOiJkdWVsIiwibm90ZXMiOiJPbmUgZGllIGVhY2guIiwidmFsdWVzIjp7InJ1bGVzIjp7InJlZmlnaHRzIjoiMCJ9LCJhdHRhY2tlciI6eyJuYW1lIjoiw57Ds3Jy4oCZcyBob3N0IiwibnBjcyI6WyJXcmVuIl0sImdlbmVyYWwiOnsic3RyYXRlZ3kiOiJCMSIsIndpbGwiOiJCNCJ9fSwiZGVmZW5kZXIiOnsiZ2VuZXJhbCI6eyJzdHJhdGVneSI6IkIxIiwid2lsbCI6IkI0In0sImhlbHAiOltbImxvcmUiLHsia2luZCI6Indpc2UiLCJza2lsbCI6IkIxIiwib2IiOiIxIn1dXX19LCJrZXB0IjoiW2dyaWRdXG5cInJ1bGVzLnRpZVwiID0gW1wiZGVmZW5kZXJcIiwgXCJhdHRhY2tlclwiXSIsInBsYWNlcyI6WzFdfQ",
};

/** @type {Record<string, (page: Page) => Promise<void>>} */
const tests = {
  async "a clash follows its controls to the odds of the command line"(page) {
    await agreesWith(page);
    await control(page, "#attacker", "Troops").fill("12,000");
    await control(page, "#defender", "Troops").fill("4000");
    await control(page, "#defender", "Fortification").selectOption("castle");
    await control(page, "#attacker", "Strategy").selectOption("G5");
    await control(page, "#attacker", "More: Dragons").click();
    await control(page, "#attacker", "Dragons").press("ArrowUp");
    await control(page, "#defender", "Tactics").check();
    await control(page, "#attacker", "Add a linked test").click();
    await control(page, "#defender", "Add a modifier").click();
    await page.locator("#attacker summary", { hasText: "Character sheet" }).first().click();
    await control(page, "#attacker", "Persona points").fill("2");
    await settled(page);
    // The general's own sum is 5.
    await control(page, "#defender", "More: Steadfastness").click();
    await press(page, "Rules");
    await control(page, "#rules", "Reading of damage").selectOption("margin");
    const armies = [
      ...set("attacker.troops=12000", "defender.troops=4000", "defender.fortification=castle"),
      ...set("attacker.general.strategy=G5", "attacker.dragons=2", "attacker.general.persona=2"),
      ...set("defender.modifiers.Mud=1", "defender.steadfastness=6"),
      ...set('attacker.help.speech={ kind = "orate", skill = "B4", ob = 2 }'),
    ];
    await agreesWith(page, ...armies, ...set("rules.damage=margin"));
    await press(page, "Reset");
    await page.locator("#outlook", { hasText: "Reading of damage: successes" }).waitFor();
    await agreesWith(page, ...armies);
  },

  async "a banner conflict follows its controls too"(page) {
    await example(page, "New: Banner conflict");
    await control(page, "#attacker", "Banners").fill("4 or 6");
    await control(page, "#shared", "Initiative").fill("30%");
    await control(page, "#defender", "Add a player").click();
    await control(page, "#defender", "Add to Travel papers").click();
    await page.keyboard.type("Westmarch");
    await control(page, "#defender", "Chance to travel").fill("0.4");
    await agreesWith(
      page,
      ...["--system", "banners", ...set("attacker.banners={ 4 = 1, 6 = 1 }", "initiative=0.3")],
      ...set('defender.players.spy={ travel = ["Westmarch"], chance = 0.4 }'),
    );
  },

  async "a unit of the user's own gets a control on each side"(page) {
    await press(page, "Rules");
    await page.locator("#rules summary", { hasText: "Kinds of unit" }).click();
    await control(page, "#rules", "Add a kind of unit").click();
    await rename(page.locator(".entry-name:focus"), "elephants");
    await press(page, "Rules");
    await control(page, "#defender", "Elephants").fill("3");
    await agreesWith(page, ...set("rules.units.elephants={}", "defender.elephants=3"));
  },

  async "every bad value gets its message beside it, and survives a reload"(page) {
    const boxes = ["#attacker", "#defender"].map((side) => control(page, side, "Dragons"));
    for (const box of boxes) await box.fill("99");
    await reload(page);
    for (const box of boxes) {
      assert.equal(await box.getAttribute("aria-invalid"), "true");
      const message = page.locator(`#${await box.getAttribute("aria-describedby")}`);
      assert.match(await message.innerText(), /outside the limits of 0 to 16/);
    }
    for (const box of boxes) await box.fill("1");
    await agreesWith(page, ...set("attacker.dragons=1", "defender.dragons=1"));
    assert.equal(await page.locator(".message").count(), 0);
  },

  async "names stay text"(page) {
    const name = `<img src=x onerror="alert(1)"> "].__proto__ Þórr 龍`;
    await page.locator("#attacker .banner input").fill(name);
    await control(page, "#attacker", "Add to Named NPCs").click();
    await page.locator("input:focus").fill(name);
    await reload(page);
    assert.equal(await page.textContent("#balance .attacker span"), name);
    assert.equal(await page.textContent('#outlook th[scope="rowgroup"]'), name);
    await press(page, "Roll it for me");
    await page.locator(".story li", { hasText: name }).first().waitFor();
    assert.equal(await page.locator('img[src="x"]').count(), 0);
  },

  async "a link of the first version still opens, and a damaged one says so"(page) {
    await page.evaluate((hash) => (location.hash = hash), LINKS.v1);
    await page.locator("#balance", { hasText: "Þórr’s host" }).waitFor();
    // One die each, no refight, ties to the attacker. The defender must pass its link and succeed
    // against a miss: three even chances.
    assert.deepEqual(await chances(page), ["87.50%", "12.50%"]);
    assert.equal(await control(page, "#attacker", "Named NPCs 1").inputValue(), "Wren");
    assert.equal(await control(page, "#defender", "Help: name").inputValue(), "lore");

    await page.evaluate(() => (location.hash = "#v1=cut-sho"));
    await page.locator("#alert", { hasText: "link is damaged" }).waitFor();
  },

  async "Undo, Back and a new tab all find what was typed"(page) {
    await control(page, "#attacker", "Dragons").fill("3");
    await press(page, "Swap the sides");
    await page.waitForSelector('[data-path="defender.dragons"] input[value="3"]');
    await press(page, "Undo");
    await example(page, "A spy in Rookmere");
    await addressWith(page, "Rookmere");
    await page.goBack();
    await page.waitForSelector('[data-path="attacker.dragons"] input[value="3"]');
    await agreesWith(page, ...set("attacker.dragons=3"));
    await press(page, "Roll it for me");
    const verdict = await page.textContent(".verdict");

    const tab = await page.context().newPage();
    await tab.goto(page.url().replace(/#.*/, ""));
    await agreesWith(tab, ...set("attacker.dragons=3"));
    await press(tab, "Last roll");
    assert.equal(await tab.textContent(".verdict"), verdict);
  },

  async "a rename is carried through, and a removal asks first"(page) {
    await example(page, "A spy in Rookmere");
    await page.locator("#variations select").selectOption("Rookmere");
    const before = await chances(page);
    const name = control(page, "#attacker", "Players: name");
    await rename(name, "Radomir");
    await page.locator(".refused", { hasText: "already called" }).waitFor();
    await rename(name, "Mila");
    await page.locator("#variations", { hasText: "Mila:" }).waitFor();
    assert.deepEqual(await chances(page), before);

    await press(page, "Remove Mila");
    await page.locator("dialog", { hasText: "A Banner Lord seldom dies" }).waitFor();
    await press(page, "Cancel");
    await page.click("#expectations summary");
    await page.locator('#expectations [data-status="met"]').nth(3).waitFor();
  },

  async "a double tap removes one NPC"(page) {
    await example(page, "The council of Ashlow");
    await control(page, "#attacker", "Remove Named NPCs 1").dblclick();
    await control(page, "#attacker", "Named NPCs 3").waitFor({ state: "detached" });
    await press(page, "Undo");
    await control(page, "#attacker", "Named NPCs 3").waitFor();
  },

  async "a broken file names its line and leaves the page as it was"(page) {
    await page.setInputFiles("#file", "tests/broken.toml");
    await page.locator("#alert", { hasText: /line 2: unknown key/i }).waitFor();
    await agreesWith(page);
  },

  async "a roll shows the dice that the command line rolls with its seed"(page) {
    await press(page, "Roll it for me");
    const verdict = await page.textContent(".verdict");
    const seed = await page.getByLabel("Seed").last().inputValue();
    /** @type {import("../src/types.js").Roll} */
    const story = JSON.parse(warodds("roll", "--seed", seed, "--format", "json"));
    assert.equal(verdict, story.verdict);
    const dice = story.scenes.flatMap((scene) => scene.beats.flatMap((beat) => beat.dice));
    assert.deepEqual(
      await page.$$eval(".die", (dice) => dice.map((die) => Number(die.dataset["pips"]))),
      dice.map((die) => die.pips),
    );
  },

  async "real dice give the command line's odds, outlast a reload, and carry survivors on"(page) {
    await example(page, "The ford");
    await press(page, "Play with real dice");
    await tap(page, "1", "Undo", "3", ..."66544211", "5");
    const told = warodds("play", "../scenarios/the-ford.toml", "--dice", "3;[66544211];5");
    const [, spend, keep] = /Spend: (\S+) to win the battle. Keep: (\S+)\.$/m.exec(told) ?? [];
    await page.keyboard.press("Escape");
    await reload(page);
    await press(page, "Go on playing");
    await idle(page);
    assert.deepEqual(await board(page).locator(".pair button").allTextContents(), [
      `Spendto win: ${spend}`,
      `Keepto win: ${keep}`,
    ]);

    await tap(page, "Spend", "2", "2", "4", "5", "1");
    await press(page, "Carry the survivors on");
    await press(page, "Drop them");
    await page.locator("#alert", { hasText: "These are the survivors" }).waitFor();
    const next = join(mkdtempSync(join(tmpdir(), "warodds-")), "next.toml");
    const record = ["--dice", "3;[66544211];5;spend;[54];2;4;5;1", "--survivors", next];
    warodds("play", "../scenarios/the-ford.toml", ...record);
    await agreesWith(page, next);
    rmSync(dirname(next), { recursive: true });
  },

  async "a tap on a suggestion or on the chart gives the odds that it shows"(page) {
    for (const action of ["What would help most?", "Chart the odds"]) {
      await press(page, action);
      const offer = page.locator(".offer").first();
      const promised = (await offer.locator("b").first().textContent()) ?? "?";
      await offer.click();
      await page.locator("#balance .attacker b", { hasText: promised }).waitFor();
    }
  },

  async "the players' view and its link hold nothing of the enemy but its name"(page) {
    await example(page, "The council of Ashlow");
    await press(page, "Players’ view");
    await press(page, "The Ashlow council");
    await page.locator("#players", { hasText: "Old Maro" }).waitFor();
    assert.doesNotMatch(await page.innerText("body"), /Dame Sorrel|Home territory/);
    const held = await addressWith(page, '{"players":');
    assert.match(held, /Old Maro/);
    assert.doesNotMatch(held, /Dame Sorrel|Home territory/i);
    await page.reload();
    await press(page, "Leave the players’ view");
    await page.locator("#outlook", { hasText: "Dame Sorrel" }).waitFor();
  },
};

// Playwright can only download and print in Chromium.
/** @type {typeof tests} */
const chromiumTests = {
  async "a file is opened, edited in one variation, and saved with its grid"(page) {
    const file = "../scenarios/dragons.toml";
    await page.setInputFiles("#file", file);
    await page.locator("#variations select").selectOption("5");
    await control(page, "#defender", "Walls breached").check();
    const changes = set("attacker.dragons=5", "defender.breached=true");
    await agreesWith(page, file, ...changes);

    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
    assert.equal(download.suggestedFilename(), "dragons.toml");
    const expected = warodds("odds", file, ...set("defender.breached=true"));
    assert.equal(warodds("odds", await download.path()), expected);

    await press(page, "Keep only this variation");
    await press(page, "Drop them");
    await page.locator("#variations select").waitFor({ state: "detached" });
    assert.equal(await control(page, "#attacker", "Dragons").inputValue(), "5");
    await agreesWith(page, file, ...changes);
  },

  async "every example fits a phone and prints on one page, and every control has a label"(page) {
    await page.setViewportSize({ width: 320, height: 640 });
    const count = await page.locator("#library optgroup option").count();
    assert.ok(count > 2);
    for (let value = 0; value < count; value++) {
      await page.selectOption("#library", String(value));
      await settled(page);
      assert.equal(await page.innerText("#status"), "");
      for (const pane of ["attacker", "defender", "rules", "field"]) {
        await page.click(`#panes [value="${pane}"]`);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, 320, `${value} ${pane}`);
      }
      const unlabelled = await page.$$eval(
        "input, select",
        (/** @type {HTMLInputElement[]} */ all) =>
          all.filter((input) => !input.labels?.length && !input.ariaLabel).length,
      );
      assert.equal(unlabelled, 0);
      const printed = (await page.pdf()).toString("latin1");
      assert.equal(printed.match(/\/Type \/Page\b/g)?.length, 1, `${value}`);
    }
  },
};

const server = await serve();
after(server.stop);

for (const [home, launch, address, all] of /** @type {const} */ ([
  ["served, in Chromium", launchBrowser, server.address, tests],
  ["as one file, in Chromium", launchBrowser, SINGLE_FILE, { ...tests, ...chromiumTests }],
  ["as one file, in Firefox", launchFirefox, SINGLE_FILE, tests],
])) {
  describe(home, () => {
    /** @type {Browser} */
    let browser;
    before(async () => void (browser = await launch()));
    after(() => browser.close());
    for (const [name, body] of Object.entries(all)) {
      test(`${home}: ${name}`, () => withPage(browser, address, body));
    }
  });
}
