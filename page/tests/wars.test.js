// Conditions, events and a whole war, on a phone.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, agreesWith, chances, clash, openText, play, press, prompt } from "./driving.js";
import { set, settled, tap, withPage } from "./driving.js";
import { launchBrowser, serve } from "./launch.js";

const [server, browser] = [await serve(), await launchBrowser()];
after(() => browser.close());
after(server.stop);

/** @type {(name: string, body: (page: Page) => Promise<void>) => unknown} */
const onPhone = (name, body) => test(name, () => withPage(browser, server.address, body, PHONE));

const WAR = "war.max_battles = 3\nrules.tiers.superficial.troop_loss = 0.3\n";

/** @type {(page: Page, path: string) => Promise<import("playwright-core").Locator>} */
async function unfolded(page, path) {
  const part = page.locator(`#gm [data-path="${path}"]`);
  await part.evaluate((it) => {
    for (
      let fold = it.closest("details");
      fold;
      fold = fold.parentElement?.closest("details") ?? null
    ) {
      fold.open = true;
    }
  });
  return part;
}

onPhone("a condition is built from lists, and read back into them", async (page) => {
  const rule = 'rules.modifiers.zeal = { dice = 3, always = "attacker"';
  await openText(page, clash(`${WAR}${rule}, unless = ["enemy.wins >= 2 * own.wins"] }`));
  await settled(page);
  await press(page, "Rules");
  const unless = await unfolded(page, "rules.modifiers.zeal.unless");
  const boxes = await unless.locator("select, input").all();
  const shown = await Promise.all(boxes.map((box) => box.inputValue()));
  assert.deepEqual(shown, ["enemy.wins", ">=", "2", "own.wins"]);
  await unless.getByRole("button", { name: /^Remove/ }).click();

  const needs = await unfolded(page, "rules.modifiers.zeal.needs");
  await needs.getByRole("button", { name: /^Add/ }).press("Enter");
  await needs.getByLabel("Fact").selectOption({ label: "This side's share of troops left" });
  await needs.getByLabel("Comparison").selectOption({ label: "is below" });
  await needs.getByLabel("Number").fill("80%");
  const zeal = "rules.modifiers.zeal={dice=3,always='attacker',needs=['own.troops_left<80%']}";
  await agreesWith(page, ...set(...WAR.trim().split("\n"), zeal));
});

onPhone("an event is added with one tap, and play asks whether it happens", async (page) => {
  await openText(page, clash(`${WAR}rules.refights = 0`));
  const before = await chances(page);
  await press(page, "Rules");
  await unfolded(page, "rules.events");
  await press(page, "Add an event");
  await (await unfolded(page, "rules.events.Event 1.chance")).locator("input").fill("50%");
  await (await unfolded(page, "rules.events.Event 1.own.wound_dice")).locator("input").fill("2");
  assert.notDeepEqual(await chances(page), before);
  await play(page, "2", "0", "3");
  assert.match(`${await prompt(page)}`, /Event 1/);
  await tap(page, "Yes");
  assert.match(`${await prompt(page)}`, /Attacker, 5D/);
  assert.match(await page.innerText("dialog .story"), /Event 1/);
});

onPhone("a war has a row for each battle, and its advice says when to spend", async (page) => {
  const war = "war = { max_battles = 12, battle.1.defender.bonus_dice = 9 }";
  await openText(page, clash(war).replace("will", "persona = 2, will"));
  await settled(page);
  await press(page, "Odds");
  const rows = page.locator(".timeline tbody:visible");
  assert.equal(await rows.count(), 10);
  await press(page, "Show all 12 battles");
  const last = await rows.last().locator("tr:first-child td").allTextContents();
  assert.deepEqual(last.slice(3), await chances(page));

  await press(page, "What would help most?");
  const best = page.locator(".advice.attacker .offer").first();
  assert.match(await best.innerText(), /^Persona in battle 2\b/);
  const promised = await best.locator("b").innerText();
  await best.click();
  await page.locator("#balance b", { hasText: promised }).waitFor();
});
