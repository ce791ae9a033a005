// What is particular to each home of the page: WebAssembly, the static site and the server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";

import {
  agreesWith,
  clash,
  openText,
  chances,
  control,
  example,
  press,
  set,
  withPage,
} from "./driving.js";
import { BUILT, SINGLE_FILE, launchBrowser, serve } from "./launch.js";
import { loadEngine } from "../standalone/engine.js";

const browser = await launchBrowser();
after(() => browser.close());

test("WebAssembly answers every example as the server does, to the last digit", async (t) => {
  const [server, answer] = [await serve(), await loadEngine()];
  t.after(server.stop);
  /** @type {import("../src/types.js").Start} */
  const { examples } = JSON.parse(answer("start", Buffer.of()));
  for (const { name, draft } of examples) {
    for (const route of ["inspect", "odds", "roll"]) {
      const body = JSON.stringify({ draft, seed: "7" });
      const headers = { "content-type": "application/json" };
      const served = await fetch(`${server.address}api/${route}`, {
        method: "POST",
        headers,
        body,
      });
      assert.equal(served.status, 200);
      assert.equal(answer(route, Buffer.from(body)), await served.text(), `${name}: ${route}`);
    }
  }
});

test("the single file solves or simulates a war as the command line does, with no network", () =>
  withPage(browser, SINGLE_FILE, async (page) => {
    await page.context().setOffline(true);
    await page.reload();
    await example(page, "The war for the Amber Coast");
    await control(page, "#shared", "Most battles in the war").fill("3");
    await agreesWith(page, "../scenarios/war.toml", ...set("war.max_battles=3"));
    // So many events can fall in too many ways to be solved.
    const events = [..."abcdefghijkl"].map((name) => `rules.events.${name}.chance=0.5`);
    const war = ["war.max_battles=3", "battles=50000", ...events];
    await openText(page, clash(war.join("\n")));
    await agreesWith(page, ...set(...war));
    assert.match(await page.innerText("#outlook"), /50,000 simulated wars/);
  }));

test("the site works under a sub-path and offline, and takes up a new version", async (t) => {
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
  let edition = "";
  const host = createServer(({ url = "" }, response) => {
    const file = url.replace("/games/odds/", `${BUILT}/site/`).replace(/\/$/, "/index.html");
    if (!file.startsWith(BUILT) || !existsSync(file)) return void response.writeHead(404).end();
    const type = Object.entries(types).find(([ending]) => ending === extname(file))?.[1];
    const text = readFileSync(file, "latin1").replace(/(?<=const VERSION = "|<h1>)/, edition);
    response.writeHead(200, { "content-type": type ?? "application/octet-stream" });
    response.end(text, "latin1");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  t.after(() => host.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (host.address());

  await withPage(browser, `http://127.0.0.1:${port}/games/odds/`, async (page) => {
    await page.waitForFunction("navigator.serviceWorker.controller");
    await control(page, "#attacker", "Dragons").fill("2");
    edition = "Next";
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await page.locator("#alert", { hasText: "new version" }).waitFor();
    host.close().closeAllConnections();
    await press(page, "Reload");
    await page.locator("h1", { hasText: "Next" }).waitFor();
    await agreesWith(page, ...set("attacker.dragons=2"));
  });
});

test("when the server goes the odds are marked, and when it returns they catch up", async (t) => {
  const first = await serve();
  t.after(first.stop);
  await withPage(browser, first.address, async (page) => {
    const before = await chances(page);
    first.stop();
    await once(first.child, "exit");
    await control(page, "#attacker", "Dragons").fill("2");
    await page.locator(".stale #status", { hasText: "Trying again" }).waitFor();
    assert.deepEqual(await chances(page), before);
    t.after((await serve("--port", new URL(first.address).port)).stop);
    await page.waitForSelector('body[aria-busy="false"]:not(.stale)');
    await agreesWith(page, ...set("attacker.dragons=2"));
  });
});
