// Each thing that the playground offers, used as a visitor would. SHOTS=folder keeps screenshots.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { close, compressedBytes, home, PHONE, served, Visit } from "./browser.mjs";

after(close);

function visiting(name, body, device) {
  test(name, async () => {
    const visit = await Visit.open(home, device);
    try {
      await body(visit, visit.page);
      assert.deepEqual(visit.faults, []);
    } finally {
      if (process.env.SHOTS)
        await visit.page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
      await visit.page.context().close();
    }
  });
}

const rulesOf = (page) => page.locator(".cm-content").innerText();

visiting("the first load is under 2 MB compressed, and shows a puzzle", async (visit, page) => {
  const bytes = compressedBytes(served);
  assert.ok(bytes > 500_000 && bytes < 2_000_000, `${bytes} bytes`);
  assert.ok(
    await page.locator("#picture").evaluate((image) => image.decode().then(() => image.width)),
  );
});

visiting(
  "the editor colours, finds errors, explains, completes and formats",
  async (visit, page) => {
    await visit.write("find   apples in 1..3 # é😀\nrequire aples > 1\nrequire pears");
    await visit.says(/Line 2: .*aples/, "problem");
    assert.deepEqual(await page.locator(".cm-lintRange-error").allInnerTexts(), ["aples", "pears"]);
    const colour = (word) =>
      page
        .locator(".cm-content")
        .getByText(word)
        .first()
        .evaluate((it) => window.getComputedStyle(it).color);
    assert.equal(new Set(await Promise.all(["find", "3", "é😀"].map(colour))).size, 3);
    await visit.write("find   apples in 1..3\nrequire 2 < ");
    await page.keyboard.type("app");
    await page.getByRole("option", { name: /apples/ }).click();
    await visit.press("Format");
    await page.getByText("find apples").waitFor();
    await page.locator(".cm-content").getByText("require").hover();
    await page.locator(".hover").waitFor();
    await visit.press("Solve");
    await visit.says(/apples = 3/, "printed");
  },
);

