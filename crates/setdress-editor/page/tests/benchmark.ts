// Drags the same house in a town of 10 and in one of 1,000, and times each release until its diff is applied.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { SETDRESS, type Studio, test } from "./studio";

const HOUSE = "house2";
const DRAGS = 21;
const FRAME = 16;

/** The example is built beside the command. */
function town(houses: number): Buffer {
  return execFileSync(resolve(SETDRESS, "../examples/town"), [`${houses}`], { maxBuffer: 1 << 28 });
}

/** Draws one frame of the house and its street. No other frame is drawn. */
function countDraws(studio: Studio) {
  return studio.page.evaluate(async (house) => {
    const { view, drawing } = window.editor;
    const render = view.renderer.render.bind(view.renderer);
    view.renderer.render = () => {};
    await view.focus(drawing.bodyOf(house));
    await new Promise(requestAnimationFrame);
    await view.models.ready();
    await new Promise(requestAnimationFrame);
    render(view.scene, view.camera);
    const batches = view.batches.inView();
    return {
      "objects near view": batches.reduce((sum, batch) => sum + batch.shown.length, 0),
      chunks: view.batches.children.length,
      "draw calls": view.renderer.info.render.calls,
    };
  }, HOUSE);
}

async function timeDrag(studio: Studio, pixels: number): Promise<number> {
  const { page } = studio;
  const [x, y] = await studio.screen(HOUSE);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await studio.changing(() => page.mouse.move(x + pixels, y));
  const timing = await page.evaluateHandle(() => {
    let start = 0;
    window.addEventListener("pointerup", () => (start = performance.now()), { capture: true, once: true });
    return { done: new Promise<number>((end) => window.editor.link.updated.on(() => end(performance.now() - start))) };
  });
  await page.mouse.up();
  return timing.evaluate(({ done }) => done);
}

test("release to diff applied", async ({ studio, page }) => {
  test.setTimeout(900_000);
  const rows = [];
  for (const houses of [10, 1000]) {
    studio.write(`town${houses}.json`, town(houses));
    await studio.serve(`town${houses}.json`);
    await page.waitForFunction(() => window.editor);
    const counts = await countDraws(studio);
    await page.evaluate((house) => window.editor.select(house), HOUSE);
    const times = [];
    for (let drag = 0; drag < DRAGS; drag++) times.push(await timeDrag(studio, drag % 2 ? -12 : 12));
    const [median = NaN] = times.toSorted((a, b) => a - b).slice(DRAGS >> 1);
    const figures = { "median ms": median, "best ms": Math.min(...times), frames: median / FRAME };
    const rounded = Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(2))]);
    rows.push({ houses, ...Object.fromEntries(rounded), ...counts });
    expect(await page.evaluate(() => window.editor.link.repairs)).toBe(0);
    await studio.kill();
  }
  console.table(rows);
  expect(rows[1]["median ms"]).toBeLessThan(2 * rows[0]["median ms"]);
});
