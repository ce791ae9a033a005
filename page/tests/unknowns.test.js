// An enemy that the GM cannot see.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, agreesWith, control, example, press, prompt, set, withPage } from "./driving.js";
import { launchBrowser, serve } from "./launch.js";

const [server, browser] = [await serve(), await launchBrowser()];
after(() => browser.close());
after(server.stop);

/** @type {(name: string, body: (page: Page) => Promise<void>) => unknown} */
const onPhone = (name, body) => test(name, () => withPage(browser, server.address, body, PHONE));

/** @type {(page: Page, what: string, box: string, typed: string) => Promise<void>} */
async function doubt(page, what, box, typed) {
  await page.locator("#defender").getByRole("button", { name: "Unsure of something?" }).click();
  await control(page, "dialog", "Unsure of").selectOption({ label: what });
  await control(page, "dialog", box).fill(typed);
  await press(page, "OK");
}

/** @param {Page} page */
const closed = (page) => page.waitForSelector("dialog", { state: "detached" });

onPhone("a number, an ability, a flag and a fortification can each be unsure", async (page) => {
  await press(page, "Defender");
  await control(page, "#defender", "Dragons").fill("0 or 2");
  await doubt(page, "Strategy", "It may be", "4 or 6");
  await closed(page);
  await doubt(page, "Home territory", "Yes, in %", "40");
  await closed(page);
  await doubt(page, "Fortification", "Castle, in %", "130");
  await page.locator("dialog .error", { hasText: "add up to 100" }).waitFor();
  await control(page, "dialog", "Castle, in %").fill("30");
  await press(page, "OK");
  await closed(page);
  const rest = set("defender.dragons=0 or 2", "defender.general.strategy=4 or 6");
  rest.push(...set('unknown."defender.home_territory"=0.4'));
  await agreesWith(page, ...rest, ...set('unknown."defender.fortification"={none=7,castle=3}'));
  assert.match((await page.textContent("#outlook")) ?? "", /Worst for[^]*\(matters most\)/);

  await press(page, "None 70%, Castle 30% (unsure)");
  assert.equal(await control(page, "dialog", "Castle, in %").inputValue(), "30");
  await press(page, "No longer unsure");
  await closed(page);
  await agreesWith(page, ...rest);
});

onPhone("play asks what the unknowns really are, and Undo brings them back", async (page) => {
  await example(page, "Scouting the Greywater host");
  await press(page, "Odds");
  await press(page, "Play with real dice");
  await control(page, "dialog", "Defender's dragons").selectOption("3");
  await press(page, "Draw the rest by chance");
  await page.waitForSelector("dialog form:valid");
  const troops = await control(page, "dialog", "Defender's troops").inputValue();
  await press(page, "Play");
  assert.match((await prompt(page)) ?? "", /Marchwardens/);
  await press(page, "Close");
  assert.equal(await control(page, "#defender", "Dragons").inputValue(), "3");
  assert.equal(await control(page, "#defender", "Troops").inputValue(), troops);
  await page.click('#panes [data-action="undo"]');
  await agreesWith(page, "../scenarios/scouting.toml", ...set("Plan=Scorpions"));
});
