import { expect } from "@playwright/test";
import type { Triple } from "../src/protocol";
import { type Studio, test } from "./studio";

async function put(studio: Studio, label: string, at: Triple, ...keys: string[]) {
  await studio.button(label).click();
  await studio.settle();
  for (const key of keys) await studio.page.keyboard.press(key);
  await studio.changing(() => studio.click(at));
}

async function trace(studio: Studio, label: string, points: Triple[]) {
  await studio.button(label).click();
  for (const point of points) await studio.click(point);
  await studio.press("Enter");
}

const count = (placements: { kind: string }[], wanted: string) =>
  placements.filter(({ kind }) => kind === wanted).length;

test("a newcomer builds a village with a shop, and buys something", async ({ studio, page }) => {
  await studio.serve();
  await page.getByLabel("Name").fill("scene");
  await studio.button("Start").click();
  await studio.settle();

  await put(studio, "Shop", [-1, 0, -5]);
  await put(studio, "Window", [-1, 1.5, -2]);
  await put(studio, "Dormer", [-1, 6.6, -2.7]);
  await page.keyboard.press("Escape");
  await put(studio, "Cottage", [-7, 0, 4], "Shift+Q");
  await put(studio, "Lamp", [1, 0, 2]);
  await put(studio, "Lamp", [1, 0, 7]);
  const lit = count(await studio.expectFresh(), "lights");
  expect(lit).toBeGreaterThan(0);
  await studio.press("l");
  expect(count(await studio.expectFresh(), "lights")).toBeLessThan(lit);

  await put(studio, "Well", [6, 0, 2]);
  await put(studio, "Tree", [7, 0, -5]);
  await trace(studio, "Path", [
    [0.7, 0, -1],
    [-1, 0, 3],
    [-1, 0, 8],
  ]);
  await trace(studio, "Pond", [
    [3, 0, 6],
    [6, 0, 6],
    [6, 0, 9],
    [3, 0, 9],
  ]);
  await studio.click([-4, 2.5, -2]);
  await page.getByLabel("Width").fill("8");
  await studio.changing(() => page.keyboard.press("Enter"), 2);
  await studio.drag([-4, 2.5, -2], [-4.5, 2.5, -2.5]);
  await studio.expectFresh();
  const { buildings, objects, water, paths } = JSON.parse(studio.read());
  expect([buildings, objects, water, paths].map((list) => list.length)).toEqual([2, 4, 1, 1]);
  expect(buildings.find(({ id }: { id: string }) => id === "shop")).toMatchObject({
    at: [-1.5, 0, -5.5],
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
  await studio.changing(() => studio.button("Restock shop").click());
  expect(count(await studio.expectFresh(), "prop")).toBe(count(stocked, "prop"));
});
