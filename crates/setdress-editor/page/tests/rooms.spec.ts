import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { type Studio, test } from "./studio";

const TABLE = "home/study/table";
const RULES = "mod/Rooms/Dressing/test.uldressing";
const rules = (count: string) => `return {
  VENUES = { "test" },
  RULES = { { ID = "mugs", ON = "Table/Dining", COUNT = ${count}, PROPS = { { LEAD = "Product/Mug" } } } },
}`;

async function openStudy(studio: Studio) {
  const furniture = [
    { id: "table", piece: "Table/Dining/Oak", at: [1.2, 0, 1] },
    { id: "desk", piece: "Desk/Oak", at: [3.1, 0, 0.5] },
  ];
  const rooms = [{ id: "study", size: [4, 2.4, 3], venue: "test", furniture }];
  studio.write("scene.json", { weather: "fair", buildings: [{ id: "home", rooms }] });
  studio.write(RULES, rules("2"));
  await studio.open("--mod", "mod");
}

const mugs = async (studio: Studio) => (await studio.drawn()).filter(({ on }) => on === TABLE);

test("drag, reroll, pin, undo and redo, then save and reopen", async ({ studio, page }) => {
  await openStudy(studio);
  const original = studio.read();
  const first = await studio.expectFresh();
  expect(studio.read()).toBe(original);

  await studio.changing(() => studio.hold([1.2, 0.72, 1.44], [1.6, 0.72, 2.2]));
  const during = await studio.drawn();
  expect(during.map(({ id }) => id).toSorted()).toEqual(
    first.flatMap(({ id, on }) => (on === TABLE ? [] : [id])).toSorted(),
  );
  await studio.changing(() => page.mouse.up());
  const moved = await studio.expectFresh();
  expect(JSON.parse(studio.read())).toMatchObject({ weather: "fair" });
  expect(moved).not.toEqual(first);
  await expect(page.locator(".explanation")).toContainText("mugs");

  await studio.press("r");
  const rerolled = await studio.expectFresh();
  expect(rerolled).not.toEqual(moved);
  await studio.press("Control+z");
  expect(await studio.expectFresh()).toEqual(moved);
  await studio.press("Control+Shift+z");
  expect(await studio.expectFresh()).toEqual(rerolled);

  const mug = (await mugs(studio))[0]!;
  await studio.click(mug.id);
  await studio.press("p");
  await expect(studio.button("Pin")).toHaveAttribute("aria-pressed", "true");
  await studio.press("r");
  const last = await studio.expectFresh();
  expect(last.find(({ id }) => id === mug.id)?.position[0]).toBeCloseTo(mug.position[0], 3);

  await studio.kill();
  await studio.open("--mod", "mod");
  expect(await studio.expectFresh()).toEqual(last);
});

test("add, turn, copy, group, split, delete and change the clutter", async ({ studio, page }) => {
  await openStudy(studio);
  await page.getByLabel("Search").fill("side table");
  await page.keyboard.press("Enter");
  await studio.settle();
  await studio.changing(() => studio.click([1.5, 0, 2.2]));
  await studio.press("Control+d");
  await studio.press("e");
  await studio.button("Outline").click();
  await page.getByRole("button", { name: "table_2" }).click({ modifiers: ["Shift"] });
  await studio.press("Control+g");
  expect(await studio.selection()).toEqual(["home/study/@group"]);
  await studio.press("ArrowRight");
  await studio.press("Control+Shift+g");
  await page.getByRole("button", { name: "table_2" }).click();
  await studio.press("Delete");
  await page.getByRole("button", { name: /^study/ }).click();
  await page.getByLabel("Clutter", { exact: true }).focus();
  await studio.press("End");
  await studio.expectFresh();
  const [room] = JSON.parse(studio.read()).buildings[0].rooms;
  expect(room.personality).toEqual({ clutter: 1 });
  expect(room.furniture).toHaveLength(3);
  expect(room.furniture[2]).toMatchObject({ id: "table_3", piece: "Table/Side", yaw: -15 });
});

test("drag a mug, hang a picture, and give up a drag", async ({ studio, page }) => {
  await openStudy(studio);
  const mug = (await mugs(studio))[0]!;
  await studio.drag(mug.id, [1.2, 0.75, 1]);
  const pinned = await studio.expectFresh();
  expect(pinned.find(({ id }) => id === mug.id)?.position[0]).toBeCloseTo(1.2, 1);

  await studio.changing(() => studio.hold([1.2, 0.72, 1.44], [2, 0.72, 2]));
  await studio.press("Escape");
  await page.mouse.up();
  expect(await studio.expectFresh()).toEqual(pinned);

  await page.getByLabel("Search").fill("picture ship");
  await studio.put("Decor · Picture · Ship", [0, 1.6, 1.5]);
  await studio.expectFresh();
  const picture = JSON.parse(studio.read()).buildings[0].rooms[0].furniture[2];
  expect(picture).toMatchObject({ id: "picture", at: [0, expect.closeTo(1.3, 0), 1.5], yaw: 90 });
  await studio.expectOverlay("Levels");
});

