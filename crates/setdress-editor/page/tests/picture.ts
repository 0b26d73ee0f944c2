// Builds the village of `docs/images/editor.png` with the mouse, and takes its picture.

import { resolve } from "node:path";
import { test } from "./studio";

test.use({ viewport: { width: 1440, height: 860 } });

test("picture", async ({ studio, page }) => {
  test.setTimeout(600_000);
  await studio.serve("village.json");
  await studio.settle();
  await page.evaluate(() => {
    const { camera, controls } = window.editor.view;
    camera.position.set(35, 21, 29);
    controls.target.set(2, 0.5, 0);
    controls.update();
  });
  await studio.put("House", [-5, 0, -5.5]);
  await studio.put("Dormer", [-5, 6.8, -3.4]);
  await studio.put("House", [-5, 0, 5], "Shift+Q", "Shift+Q");
  await studio.put("Cottage", [4.5, 0, -7]);
  await studio.put("Tree", [-1, 0, -12]);
  await studio.put("Tree", [8, 0, -13]);
  await studio.put("Tree", [-3, 0, 12]);
  await studio.put("Stall", [11, 0, -5]);
  await studio.put("Lamp", [3, 0, -2]);
  await studio.put("Lamp", [9, 0, -2]);
  await studio.put("Flag", [0.5, 0, -2.5]);
  await studio.put("Well", [14, 0, 3.5]);
  await studio.trace("Path", [
    [-10, 0, -0.2],
    [6, 0, -0.2],
    [12, 0, -1.2],
    [19, 0, -1],
  ]);
  await studio.trace("Pond", [
    [9, 0, 7],
    [15, 0, 7.5],
    [14, 0, 12],
    [9, 0, 11.5],
  ]);
  await page.keyboard.press("b");
  await studio.hold([1, 0, 11], [7, 0, 12]);
  await studio.changing(() => page.mouse.up());
  await studio.put("Shop", [4, 0, 5.5]);
  await page.evaluate(() => window.editor.select("shop/shop"));
  await studio.settle();
  await page.screenshot({ path: resolve(import.meta.dirname, "../../../../docs/images/editor.png"), timeout: 120_000 });
});
