// A GM at the table: on a phone, with hasty thumbs, two tabs and the Back button.

/** @import { Locator, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { agreesWith, board, chances, control, doubleTap, example, idle } from "./driving.js";
import { PHONE, clash, linked, openText, play, press, prompt, rename } from "./driving.js";
import { addressWith, set, settled, tap, withPage } from "./driving.js";
import { launchBrowser, serve } from "./launch.js";

/** Players keep their links. Never change this. */
const OLD_PLAYERS_LINK =
  "#v2=eJxtkcFqwzAMhl_F_LCbCV2hFHzb6J5ggx1GD0qsLCauHWx1XSl59-GEJmPsJkv69P-Sbxg8XTllmBsCnRgGbx2r6K1qY7LQ6Jisd2GpWJtVS1_xnJR0rCy3HCwnrfa7arN5UBLVdooqaDQxCGcp00mEmp5TiYcUa6qdd3KF2VTbnUbu4iXAYGYxatwn_wPsfwH7BQjspJv7PdXsYXBIdIH-g6-sOw0xZ1d7xjhquPxOCaYln1kjO8sZ5uM2RTDrBvp-qqc1U_vY9HN774KFQZ2YeluENMSJL8CrJBL-vKohRg-NctgZujteOp4foUGneA4Cg8dDUY3CMOHs_XjUkCjkp5KqPTU9xuOoF7PL9RazhzWzmD2WQbmjxLa8NNoYZZbByzc1Mv13hXH8AWpns9E";

/** The whole of "The ford", from its first link to its last Die of Fate. */
const FORD = ["3", ..."66544211", "5", "Spend", "2", "2", "4", "5", "1"];

const [server, browser] = [await serve(), await launchBrowser()];
after(() => browser.close());
after(server.stop);

/** @type {(name: string, body: (page: Page) => Promise<void>) => unknown} */
const onPhone = (name, body) => test(name, () => withPage(browser, server.address, body, PHONE));
/** @type {typeof onPhone} */
const onDesktop = (name, body) => test(name, () => withPage(browser, server.address, body));

/** @param {Page} page */
async function newTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(server.address);
  await settled(tab);
  return tab;
}

/** Holds up the engine's renames, as a slow phone does. @param {Page} page */
const slowEdits = (page) =>
  page.route("**/api/edit", (route) => setTimeout(() => route.continue().catch(() => {}), 400));

/** @param {Locator} box @param {string} text */
async function retype(box, text) {
  await box.selectText();
  await box.pressSequentially(text);
}

onPhone("nothing of the enemy is in the players' view, its link or its handout", async (page) => {
  const raid = "The dawn raid on Sedgemoor";
  await example(page, raid);
  const secret = /against|forewarned/;
  assert.match((await page.textContent("#outlook")) ?? "", secret);
  await press(page, "Odds");
  await press(page, "Players’ view");
  await press(page, "House Lisov");
  await page.locator("#players", { hasText: "Multiples of banners" }).waitFor();
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const handout = (await page.textContent("#handout")) ?? "";
  for (const shown of [await page.innerText("body"), handout, await linked(page)]) {
    assert.match(shown, /Multiples of banners/);
    assert.doesNotMatch(shown, secret);
  }

  // The GM goes on in another tab, and the players' address must not follow.
  const [address, tab] = [page.url(), await newTab(page)];
  await control(tab, "#attacker", "Banners").fill("9");
  await page.waitForSelector('[data-path="attacker.banners"] input[value="9"]', {
    state: "attached",
  });
  assert.doesNotMatch(await linked(page), /draft/);
  assert.equal(page.url(), address);
});

onPhone("a players' link of an earlier version still opens", async (page) => {
  await page.goto(server.address + OLD_PLAYERS_LINK);
  await page.reload();
  await page.locator("#players", { hasText: "The old ford" }).waitFor();
  assert.match(await page.innerText("#players"), /25\.00%[^]*Strategy B1/);
});

onPhone("during play the players see the odds from there", async (page) => {
  await example(page, "The ford");
  const before = await chances(page);
  await play(page, "3", ..."66544211");
  const now = await board(page).locator(".pan b").allTextContents();
  assert.notDeepEqual(now, before);
  await press(page, "Close");
  await press(page, "Players’ view");
  await page.click("dialog .attacker");
  await page.waitForSelector("#players .pan");
  assert.deepEqual(await page.locator("#players .pan b").allTextContents(), now);
});