test("take a mug, put it on the floor, and export", async ({ studio, page }) => {
  await openStudy(studio);
  const mug = (await mugs(studio))[0]!;
  await studio.button("Play").click();
  await studio.settle();
  await studio.changing(() => studio.click(mug.id));
  await expect(studio.button("Mug")).toHaveAttribute("aria-pressed", "true");
  expect((await studio.expectFresh()).map(({ id }) => id)).not.toContain(mug.id);
  await studio.changing(() => studio.click([2.5, 0, 2.2]));
  expect((await studio.expectFresh()).find(({ id }) => id === mug.id)?.on).toBe("home/study");

  const [download] = await Promise.all([page.waitForEvent("download"), studio.button("Export GLB").click()]);
  expect(readFileSync(await download.path(), "latin1")).toMatch(/^glTF[^]*home\/study\/table/);
});

test("break and mend a rule file", async ({ studio, page }) => {
  await openStudy(studio);
  await studio.click([1.2, 0.72, 1.44]);
  await studio.press("r");
  const good = await studio.drawn();
  await studio.changing(async () => studio.write(RULES, rules("{ 3,, }")));
  await expect(page.getByRole("alert")).toContainText("test.uldressing:3:");
  expect(await studio.drawn()).toEqual(good);

  await studio.changing(async () => studio.write(RULES, rules("4")));
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect.poll(() => mugs(studio)).toHaveLength(4);
  await studio.press("Control+z");
  await studio.expectFresh();
});

test("nothing is lost to a reload, a second tab, a kill or a changed file", async ({ studio, page, context }) => {
  await openStudy(studio);
  const hashOf = (tab = page) => tab.evaluate(() => window.editor.drawing.hash);
  const [other, first] = [await context.newPage(), await hashOf()];
  await other.goto(studio.url);
  await studio.settle(other);
  await page.bringToFront();
  await studio.press("r");
  const edited = await hashOf();
  expect(edited).not.toBe(first);
  await expect.poll(() => hashOf(other)).toBe(edited);
  await other.close();

  await page.reload();
  await studio.settle();
  expect(await hashOf()).toBe(edited);
  await studio.kill();
  await expect(page.getByRole("alert").first()).toContainText("The editor has stopped");
  await studio.open("--mod", "mod");
  expect(await hashOf()).toBe(edited);

  await studio.changing(async () => studio.write("scene.json", studio.read().replace("fair", "foul")));
  await page.keyboard.press("Control+s");
  await expect(page.getByText("was not overwritten")).toBeVisible();
  expect(studio.read()).toContain("foul");
  await studio.changing(() => studio.button("Overwrite the file").click());
  await studio.expectFresh();
  expect(await hashOf()).toBe(edited);
});

test("a page that has gone wrong repairs itself", async ({ studio, page }) => {
  await openStudy(studio);
  const ids = (await mugs(studio)).map(({ id }) => id);
  await page.evaluate((removed) => window.editor.drawing.apply({ removed, added: [], owners: {} }), ids);
  await studio.press("Control+s");
  await expect.poll(() => mugs(studio)).toHaveLength(2);
  expect(await page.evaluate(() => window.editor.link.repairs)).toBe(1);
});

test("a mod's textured model is drawn and reloaded, and its name is text", async ({ studio, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  const board = (width: number) =>
    `mtllib board.mtl\nusemtl paint\nv 0 1 0\nv 0 1 1\nv ${width} 1 0\nv 0 0 0\nvt 0 0\nf 1/1 2/1 3/1\nf 1/1 3/1 4/1`;
  studio.write("mod/board.obj", board(1));
  studio.write("mod/board.mtl", "newmtl paint\nmap_Kd paint.png");
  studio.write("mod/paint.png", await page.screenshot({ clip: { x: 0, y: 0, width: 2, height: 2 } }));
  studio.write("mod/Sets/mine.json", { pieces: [{ name, mesh: "board.obj" }] });
  const rooms = [{ id: "<b>", furniture: [{ id: "board", piece: name }] }];
  studio.write("scene.json", { buildings: [{ id: "<i>", rooms }] });
  await studio.open("--mod", "mod");
  const look = () =>
    page.evaluate(() => {
      const { drawing, view } = window.editor;
      const model = view.models.get(drawing.node("<i>/<b>/board")?.model ?? -1);
      return model && [model.bounds.max.x, Reflect.get(model.parts[0]?.material ?? {}, "map")?.image.width];
    });
  expect(await look()).toEqual([1, 2]);
  await studio.changing(async () => studio.write("mod/board.obj", board(1.5)));
  await expect.poll(look).toEqual([1.5, 2]);

  await page.getByLabel("Search").fill("onerror");
  await expect(studio.button(name)).toBeVisible();
  await studio.click([0.3, 1, 0.3]);
  await expect(page.locator("#inspector")).toContainText(`${name} in <i>/<b>`);
  await expect(page.locator("img, i")).toHaveCount(0);
});
