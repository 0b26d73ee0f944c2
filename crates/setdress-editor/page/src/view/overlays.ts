// Shows what the engine sees, around the point that the camera looks at.

import { BufferGeometry, Color, Float32BufferAttribute, Mesh, MeshBasicMaterial, Vector3 } from "three";
import type { Editor } from "../editor";
import { vector } from "../geometry";
import { ask, type Drawn, type Triple } from "../protocol";
import { AMBER, circle, closed, Sketch } from "./sketch";

/** Each one's name, what it means, and its colour. */
export const OVERLAYS = {
  levels: ["Levels", "Where things can stand", 0x19e3c2],
  zones: ["Keep clear", "What doors and windows keep free", 0xff4d5e],
  markers: ["Compositions", "Each anchor, and its smaller pieces", 0xb388ff],
  openness: ["Openness", "Bright where the sky is open", 0xfff176],
  shade: ["Shade", "Bright where it is shaded", 0xc792ff],
  wetness: ["Wetness", "Bright where the ground is wet", 0x35c3ff],
} as const;

export type Overlay = keyof typeof OVERLAYS;

interface Survey {
  outlines: Triple[][];
  /** Points on the ground, `step` apart, each with a value from 0 to 1. */
  samples: [Triple, number][];
  step: number;
}

const DARK = new Color(0x141a2e);
/** Over the ground, in metres. */
const SHEET_LIFT = 0.12;
/** How long things must be still before the overlay is fetched again, in milliseconds. */
const DELAY = 150;

export class Overlays {
  shown?: Overlay;
  private readonly sketch: Sketch;
  private timer = 0;

  constructor(private readonly editor: Editor) {
    this.sketch = new Sketch(editor.view);
    this.sketch.name = "overlay";
    editor.link.updated.on(() => this.renew());
    editor.view.controls.addEventListener("change", () => this.renew());
  }

  show(overlay?: Overlay) {
    this.shown = overlay;
    this.sketch.wipe();
    this.renew();
  }

  private renew() {
    const kind = this.shown;
    clearTimeout(this.timer);
    if (kind)
      this.timer = window.setTimeout(() => this.draw(kind).catch((error) => this.editor.complain(error)), DELAY);
  }

  private async draw(kind: Overlay) {
    const { controls, distance } = this.editor.view;
    const [colour, reach] = [OVERLAYS[kind][2], Math.min(60, Math.max(6, distance * 0.6))];
    if (kind === "markers") return this.markers(colour);
    const survey = await ask<Survey>("overlay", { kind, at: [controls.target.x, controls.target.z], reach });
    if (kind !== this.shown) return;
    const outlines = survey.outlines.map((ring) => closed(ring.map(vector)));
    this.sketch.wipe().lines(outlines, colour, false);
    if (survey.samples.length > 0) this.field(survey, new Color(colour));
  }

  private markers(colour: number) {
    const { view, drawing, scene } = this.editor;
    const ring = (node: Drawn) => {
      const { x, z } = view.boundsOf([node]).getSize(new Vector3());
      return circle(vector(node.position), Math.max(x, z, 0.2) * 0.6);
    };
    const [anchors, pieces]: [Vector3[][], Vector3[][]] = [[], []];
    for (const node of view.batches.inView().flatMap((batch) => [...batch.nodes])) {
      if (scene.owners.get(node.id)?.noun !== "object") continue;
      const around = drawing.ownedBy(node.id).filter((own) => own.kind === "clutter" && own.on === node.id);
      if (around.length > 0) anchors.push(ring(node));
      pieces.push(...around.flatMap((own) => [ring(own), [vector(own.position), vector(node.position)]]));
    }
    this.sketch.wipe().lines(pieces, colour).lines(anchors, AMBER);
  }

  /** A sheet that lies on the ground, with a cell wherever all four corners were sampled. */
  private field({ samples, step }: Survey, bright: Color) {
    const [left = 0, , back = 0] = samples[0]?.[0] ?? [];
    const keyOf = (x: number, z: number) => `${Math.round((x - left) / step)},${Math.round((z - back) / step)}`;
    const indices = new Map(samples.map(([[x, , z]], index) => [keyOf(x, z), index]));
    const triangles = samples.flatMap(([[x, , z]], own) => {
      const [near, far, beside] = [keyOf(x, z + step), keyOf(x + step, z + step), keyOf(x + step, z)].map((key) =>
        indices.get(key),
      );
      return near === undefined || far === undefined || beside === undefined ? [] : [own, near, far, own, far, beside];
    });
    const colours = samples.flatMap(([, value]) =>
      DARK.clone()
        .lerp(bright, value * value)
        .toArray(),
    );
    const geometry = new BufferGeometry()
      .setFromPoints(samples.map(([[x, y, z]]) => new Vector3(x, y + SHEET_LIFT, z)))
      .setAttribute("color", new Float32BufferAttribute(colours, 3))
      .setIndex(triangles);
    const material = new MeshBasicMaterial({ vertexColors: true, transparent: true, opacity: 0.85 });
    this.sketch.own(new Mesh(geometry, material), geometry, material);
  }
}