visiting("each step of the tutorial is one click away, and is solved", async (visit, page) => {
  await visit.press("Tutorial");
  const steps = await page.locator("#tutorial-step option").count();
  assert.equal(steps, readFileSync("docs/tutorial.md", "utf8").match(/^```pz/gm).length);
  for (let step = 0; step < steps; step++) {
    await visit.says(/Ready/);
    await visit.press("Solve");
    await page.locator("#status.good").waitFor();
    if (step + 1 < steps) await visit.press("Next step");
  }
});

visiting("a question, params, a sweep and a list", async (visit, page) => {
  await visit.choose("Queens");
  await page.getByLabel("Question").selectOption("peaceful");
  await page.locator("[name=n]").fill("10");
  await visit.press("Solve");
  await visit.says(/724 answers/);
  await page.locator("[name=n]").fill("4..6");
  await visit.press("Solve");
  await visit.says(/n = 5 +10 answers/, "printed");
  await page.locator("[name=n]").fill("6");
  await page.getByLabel("Find").selectOption("list");
  await visit.press("Solve");
  await visit.says(/^4 answers/);
  await page.locator("#picture[alt='The answer']").waitFor();
  const first = await visit.picture();
  await page.getByLabel("Show").selectOption("answer 2");
  await page.waitForFunction((src) => document.getElementById("picture").src !== src, first);
  await page.locator("[name=n]").fill("six");
  await visit.says(/six/);
});

visiting("DATA and links can be pasted", async (visit, page) => {
  await visit.choose("Slitherlink");
  await page.locator("#data").fill("3 3\n\n3 .\n. .\n\n");
  await page.getByLabel("Instance", { exact: true }).fill("2");
  await visit.press("Solve");
  await visit.says(/not unique|more than one|2 answers/i);
  await page.locator("#data").fill("https://puzz.link/p?slither/2/1/33");
  await visit.press("Solve");
  await visit.says(/The answer is unique/);
  await page.locator("#data").fill("https://puzz.link/p?nurikabe/2/2/1i");
  await visit.says(/nurikabe/i);
});

visiting("a search shows progress and its best, and stops at once", async (visit, page) => {
  await visit.write(
    "board grid(12, 12)\npath r by knight\nrequire r.crossings == 0\nmaximize r.moves",
  );
  await visit.press("Solve");
  await visit.says(/Solving for .*steps.*best so far is \d+/);
  // The verdict is there before any other task of the page can have run.
  const said = await page.evaluate(async () => {
    document.getElementById("stop").click();
    await new Promise((resolve) => window.setTimeout(resolve));
    return document.getElementById("status").textContent;
  });
  assert.match(said, /Unknown: the search was stopped. The best so far is \d+/);
  await page.locator("#picture[alt='The answer']").waitFor();
});

visiting(
  "a search that outgrows the memory is unknown, and the page lives on",
  async (visit, page) => {
    await page.evaluate(() =>
      Object.defineProperty(window.navigator, "deviceMemory", { value: 0.25 }),
    );
    await visit.write(
      "var x[i in 1..40] in 0..9 = 0\nmove up(i in 1..40):\n  set x[i] = (x[i] + x[i % 40 + 1] * x[1] + 1) % 10\nexplore",
    );
    await visit.press("Solve");
    await visit.says(/Unknown.*memory/);
    await visit.choose("Sudoku");
    await visit.press("Solve");
    await visit.says(/unique/);
  },
);

visiting("a play is stepped through, and its picture downloaded", async (visit, page) => {
  await visit.choose("Rush Hour");
  await visit.press("Solve");
  await visit.says(/Optimum 51, proved best/);
  await page.locator("#picture[alt='After 0 moves']").waitFor();
  const start = await visit.picture();
  await page.getByRole("slider").press("End");
  await page.locator("#picture[alt='After 51 moves']").waitFor();
  assert.notEqual(await visit.picture(), start);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("#download").click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /^<svg[^]*<\/svg>\s*$/);
});

visiting("the mouse drags a car, and draws a loop and a bridge", async (visit, page) => {
  const drag = async (...cells) => {
    const spots = await Promise.all(cells.map((cell) => visit.cellFromCursor(...cell)));
    await page.mouse.move(...spots[0]);
    await page.mouse.down();
    for (const spot of spots) await page.mouse.move(...spot, { steps: 3 });
    await page.mouse.up();
  };
  await visit.choose("Rush Hour");
  await page.locator("[name=lot]").fill("oooooo\noooooo\nAAoooo\noooooo\noooooo\noooooo");
  await visit.press("Play it");
  await page.locator("#overlay .cursor").waitFor();
  await drag([0, 0], [4, 0]);
  await visit.says(/Solved! The value is 1/);
  await visit.choose("Slitherlink");
  await page.locator("[name=clues]").fill("2 .\n. 2");
  await visit.press("Play it");
  await page.getByLabel("Board, at a3").waitFor();
  await drag([0, 0], [1, 0], [2, 0], [2, -1], [2, -2], [1, -2], [0, -2], [0, -1], [0, 0]);
  await visit.says(/Solved!/);
  await visit.choose("Hashi");
  await page.locator("[name=clues]").fill("1 . . 1\n. . . .");
  await visit.press("Play it");
  await page.getByLabel("Board, at a2").waitFor();
  await drag([0, 0], [1, 0], [2, 0], [3, 0]);
  await visit.says(/Solved!/);
});

visiting(
  "on a phone it fits, and is played by touch",
  async (visit, page) => {
    await visit.choose("Sudoku");
    await visit.press("Play it");
    await page.locator("#overlay .cursor").waitFor();
    await page.touchscreen.tap(...(await visit.cellFromCursor(1, 0)));
    await page.getByRole("group", { name: "digit[c9]" }).getByRole("button", { name: "8" }).tap();
    await visit.says(/A rule is broken/);
    await page.getByRole("button", { name: "4", exact: true }).tap();
    await visit.press("Check");
    await visit.says(/no longer be finished/);
    await page.getByRole("button", { name: "2", exact: true }).tap();
    await visit.press("Check");
    await visit.says(/So far, so good/);
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
  },
  PHONE,
);

visiting("the keyboard alone chooses, plays and solves", async (visit, page) => {
  const tabTo = async (id) => {
    for (let i = 0; (await page.evaluate(() => document.activeElement.id)) !== id; i++) {
      assert.ok(i < 60, `Tab never reaches ${id}`);
      await visit.keys("Tab");
    }
  };
  await tabTo("open-gallery");
  await visit.keys("Enter", ..."sokoban", "Tab", "Tab", "Enter");
  await visit.says(/Sokoban/, "title");
  await tabTo("data");
  await page.keyboard.type("######\n#@$ .#\n######");
  await tabTo("play");
  await visit.keys("Enter");
  await page.locator("#board:focus").waitFor();
  await visit.keys("ArrowRight", "Control+z", "ArrowRight", "ArrowRight");
  await visit.says(/Solved! The value is 2/);
  await visit.keys("Control+Enter");
  await visit.says(/Optimum 2/);
});

visiting("a new puzzle is made, and hints solve it", async (visit, page) => {
  await visit.choose("Akari");
  const usual = await visit.picture();
  await page.locator("#size").fill("4x4");
  await visit.press("Make a new one");
  await visit.says(/Your turn/);
  assert.notEqual(await visit.picture(), usual);
  assert.equal((await page.locator("#data").inputValue()).trim().split("\n").length, 4);
  for (let hints = 0; !/Solved/.test(await page.locator("#status").innerText()); hints++) {
    assert.ok(hints < 17);
    await visit.press("Hint");
    await visit.says(/Hint: .*lamp/);
    await visit.press("Take the hint");
    await visit.says(/Your turn|Solved/);
  }
});

visiting("a draft survives a reload, an example and a link", async (visit, page) => {
  await visit.press("Share");
  await page.locator("#link").waitFor();
  const link = await page.locator("#link").inputValue();
  await visit.write('puzzle "Mine"\nparam n = 2\nfind x in 1..n\ncount');
  await page.locator("[name=n]").fill("7");
  await page.reload();
  await visit.press("Solve");
  await visit.says(/7 answers/);
  await page.goto(link);
  await visit.says(/Sudoku/, "title");
  await visit.write("find y in 1..3");
  await visit.choose("Queens");
  await visit.press("Examples");
  await page.getByRole("button", { name: /^Mine/ }).click();
  await visit.says(/Mine/, "title");
  assert.equal(await page.locator("[name=n]").inputValue(), "7");
});

/** Waits until `reader` has heard of all that `writer` has stored. Writes arrive in order. */
async function synchronise(writer, reader) {
  const mark = randomUUID();
  await writer.page.evaluate((key) => window.localStorage.setItem(key, ""), mark);
  await reader.page.waitForFunction((key) => key in window.localStorage, mark);
}

/** Another tab of the same browser, which shows the latest draft. */
async function secondTab(visit) {
  const other = Object.assign(new Visit(), { page: await visit.page.context().newPage() });
  await other.page.goto(home);
  await synchronise(visit, other);
  await other.page.reload();
  await other.says(/Ready/);
  return other;
}

async function draftNames(visit) {
  await visit.press("Examples");
  const names = await visit.page.locator("#shelves .row button:first-child").allInnerTexts();
  return names.map((name) => name.split(",")[0]).sort();
}

const titled = (title) => `puzzle "${title}"\nfind x in 1..3`;

visiting("two tabs that edit one draft both keep their work", async (visit, page) => {
  await visit.write(titled("Shared"));
  const other = await secondTab(visit);
  await other.says(/Shared/, "title");
  // A browser tells a tab of another's writes some time later. This tab never hears of them.
  await page.evaluate(() => {
    const known = { ...window.localStorage };
    const { setItem } = window.Storage.prototype;
    window.Storage.prototype.getItem = (key) => known[key] ?? null;
    window.Storage.prototype.setItem = function (key, value) {
      setItem.call(this, key, (known[key] = value));
    };
  });
  await other.write(titled("Second"));
  await synchronise(other, visit);
  await visit.write(titled("First"));
  await visit.write(titled("First again"));
  await synchronise(visit, other);
  assert.deepEqual(await draftNames(other), ["First again", "Second"]);
});

visiting("a reload follows its draft through another tab's edits", async (visit, page) => {
  await visit.write(titled("Mine"));
  const other = await secondTab(visit);
  await other.write(titled("Mine, improved"));
  await other.choose("Queens");
  await other.write(titled("Unrelated"));
  await synchronise(other, visit);
  await page.reload();
  await visit.says(/Mine, improved/, "title");
});

visiting("an edit that cannot be stored costs no draft, and survives a reload", async (visit) => {
  await visit.write(titled("Stored"));
  await visit.page.evaluate(() => {
    window.Storage.prototype.setItem = () => {
      throw new Error("the storage is full");
    };
  });
  await visit.write(titled("Unstored"));
  await visit.says(/will not keep your draft/, "notice");
  await visit.page.reload();
  await visit.says(/Unstored/, "title");
  assert.deepEqual(await draftNames(visit), ["Stored"]);
});

// It was stored by version 1, and must open for ever.
visiting("a draft of version 1 opens, and an edit replaces it", async (visit, page) => {
  const draft = { source: titled("Kept"), ask: "", want: "", params: {}, data: "" };
  const stored = JSON.stringify({ time: 1, draft });
  await page.evaluate((it) => window.localStorage.setItem("pz-draft-1-mjq1x2-4fzyo82", it), stored);
  await page.reload();
  await visit.says(/Kept/, "title");
  await visit.write(titled("Edited"));
  assert.deepEqual(await draftNames(visit), ["Edited"]);
});

visiting("a link holds the whole puzzle, whose text stays text", async (visit, page) => {
  const markup = "</title></text><img src=x onerror=alert(1)><script>alert(2)</script>";
  const source = `puzzle "${markup}"\nparam word = "a"\nboard grid(2, 1)\npiece P\nstart P on a1\ngoal P.cell == b1
move go:\n  carry a1 to b1\n  write word\nask first: count\nask second: minimize moves`;
  await visit.write(source);
  await page.getByLabel("Question").selectOption("second");
  await page.locator("[name=word]").fill("<b>é😀</b>");
  await visit.press("Share");
  await page.locator("#link").waitFor();
  const link = await page.locator("#link").inputValue();
  const other = await Visit.open(link);
  assert.equal(await rulesOf(other.page), await rulesOf(page));
  assert.equal(await other.page.locator("#title").innerText(), markup);
  await other.press("Solve");
  await other.press("Next move");
  await other.says("<b>é😀</b>", "step-name");
  await other.page.locator("#picture").evaluate((image) => image.decode());
  await other.press("Play it");
  await other.press("<b>é😀</b>");
  await other.says(/Solved/);
  assert.equal(await other.page.locator("main b, main script, img[src=x]").count(), 0);
  await other.page.goto(link.slice(0, -9));
  await other.says(/cut short/, "notice");
  assert.deepEqual(other.faults, []);
});

// It was made by version 1, and must open for ever.
visiting("a link of version 1 opens", async (visit, page) => {
  await page.goto(
    `${home}#1=eJwdy0EKgzAQQNGrDH8dhArdDPQEXiGbQVOQ1jGYBIvi3Uu7f--krG0bE0pux_FOEhlSrpHo2TZbxOUhffTn7JN8ZHa5dZ0TsPJCIbCbV5RxbV4J_FdBTxzlzhWYrNrPXl-x_iHk`,
  );
  await visit.says(/Kept/, "title");
  await visit.press("Solve");
  await visit.says(/5 answers/);
});
