// Draws all the copies of one model in one chunk of the world together.
// A change only marks its batch. The batch is filled when it is next in view.

import { Box3, Color, Frustum, Group, InstancedMesh, Matrix4, type PerspectiveCamera, Vector3 } from "three";
import { Quaternion } from "three";
import { matrixOf, vector } from "../geometry";
import type { Drawn } from "../protocol";
import type { Model, Models } from "./models";

/** The side of a chunk, in metres. */
const CHUNK = 32;
/** How far a node is taken to reach from its origin, until its model is here. */
const REACH = 16;
/** A model is left out where it is smaller than this share of its distance. */
const SPECK = 1 / 350;
/** Small plants are not even fetched from further than this, in metres. */
const GROWTH_SIGHT = 90;
/** The ground is drawn this far down, so that it does not flicker against floors. */
export const GROUND_DROP = 0.01;
const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const WHITE = new Color(1, 1, 1);

export class Batch extends Group {
  readonly nodes = new Set<Drawn>();
  /** The node of each instance. */
  shown: Drawn[] = [];
  /** The generation that it was filled in. */
  filled = -1;
  /** The longest side of an instance, once that is known. */
  size = Infinity;

  constructor(
    readonly model: number,
    isMirrored: boolean,
  ) {
    super();
    // A mesh turns its faces round for its own mirroring, but not for an instance's.
    if (isMirrored) this.scale.x = -1;
  }

  get meshes() {
    return this.children as InstancedMesh[];
  }

  fill(model: Model, origin: Vector3, nodes: Drawn[]) {
    const instances = nodes.flatMap(instancesOf);
    if (instances.length > (this.meshes[0]?.instanceMatrix.count ?? 0)) this.grow(model, instances.length, nodes[0]);
    const into = new Matrix4().makeTranslation(origin.clone().negate());
    if (this.scale.x < 0) into.premultiply(MIRROR);
    for (const { matrix } of instances) matrix.premultiply(into);
    for (const mesh of this.meshes) {
      mesh.count = instances.length;
      instances.forEach(({ matrix, tint }, index) => {
        mesh.setMatrixAt(index, matrix);
        mesh.setColorAt(index, tint);
      });
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
      mesh.computeBoundingSphere();
    }
    this.shown = instances.map(({ node }) => node);
    const stretch = instances.reduce((most, { matrix }) => Math.max(most, matrix.getMaxScaleOnAxis()), 0);
    if (stretch > 0) this.size = stretch * Math.max(...model.bounds.getSize(new Vector3()));
  }

  empty() {
    for (const mesh of this.meshes) mesh.dispose();
    this.clear();
  }

  private grow({ parts }: Model, count: number, sample?: Drawn) {
    this.empty();
    for (const { geometry, material } of parts) {
      const mesh = new InstancedMesh(geometry, material, Math.ceil(count * 1.25));
      mesh.castShadow = !material.transparent && sample?.kind !== "ground" && !isGrowth(sample);
      mesh.receiveShadow = true;
      this.add(mesh);
    }
  }
}

class Chunk extends Group {
  readonly batches = new Map<number, Batch>();
  /** Holds the origins of its nodes. */
  readonly core = new Box3();
  reach = REACH;
}

export class Batches extends Group {
  private readonly chunks = new Map<string, Chunk>();
  private generation = 0;

  constructor(private readonly models: Models) {
    super();
  }

  insert(node: Drawn) {
    const [chunk, batch] = this.homeOf(node);
    chunk.core.expandByPoint(vector(node.position));
    // A tile of ground or a pond may be far larger than a chunk.
    if (node.kind === "ground" || node.kind === "water") chunk.reach = Infinity;
    batch.nodes.add(node);
    batch.filled = -1;
  }

  erase(node: Drawn) {
    const [chunk, batch] = this.homeOf(node);
    batch.nodes.delete(node);
    batch.filled = -1;
    if (batch.nodes.size > 0) return;
    batch.empty();
    chunk.remove(batch);
    chunk.batches.delete(keyOf(node));
  }

  /** Has every batch ask again what is hidden. */
  refresh() {
    this.generation++;
  }

  /** Fills what the camera can see, and leaves the rest out of the scene. */
  prepare(camera: PerspectiveCamera, isHidden: (node: Drawn) => boolean) {
    const sight = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const frustum = new Frustum().setFromProjectionMatrix(sight);
    this.clear();
    for (const chunk of this.chunks.values()) {
      const distance = chunk.core.distanceToPoint(camera.position);
      const isInView = frustum.intersectsBox(chunk.core.clone().expandByScalar(REACH));
      if (!isInView && chunk.reach <= REACH) continue;
      this.add(chunk);
      for (const batch of chunk.batches.values()) {
        const [first] = batch.nodes;
        const isSpeck = batch.size < distance * SPECK || (isGrowth(first) && distance > GROWTH_SIGHT);
        batch.visible = !isSpeck && (isInView || !first?.on);
        if (!batch.visible || batch.filled === this.generation) continue;
        const model = this.models.get(batch.model);
        const nodes = [...batch.nodes].filter((node) => !isHidden(node));
        if (nodes.filter((node) => !this.models.hasPlants(node)).length > 0 || !model) continue;
        batch.fill(model, chunk.position, nodes);
        batch.filled = this.generation;
        batch.visible = batch.size > distance * SPECK;
      }
    }
    this.updateMatrixWorld();
  }

  /** The batches that are being drawn. */
  inView(): Batch[] {
    return (this.children as Chunk[]).flatMap((chunk) => [...chunk.batches.values()]).filter((batch) => batch.visible);
  }

  private homeOf(node: Drawn): [Chunk, Batch] {
    const [x, z] = [Math.round(node.position[0] / CHUNK), Math.round(node.position[2] / CHUNK)];
    let chunk = this.chunks.get(`${x},${z}`);
    if (!chunk) {
      this.chunks.set(`${x},${z}`, (chunk = new Chunk()));
      chunk.position.set(x * CHUNK, 0, z * CHUNK);
    }
    let batch = chunk.batches.get(keyOf(node));
    if (!batch) {
      chunk.batches.set(keyOf(node), (batch = new Batch(node.model, isMirrored(node))));
      chunk.add(batch);
    }
    return [chunk, batch];
  }
}

const isGrowth = (node?: Drawn) => node?.plants === true && node.kind !== "tree";
const isMirrored = ({ scale: [x, y, z] }: Drawn) => x * y * z < 0;
const keyOf = (node: Drawn) => node.model * 2 + Number(isMirrored(node));

function instancesOf(node: Drawn): { node: Drawn; matrix: Matrix4; tint: Color }[] {
  const own = matrixOf(node);
  if (node.kind === "ground") own.elements[13] -= GROUND_DROP;
  if (!node.copies) return [{ node, matrix: own, tint: WHITE }];
  return node.copies.map((copy) => {
    const [position, scale] = [new Vector3().fromArray(copy), new Vector3().fromArray(copy, 7)];
    const matrix = new Matrix4().compose(position, new Quaternion().fromArray(copy, 3), scale).premultiply(own);
    return { node, matrix, tint: new Color().fromArray(copy, 10) };
  });
}