onPhone("an older tab follows its battle, and leaves another tab's alone", async (page) => {
  await example(page, "The ford");
  const tab = await newTab(page);
  await play(tab, ...FORD);
  const verdict = await prompt(tab);
  await control(page, "#attacker", "More: Dragons").click();
  await play(page);
  assert.equal(await prompt(page), verdict);
  await press(page, "Close");

  await example(page, "New: Banner conflict");
  await press(page, "Attacker");
  await control(page, "#attacker", "Banners").fill("5");
  await tab.reload();
  assert.equal(await prompt(tab), verdict);
  await press(tab, "Close");
  await tab.click('#panes [data-action="undo"]');
  await tab.click('#panes [data-action="undo"]');
  await play(tab);
  assert.match((await prompt(tab)) ?? "", /Die of Fate/);
});

onPhone("the battle that an earlier version stored opens, with its undos", async (page) => {
  const { state } = JSON.parse(await linked(page));
  const later = structuredClone(state);
  later.draft.values.attacker.dragons = "3";
  later.play = { draft: later.draft, entries: ["2"] };
  await page.goto(`${server.address}assets/icon.svg`);
  await page.evaluate(
    (stored) => (localStorage.clear(), localStorage.setItem("warodds.battles", stored)),
    JSON.stringify([state, later]),
  );
  await page.goto(server.address);
  await agreesWith(page, ...set("attacker.dragons=3"));
  await play(page);
  assert.match((await prompt(page)) ?? "", /dragons/);
  await press(page, "Close");
  await page.click('#panes [data-action="undo"]');
  await page.waitForSelector("#in-play", { state: "hidden" });
  await agreesWith(page);
});

onPhone("edits made during play are carried on, and starting again asks first", async (page) => {
  await example(page, "The ford");
  await play(page, ...FORD);
  const verdict = await prompt(page);
  await press(page, "Start again");
  await press(page, "Cancel");
  assert.equal(await prompt(page), verdict);
  await press(page, "Close");
  await press(page, "Defender");
  await control(page, "#defender", "Dragons").fill("5");
  await play(page);
  await press(page, "Carry the survivors on");
  await press(page, "Drop them");
  await page.locator("#alert", { hasText: "These are the survivors" }).waitFor();
  assert.equal(await control(page, "#defender", "Dragons").inputValue(), "5");
});

onPhone("of two NPCs with one name, only the one that is retyped changes", async (page) => {
  await openText(page, clash('attacker.npcs = ["Tam"]'));
  await control(page, "#attacker", "Add to Named NPCs").click();
  await page.keyboard.type("Tam\n");
  await page.locator("#attacker .message.error").waitFor();
  await rename(control(page, "#attacker", "Named NPCs 2"), "Ida");
  await page.locator("#attacker .message.error").waitFor({ state: "detached" });
  assert.deepEqual(JSON.parse(await linked(page)).state.draft.values.attacker.npcs, ["Tam", "Ida"]);
});

onPhone("what is tapped and typed straight after a name goes where it was meant", async (page) => {
  await slowEdits(page);
  await example(page, "New: Banner conflict");
  await control(page, "#attacker", "Add a player").tap();
  await settled(page);
  const [name, old] = [control(page, "#attacker", "Players: name"), "Player 1"];
  /** @param {string} name */
  const card = (name) => page.getByRole("group", { name, exact: true });
  await retype(name, "Mila");
  await control(page, "#attacker", "Add to Travel papers").tap();
  await card(old).waitFor({ state: "detached" });
  await page.keyboard.type("Eastmarch");

  // A second name that is half typed as the first arrives, and a removal before the second has.
  await control(page, "#attacker", "Add a player").tap();
  await page.keyboard.type("Bo");
  await retype(name, "Mil");
  await card("Bo").waitFor();
  await page.keyboard.type("ena");
  await card("Bo").getByLabel("Remove Bo").tap();
  await card("Bo").waitFor({ state: "detached" });
  await retype(name, "Ada");
  await card("Milena").getByLabel("Remove Milena").tap();
  await page.locator("#attacker .entry").waitFor({ state: "detached" });
  await page.click('#panes [data-action="undo"]');
  const { players } = JSON.parse(await linked(page)).state.draft.values.attacker;
  assert.deepEqual([players[0][0], players[0][1].travel], ["Ada", ["Eastmarch"]]);
});

