import { expect } from "@playwright/test";
import { test } from "./studio";

const count = (placements: { kind: string }[], wanted: string) =>
  placements.filter(({ kind }) => kind === wanted).length;

test("a newcomer builds a village with a shop, and buys something", async ({ studio, page }) => {
  await studio.serve();
  await page.getByLabel("Name").fill("scene");
  await studio.button("Start").click();
  await studio.settle();

  await studio.put("Shop", [-1, 0, -5]);
  await studio.put("Window", [-1, 1.5, -2]);
  await studio.put("Dormer", [-1, 6.6, -2.7]);
  await page.keyboard.press("Escape");
  await page.getByLabel("Search").fill("sign baker");
  await studio.put("Sign · Baker", [0, 3, -2]);
  await page.getByLabel("Search").fill("");
  await studio.expectOverlay("Keep clear");
  await studio.put("Cottage", [-7, 0, 4], "Shift+Q");
  await studio.put("Lamp", [1, 0, 2]);
  await studio.put("Lamp", [1, 0, 7]);
  const lit = count(await studio.expectFresh(), "lights");
  expect(lit).toBeGreaterThan(0);
  await studio.press("l");
  expect(count(await studio.expectFresh(), "lights")).toBeLessThan(lit);

  await studio.put("Well", [6, 0, 2]);
  await studio.put("Tree", [7, 0, -5]);
  await studio.trace("Path", [
    [0.7, 0, -1],
    [-1, 0, 3],
    [-1, 0, 8],
  ]);
  await studio.trace("Pond", [
    [3, 0, 6],
    [6, 0, 6],
    [6, 0, 9],
    [3, 0, 9],
  ]);
  await studio.click([-4, 2.5, -2]);
  await studio.hold([2.5, 0, -2], [3, 0, -2]);
  await studio.changing(() => page.mouse.up(), 2);
  await studio.drag([-4, 2.5, -2], [-4.5, 2.5, -2.5]);
  await studio.expectFresh();
  const { buildings, objects, water, paths } = JSON.parse(studio.read());
  expect([buildings, objects, water, paths].map((list) => list.length)).toEqual([2, 4, 1, 1]);
  expect(buildings.find(({ id }: { id: string }) => id === "shop")).toMatchObject({
    at: [-1.5, 0, -5.5],
    parts: [{ piece: "Sign/Baker" }],
    shell: { dormers: [{ wall: 2 }] },
    rooms: [{ size: [7.2, 2.7, 5.2] }],
  });

  await studio.button("Step inside").click();
  await studio.button("Play").click();
  await studio.settle();
  const stocked = await studio.drawn();
  const goods = stocked
    .filter(({ on }) => on === "shop/shop/shelf_2")
    .toSorted((a, b) => b.position[1] - a.position[1]);
  await studio.changing(() => studio.click(goods[0]!.id));
  expect((await studio.expectFresh()).filter(({ kind }) => kind === "prop").length).toBe(count(stocked, "prop") - 1);
  await expect(page.getByText("You bought")).toBeVisible();
  await studio.changing(() => studio.button("Restock shop").click());
  expect(count(await studio.expectFresh(), "prop")).toBe(count(stocked, "prop"));
});

test("paint flowers, undo, drag a tree, and look at the overlays", async ({ studio, page }) => {
  const objects = [
    { id: "oak", piece: "Tree/Oak/Young", at: [0, -4] },
    { id: "well", piece: "Well", at: [3, 1] },
  ];
  studio.write("scene.json", { objects });
  await studio.open();
  const bare = await studio.expectFresh();
  await page.keyboard.press("b");
  await studio.hold([-2, 0, -1], [0, 0, 1]);
  await studio.changing(() => page.mouse.up());
  expect(count(await studio.expectFresh(), "flower")).toBeGreaterThan(count(bare, "flower") + 10);
  await studio.press("Control+z");
  expect(await studio.expectFresh()).toEqual(bare);

  await page.keyboard.press("Escape");
  await studio.drag([0, 0.5, -4], [-1, 0.5, -3]);
  expect(await studio.selection()).toEqual(["oak"]);
  expect((await studio.expectFresh()).find(({ on }) => on === "oak")?.position[0]).toBeCloseTo(-1, 0);

  await studio.expectOverlay("Compositions");
  await studio.expectOverlay("Shade");
});
