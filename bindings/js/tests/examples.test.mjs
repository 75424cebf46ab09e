// The module must give the figures that the pz command gives.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build, figuresOf, puzzlesIn, pz, solveNatively } from "./compare.mjs";

const slow = readFileSync("tests/slow_examples/questions.txt", "utf8").split("\n");
const quietly = { onListed: () => true };

for (const path of puzzlesIn("examples"))
  test(path, async () => {
    const puzzle = await pz.load(path);
    const isQuick = (ask) => !slow.includes(`${path.slice("examples/".length)}:${ask}`);
    for (const ask of puzzle.questions.filter(isQuick))
      assert.deepEqual(
        [ask, ...Array.from(puzzle.solveAll(ask, {}, quietly), figuresOf)],
        [ask, ...solveNatively(path, ask).map(figuresOf)],
      );
  });

function randomPuzzles(count) {
  const words = ["--print", "--count", String(count), "--seed", process.env.SEED ?? "1"];
  const { stdout } = spawnSync(`${build}/differential`, words, {
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  return stdout.split("\f").slice(0, -1);
}

test("random puzzles, with kernels as WebAssembly", async () => {
  const count = Number(process.env.COUNT ?? 400);
  let [compared, compiled] = [0, 0];
  for (const source of randomPuzzles(count)) {
    const words = ["solve", "-", "--json", "--threads", "1", "--backend", "interp", "--time", "1"];
    const { status, stdout } = spawnSync(`${build}/pz`, words, {
      input: source,
      maxBuffer: 1 << 30,
    });
    if (status !== 0) continue;
    const expected = JSON.parse(String(stdout).trimEnd().split("\n").at(-1));
    const result = [...(await pz.parse(source)).solveAll(undefined, {}, quietly)].at(-1);
    assert.equal(figuresOf(result), figuresOf(expected), source);
    compared++;
    compiled += result.backend === "jit";
  }
  assert.ok(
    compared > count / 2 && compiled > count / 10,
    `${compared} compared, ${compiled} compiled`,
  );
});

test("absurd puzzles end in a result or an error", async () => {
  const lines = readFileSync("tests/limits/absurd.txt", "utf8").split("\n");
  for (const line of lines.filter((each) => each && !each.startsWith("#")))
    try {
      const puzzle = await pz.parse(line.replaceAll("\\n", "\n"));
      const options = { ...quietly, time: 0.1, memory: 40 << 20 };
      assert.ok(puzzle.solveAll(undefined, {}, options).next().value.status, line);
    } catch (error) {
      assert.ok(error instanceof pz.PuzzleError, `${line}: ${error.stack}`);
    }
});
