// One `setdress edit` in a folder of its own, a page on it, and the moves that a user makes there.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import type { Triple } from "../src/protocol";

export const SETDRESS = process.env.SETDRESS ?? resolve(import.meta.dirname, "../../../../target/debug/setdress");

export interface Placement {
  id: string;
  kind: string;
  piece: string;
  on: string;
  position: Triple;
}

export class Studio {
  private server?: ChildProcess;
  private options: string[] = [];
  url = "";

  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  write(name: string, content: string | Buffer | object) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(join(this.folder, name), isRaw ? content : JSON.stringify(content, null, 1));
  }

  read(name = "scene.json"): string {
    return readFileSync(join(this.folder, name), "utf8");
  }

  async serve(...parameters: string[]) {
    mkdirSync(this.folder, { recursive: true });
    const stdio = ["ignore", "pipe", "inherit"] as const;
    const server = spawn(SETDRESS, ["edit", "--no-open", ...parameters], { cwd: this.folder, stdio: [...stdio] });
    this.server = server;
    const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    this.url = /http\S+/.exec(String(said))?.[0] ?? "";
    await this.page.goto(this.url);
  }

  /** Edits `scene.json`. The options are also those of every fresh `dress`. */
  async open(...options: string[]) {
    this.options = options;
    await this.serve("scene.json", ...options);
    await this.settle();
  }

  async kill() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** Waits until the page has drawn all that it knows of. */
  async settle(page = this.page) {
    await page.waitForFunction(() => window.editor);
    await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await window.editor.view.models.ready();
      await new Promise(requestAnimationFrame);
    });
  }

  /** Does something, and waits for the updates that come of it. */
  async changing(act: () => Promise<unknown>, updates = 1) {
    const before = await this.page.evaluate(() => window.editor.link.version);
    await act();
    await expect
      .poll(() => this.page.evaluate(() => window.editor.link.version))
      .toBeGreaterThanOrEqual(before + updates);
    await this.settle();
  }

  press(keys: string) {
    return this.changing(() => this.page.keyboard.press(keys));
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Where a point of the world, or the middle of the top of a node, is on the screen. */
  screen(target: Triple | string): Promise<[number, number]> {
    return this.page.evaluate((wanted) => {
      const { view, drawing } = window.editor;
      const point = view.camera.position.clone();
      if (typeof wanted === "string") {
        const bounds = view.boundsOf(drawing.bodyOf(wanted));
        bounds.getCenter(point).y += (bounds.max.y - bounds.min.y) * 0.3;
      } else point.set(...wanted);
      const [{ x, y }, box] = [point.project(view.camera), view.canvas.getBoundingClientRect()];
      return [box.left + ((x + 1) / 2) * box.width, box.top + ((1 - y) / 2) * box.height] as [number, number];
    }, target);
  }

  async click(target: Triple | string) {
    await this.page.mouse.click(...(await this.screen(target)));
  }

  /** Presses at one point and moves to another, with the button still down. */
  async hold(from: Triple | string, to: Triple) {
    const [start, end] = [await this.screen(from), await this.screen(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 2 });
  }

  async drag(from: Triple | string, to: Triple) {
    await this.changing(() => this.hold(from, to));
    await this.changing(() => this.page.mouse.up());
  }

  /** Takes a tile of the palette, presses some keys, and clicks. */
  async put(label: string, at: Triple, ...keys: string[]) {
    await this.button(label).click();
    await this.settle();
    for (const key of keys) await this.page.keyboard.press(key);
    await this.changing(() => this.click(at));
  }

  async trace(label: string, points: Triple[]) {
    await this.button(label).click();
    for (const point of points) await this.click(point);
    await this.press("Enter");
  }

  selection() {
    return this.page.evaluate(() => window.editor.selection);
  }

  /** Every placement and plant, where the instance buffers really have it. What the cutaway hides counts as drawn. */
  drawn(page = this.page): Promise<Placement[]> {
    return page.evaluate(async () => {
      const { batches, camera, models } = window.editor.view;
      const [matrix, point, found] = [camera.matrix.clone(), camera.position.clone(), [] as Placement[]];
      batches.prepare(camera, () => false);
      await models.ready();
      batches.refresh();
      batches.prepare(camera, () => false);
      for (const { shown, meshes } of batches.inView()) {
        shown.forEach(({ id, kind, name, on = id, digest }, index) => {
          const [mesh] = meshes;
          if (digest === "0" || !mesh) return;
          mesh.getMatrixAt(index, matrix);
          const position = point.setFromMatrixPosition(matrix).applyMatrix4(mesh.matrixWorld).toArray();
          found.push({ id, kind, piece: name, on, position });
        });
      }
      window.editor.view.recut();
      return found;
    });
  }

  /** Turns an overlay on, waits for it to hold something, and turns it off. */
  async expectOverlay(label: string) {
    const size = () => this.page.evaluate(() => window.editor.view.scene.getObjectByName("overlay")?.children.length);
    await this.page.getByLabel("Overlay").selectOption({ label });
    await expect.poll(size).toBeGreaterThan(0);
    await this.page.getByLabel("Overlay").selectOption("");
    expect(await size()).toBe(0);
  }

  dress(): Placement[] {
    const parameters = ["dress", "scene.json", "--out", "-", "--save", "scene.save.json", ...this.options];
    return JSON.parse(
      execFileSync(SETDRESS, parameters, { cwd: this.folder, maxBuffer: 1 << 28, stdio: "pipe" }).toString(),
    ).placements;
  }

  /** Saves, and compares what is drawn with what the command line makes of the file. */
  async expectFresh(): Promise<Placement[]> {
    await this.press("Control+s");
    const [drawn, fresh] = [await this.drawn(), this.dress()];
    const [actual, expected] = [tally(drawn), tally(fresh)];
    expect([...actual.keys()].toSorted()).toEqual([...expected.keys()].toSorted());
    const isAstray = ([key, sums]: [string, number[]]) =>
      sums.some((sum, index) => Math.abs(sum - (expected.get(key)?.[index] ?? Infinity)) > 1e-4 * (sums[3] ?? 1));
    expect([...actual].filter(isAstray)).toEqual([]);
    expect(await this.page.evaluate(() => window.editor.link.repairs)).toBe(0);
    return fresh;
  }
}

const PLANTS = ["tree", "grass", "flower", "reed", "lily", "ivy", "moss"];

/** The sum of the positions, and the count, of each placement and each kind of plant. Stems are drawn as one mesh. */
function tally(placements: Placement[]): Map<string, number[]> {
  const sums = new Map<string, number[]>();
  for (const { id, kind, piece, on, position } of placements) {
    const key = `${PLANTS.includes(kind) ? kind : id} is ${piece} on ${on}`;
    const added = [...position, 1].map((number, index) => number + (sums.get(key)?.[index] ?? 0));
    sums.set(key, kind === "ivy" && piece === "Strand" ? [] : added);
  }
  return sums;
}

/** Every test also fails on an error in the page, and on a request to anywhere but its own server. */
export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, use, info) => {
    const [studio, faults] = [new Studio(page, info.outputPath()), [] as string[]];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    await use(studio);
    await studio.kill();
    expect(faults).toEqual([]);
  },
});