onPhone("a fold that is opened straight after a name stays open", async (page) => {
  await slowEdits(page);
  await control(page, "#attacker", "Add a fighter").tap();
  await settled(page);
  await page.keyboard.type("Brand");
  await page.locator("#attacker .entry summary").first().tap();
  await page.getByRole("group", { name: "Brand", exact: true }).waitFor();
  await settled(page);
  assert.equal(await page.locator("#attacker .entry details[open]").count(), 1);
});

onDesktop("dropping the variations beside a typo keeps the values in view", async (page) => {
  await openText(page, clash('[grid]\n"attacker.dragons" = [1, 4]'));
  await page.locator("#variations select").selectOption("4");
  await control(page, "#defender", "Dragons").fill("x");
  await press(page, "Drop the variations and targets");
  await press(page, "Drop them");
  await page.waitForSelector('[data-path="attacker.dragons"] input[value="4"]');
  await control(page, "#defender", "Dragons").fill("0");
  await agreesWith(page, ...set("attacker.dragons=4"));
});

onDesktop("the page asks for lasting storage, and warns until it has it", async (page) => {
  await page.locator("#may-forget", { hasText: "seven days" }).waitFor();
  await page.evaluate(() => (navigator.storage.persist = async () => true));
  await control(page, "#attacker", "More: Dragons").click();
  await page.waitForSelector("#may-forget", { state: "hidden" });
});

onPhone("a double tap is one tap, on a number, a face, Undo or a dialog", async (page) => {
  await example(page, "The ford");
  await press(page, "Odds");
  /** @param {string} name */
  const key = (name) => page.locator("dialog").getByRole("button", { name, exact: true });
  await doubleTap(page.locator('[data-action="play"]'), 150);
  const first = await prompt(page);
  for (const gap of [80, 250]) {
    await doubleTap(key("3"), gap);
    assert.match((await prompt(page)) ?? "", /8D/);
    await doubleTap(key("4"), gap);
    assert.equal(await board(page).locator(".tray .die").count(), 1);
    await doubleTap(key("Undo"), gap);
    assert.match((await prompt(page)) ?? "", /8D/);
    await doubleTap(key("Undo"), gap);
    assert.equal(await prompt(page), first);
  }
  assert.equal(await page.locator("dialog").count(), 1);
});

onPhone("units are asked for one at a time, so that no wound is missed", async (page) => {
  await openText(page, clash("attacker.dragons = 2"));
  await play(page, "2");
  for (const [request, pips] of [
    ["Number 1 of 2: tap its die.", "6"],
    ["Number 1 of 2: tap the die that a 6 adds.", "4"],
    ["Number 2 of 2: tap its die.", "1"],
  ]) {
    await board(page).getByText(String(request)).waitFor();
    await tap(page, String(pips));
  }
  assert.match(await page.innerText(".story"), /\(2 of 2\)\s*0 successes, and wounded/);
});

onPhone("a unit's own dice come before those that its sixes add", async (page) => {
  await openText(page, clash("rules.units.dragons.dice = 2\nattacker.dragons = 1"));
  await play(page, "2", "6", "1", "4");
  assert.match(await page.innerText(".story"), /\(1 of 1\)\s*2 successes, and wounded/);
});

onPhone("Back closes a dialog, and a reload keeps the battle and its faces", async (page) => {
  await example(page, "The ford");
  await play(page, "3", "6", "5");
  await addressWith(page, '"faces":[6,5]');
  await page.reload();
  await idle(page);
  assert.equal(await board(page).locator(".tray .die").count(), 2);
  await page.goBack();
  await page.waitForSelector("dialog", { state: "detached" });
  assert.equal(await page.textContent("#title"), "The ford");
  await press(page, "Back to the dice");
  await idle(page);
  assert.equal(await board(page).locator(".tray .die").count(), 2);

  // A dialog that is closed leaves no step for Back to waste.
  await press(page, "Close");
  await page.goBack();
  await page.locator("#title", { hasText: "Clash of Kings" }).waitFor({ state: "attached" });
});

onPhone("Back is not spent on a dialog that was closed a moment before", async (page) => {
  await example(page, "The ford");
  await play(page, "3");
  // The browser tells of a closing with its next frame, which a slow phone draws after Back.
  await page.locator("dialog").evaluate((dialog) => {
    const holdBack = (/** @type {Event} */ event) => event.stopPropagation();
    addEventListener("close", holdBack, { capture: true, once: true });
    addEventListener("popstate", () => dialog.dispatchEvent(new Event("close")), { once: true });
  });
  await press(page, "Close");
  await page.goBack();
  await page.locator("#title", { hasText: "Clash of Kings" }).waitFor({ state: "attached" });
});

