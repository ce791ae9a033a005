// The Design view's answers are the command line's, from the server and from WebAssembly.

/** @import { Answer, Book, DesignQuestion } from "../src/types.js" */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { after, describe, test } from "node:test";

import { BOOK, SECOND, printed } from "./designing.js";
import { serve } from "./launch.js";
import { loadEngine } from "../standalone/engine.js";

// In a worker, this is how the engine tells of its progress.
Object.assign(globalThis, { postMessage() {} });

const server = await serve();
after(server.stop);

/** @type {Record<string, (body: string) => Promise<string>>} */
const engines = {
  async server(body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${server.address}api/design`, { method: "POST", headers, body });
    return (await response.text()).split("\n").at(-1) ?? "";
  },
  WebAssembly: async (body) => (await loadEngine())("design", Buffer.from(body)),
};

/** @type {(paths: string[], edition?: string) => Book} */
const bookOf = (paths, edition) => ({
  files: [...paths, ...(edition ? [edition] : [])].map((path) => ({
    name: basename(path),
    text: readFileSync(path, "utf8"),
    typed: null,
  })),
  battle: "",
  places: [],
  edition: basename(edition ?? ""),
});

/** @type {(...args: string[]) => Record<string, any[]>} */
const tables = (...args) => JSON.parse(printed(...args, "--format", "json")).tables;

for (const [name, engine] of Object.entries(engines)) {
  /** @type {(book: Book, question: DesignQuestion) => Promise<Answer>} */
  const ask = async (book, question) =>
    JSON.parse(await engine(JSON.stringify({ book, question })));

  describe(name, () => {
    test("review and orders give the commands' CSV", async () => {
      const [ambush, table] = ["ambush", "our-table"].map(
        (it) => `../scenarios/house-rules/${it}.toml`,
      );
      const reviewed = await ask(bookOf([`${table}`, `${ambush}`], SECOND), {
        kind: "review",
        thorough: false,
      });
      assert.equal(
        reviewed.csv,
        printed("review", `${ambush}`, "--rules", SECOND, "--format", "csv"),
      );
      const secret = "../scenarios/secret-orders.toml";
      const ordered = await ask(bookOf([secret]), { kind: "orders" });
      assert.equal(ordered.csv, printed("orders", secret, "--format", "csv"));
    });

    test("the targets stand as check finds them", async () => {
      const judged = (await ask(bookOf(BOOK), { kind: "targets" })).tables.flatMap(
        ({ data }) => data,
      );
      const [checked = []] = Object.values(tables("check", ...BOOK));
      assert.equal(judged.length, 19);
      assert.deepEqual(
        judged.map((row) => [row["verdict"], row["value"]]),
        checked.map((row) => [row.verdict, row.probability]),
      );
    });

    test("a war before and after has the figures of compare", async () => {
      const war = "../scenarios/war.toml";
      const [book, baseline] = [bookOf([war], SECOND), bookOf([war])];
      const answer = await ask(book, { kind: "compare", baseline, label: "A", whole_book: false });
      const shown = new Map(
        answer.tables.flatMap(({ data }) => data).map((row) => [row["metric"], row]),
      );
      const moves = tables("compare", war, "--rules-b", SECOND)["moves"]?.filter(
        (it) => it.cell_a === 0,
      );
      assert.ok(moves?.some(({ metric }) => metric.startsWith("war.")));
      for (const { metric, a, b } of moves ?? []) {
        assert.deepEqual([shown.get(metric)?.["a"], shown.get(metric)?.["b"]], [a, b], metric);
      }
    });

    test("a sweep has the odds of the same grid", async () => {
      const [file = "", metric] = [BOOK[0], "either.tier.light.or_worse"];
      const along = ["defender", "attacker"].map((side) => {
        return { path: `${side}.general.strategy`, from: "B3", to: "B6", words: null };
      });
      const { tables } = await ask(bookOf([file]), { kind: "sweep", along, metric });
      const { cells } = JSON.parse(printed("odds", file, "--metric", metric, "--format", "json"));
      assert.deepEqual(
        tables[0]?.data.map((row) => row["probability"]),
        cells.map((/** @type {any} */ cell) => cell.metrics[metric].probability),
      );
    });
  });
}
