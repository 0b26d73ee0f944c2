// The 3D view: the camera, drawing on demand, and what lies under the pointer.

import { Box3, PerspectiveCamera, Raycaster, Scene, Sphere, Vector2, Vector3 } from "three";
import { WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Drawing } from "../drawing";
import { matrixOf, snap, vector } from "../geometry";
import type { Drawn } from "../protocol";
import { perFrame } from "../signal";
import { type Batch, Batches, GROUND_DROP } from "./batches";
import { Cutaway } from "./cutaway";
import { Daylight } from "./daylight";
import { Models } from "./models";

export interface Hit {
  /** Missing on the ground past the scene. */
  node?: Drawn;
  point: Vector3;
}

export type Pointer = Pick<MouseEvent, "clientX" | "clientY">;

export class View {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(35);
  readonly models = new Models();
  readonly batches = new Batches(this.models);
  readonly daylight = new Daylight();
  readonly cutaway: Cutaway;
  readonly controls: OrbitControls;
  readonly renderer: WebGLRenderer;
  readonly redraw = perFrame(() => this.draw());

  constructor(
    readonly canvas: HTMLCanvasElement,
    drawing: Drawing,
  ) {
    this.cutaway = new Cutaway(drawing);
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.scene.add(this.batches, this.daylight);
    this.scene.fog = this.daylight.fog;
    this.scene.background = this.daylight.fog.color;
    this.camera.position.set(14, 17, 24);
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { maxPolarAngle: 1.52, minDistance: 0.4, maxDistance: 1500 });
    Object.assign(this.controls, { screenSpacePanning: false, zoomToCursor: true });
    this.controls.addEventListener("change", this.redraw);
    new ResizeObserver(this.redraw).observe(canvas);
    this.models.arrived.on(this.redraw);
    drawing.added.on((node) => this.batches.insert(node));
    drawing.removed.on((node) => this.batches.erase(node));
  }

  get distance() {
    return this.controls.getDistance();
  }

  /** Call it when what the cutaway hides has changed. */
  recut() {
    this.batches.refresh();
    this.redraw();
  }

  /** Models that are still on their way count as points. */
  boundsOf(nodes: Drawn[]): Box3 {
    const all = new Box3();
    for (const node of nodes) {
      const bounds = this.models.get(node.model)?.bounds;
      if (bounds) all.union(bounds.clone().applyMatrix4(matrixOf(node)));
      else all.expandByPoint(vector(node.position));
    }
    return all;
  }

  async focus(nodes: Drawn[]) {
    if (nodes.length === 0) return;
    this.boundsOf(nodes);
    await this.models.ready();
    const { center, radius } = this.boundsOf(nodes).getBoundingSphere(new Sphere());
    const back = this.camera.position.clone().sub(this.controls.target);
    // A town is flat, so it needs less of the view than its sphere does.
    const narrowness = Math.max(1, this.canvas.clientHeight / this.canvas.clientWidth);
    this.camera.position.copy(center).add(back.setLength(Math.max(1, radius * (radius > 15 ? 2.1 : 3) * narrowness)));
    this.controls.target.copy(center);
    this.controls.update();
  }

  raycaster({ clientX, clientY }: Pointer): Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const point = new Vector2(((clientX - left) / width) * 2 - 1, 1 - ((clientY - top) / height) * 2);
    const raycaster = new Raycaster();
    raycaster.setFromCamera(point, this.camera);
    return raycaster;
  }

  /** The first thing under the pointer that `accepts` takes. Plants let the pointer through. */
  pick(pointer: Pointer, accepts: (node: Drawn) => boolean = () => true): Hit | undefined {
    this.prepare();
    const batches = this.batches.inView().filter(({ shown }) => shown.some((node) => !node.plants && accepts(node)));
    for (const { object, instanceId, point } of this.raycaster(pointer).intersectObjects(batches)) {
      const node = (object.parent as Batch).shown[instanceId ?? 0];
      if (node && !node.plants && accepts(node)) return { node, point };
    }
    const point = this.onLevel(pointer, 0);
    return point && { point };
  }

  pickGround(pointer: Pointer): Vector3 | undefined {
    const point = this.pick(pointer, (node) => node.kind === "ground")?.point;
    return point?.setY(this.groundAt(point));
  }

  /** The height of the ground in view, over or under a point. */
  groundAt({ x, z }: Vector3): number {
    const ground = this.batches.inView().filter(({ shown }) => shown[0]?.kind === "ground");
    const [hit] = new Raycaster(new Vector3(x, 1e4, z), new Vector3(0, -1, 0)).intersectObjects(ground);
    return hit ? snap(hit.point.y + GROUND_DROP, 0.05) : 0;
  }

  /** Where the pointer meets a level plane. */
  onLevel(pointer: Pointer, height: number): Vector3 | undefined {
    const { ray } = this.raycaster(pointer);
    const along = (height - ray.origin.y) / ray.direction.y;
    return along > 0 && along < this.camera.far ? ray.at(along, new Vector3()) : undefined;
  }

  private prepare() {
    const { camera, canvas, controls, distance } = this;
    this.daylight.follow(controls.target, distance);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.near = distance / 40;
    camera.far = this.daylight.fog.far;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    if (this.cutaway.look(camera.position.clone().sub(controls.target))) this.batches.refresh();
    this.batches.prepare(camera, this.cutaway.isHidden);
  }

  private draw() {
    const { canvas, renderer } = this;
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight).multiplyScalar(Math.min(devicePixelRatio, 2));
    if (!size.floor().equals(renderer.getSize(new Vector2()))) renderer.setSize(size.x, size.y, false);
    this.prepare();
    renderer.render(this.scene, this.camera);
  }
}
