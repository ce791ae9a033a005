// Measures how fast the WebAssembly simulates the siege, after `page/build`: npm run rate
//
// The page would solve the siege, so it is made a war of one battle, with twelve events that change
// nothing and fall in too many ways to be solved. Their coins count against the rate.
// Two sizes are timed, and their difference leaves out the time to read the scenario and solve it.

import { readFileSync } from "node:fs";

import { loadEngine } from "./engine.js";

const SIEGE = new URL("../../tests/cases/siege.toml", import.meta.url);
const [FEW, MANY, ROUNDS] = [100_000, 1_000_000, 15];
/** Once for the odds, and once for the risks given each side's win of the war, or neither's. */
const PASSES = 4;
const IDLE = { chance: "0.5", own: { wound_dice: "-1" } };
const events = Object.fromEntries(Array.from("abcdefghijkl", (name) => [name, IDLE]));

const answer = await loadEngine();
const { draft } = JSON.parse(answer("open", readFileSync(SIEGE)));

/** @param {number} battles */
function leastSeconds(battles) {
  const values = {
    ...draft.values,
    rules: { events },
    battles: String(battles),
    war: { max_battles: "1" },
  };
  const question = Buffer.from(JSON.stringify({ draft: { ...draft, values } }));
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    const { method } = JSON.parse(answer("odds", question)).outlook;
    if (!method.includes(battles.toLocaleString("en"))) throw new Error(`it played ${method}`);
    return (performance.now() - start) / 1000;
  });
  return Math.min(...times);
}

const seconds = leastSeconds(MANY) - leastSeconds(FEW);
console.log(`${((PASSES * (MANY - FEW)) / seconds / 1e6).toFixed(0)} million battles a second`);