onPhone("a war announces each battle, and is not begun again once it is won", async (page) => {
  const war = `rules.refights = 0
    attacker.npcs = ["Ida"]
    war = { max_battles = 3, battle.3 = { "defender.fortification" = "castle" } }`;
  await openText(page, clash(war).replace("will = 4 }", "will = 4, deeds = 1 }"));
  await play(page, ..."4111", "2");
  assert.match(await board(page).innerText(), /Battle 1: Attacker \d[^]*to win the war/);
  await tap(page, "Keep", "4");
  assert.match(await board(page).innerText(), /Battle 1: a win for Defender\./);
  await tap(page, "6");
  assert.match(await board(page).innerText(), /Battle 1 is over\. Defender won\.[^]*Battle 2: /);
  await tap(page, ..."4111", "2", "Keep", "0", "6");
  assert.equal(await prompt(page), "Defender won the war in 2 battles.");
  await press(page, "Carry the survivors on");
  await page.locator("#alert", { hasText: "The war is over" }).waitFor();
  assert.equal(JSON.parse(await linked(page)).state.draft.values.war, undefined);
});

onDesktop("a roll lists its dead and carries on, and an old one says whose it is", async (page) => {
  const doomed = `rules.refights = 0
    rules.fate_dies_on = 3
    attacker.npcs = 40
    name = "test of arms"`;
  await openText(page, clash(doomed));
  await press(page, "Roll it for me");
  await page.waitForSelector(".verdict");
  await page.locator("dialog").getByLabel("Seed").fill("1");
  await press(page, "Replay");
  await page.waitForSelector('.story[aria-busy="false"] .casualties');
  const lost = await page.locator(".casualties li").count();
  await press(page, "Carry the survivors on");
  await page.locator("#alert", { hasText: "These are the survivors" }).waitFor();
  assert.equal(await page.locator('[data-path="attacker.npcs"] input').count(), 40 - lost);

  await example(page, "The ford");
  await press(page, "Last roll");
  await page.locator("dialog", { hasText: "This was rolled for “test of arms”" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Carry the survivors on" }).count(), 0);
});

onDesktop("a war's answer comes before its form, and its handout waits for it", async (page) => {
  await page.route("**/api/odds", (route) =>
    setTimeout(() => route.continue().catch(() => {}), 500),
  );
  await page.evaluate(() => (window.print = () => dispatchEvent(new Event("beforeprint"))));
  await page.selectOption("#library", { label: "The war for the Amber Coast" });
  await press(page, "Print a handout");
  await page.locator("#handout", { hasText: "King Hroth" }).waitFor({ state: "attached" });
  await settled(page);
  const tiers = await page.locator("#outlook table").first().boundingBox();
  assert.ok(tiers && tiers.y + tiers.height < 1000, JSON.stringify(tiers));
});

onDesktop("a war's handout has every battle, in type that can be read", async (page) => {
  for (const battles of [2, 60]) {
    await example(page, "The ford");
    await openText(page, clash(`war.max_battles = ${battles}`));
    const printed = await page.locator("#handout").evaluate((handout) => {
      dispatchEvent(new Event("beforeprint"));
      const table = /** @type {HTMLElement} */ (handout.querySelector(".timeline table"));
      const right = (/** @type {Element?} */ box) => box?.getBoundingClientRect().right ?? 0;
      return {
        rows: table.querySelectorAll("tbody:not([hidden])").length,
        points: parseFloat(getComputedStyle(table).fontSize) * table.currentCSSZoom * 0.75,
        overhang: right(table) - right(table.parentElement),
      };
    });
    assert.equal(printed.rows, battles);
    assert.ok(printed.points >= 7 && printed.overhang <= 0, JSON.stringify(printed));
  }
});

onDesktop("an older iPhone can pick a file, and has the colours", async (page) => {
  assert.equal(await page.getAttribute("#file", "accept"), null);
  const paper = () =>
    page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--paper"));
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  const dark = await paper();
  assert.notEqual(dark, light);
  assert.match(light + dark, /^(#[0-9a-f]{6}){2}$/);
});
