// Fetches models and plants as they are first seen. A model's plain parts are joined, to save draw calls.

import { Box3, BufferAttribute, BufferGeometry, Color, type Material, Mesh, MeshStandardMaterial } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { ask, type Drawn, request } from "../protocol";
import { Signal } from "../signal";

export interface Part {
  geometry: BufferGeometry;
  material: Material;
}

export interface Model {
  parts: Part[];
  bounds: Box3;
}

type Loaded = Mesh<BufferGeometry, MeshStandardMaterial>;

/** The most models in one request. */
const BATCH = 200;
/** With no sky to mirror, a full metal would be black. */
const MOST_METAL = 0.35;
const PLAIN = new MeshStandardMaterial({ vertexColors: true, roughness: 0.85 });

export class Models {
  readonly arrived = new Signal();
  readonly failed = new Signal<unknown>();
  private known = new Map<number, Model | undefined>();
  private wanted: number[] = [];
  private unplanted = new Set<Drawn>();
  private fetching?: Promise<void>;

  /** `undefined` until it has arrived. */
  get(number: number): Model | undefined {
    if (!this.known.has(number)) {
      this.known.set(number, undefined);
      this.wanted.push(number);
      this.fetchSoon();
    }
    return this.known.get(number);
  }

  /** Whether a node can be drawn. If its plants are missing, they are sent for. */
  hasPlants(node: Drawn): boolean {
    if (!node.plants || node.copies) return true;
    this.unplanted.add(node);
    this.fetchSoon();
    return false;
  }

  /** Resolves when all that has been asked for is here. */
  async ready() {
    await this.fetching;
  }

  forget() {
    for (const { geometry, material } of [...this.known.values()].flatMap((model) => model?.parts ?? [])) {
      geometry.dispose();
      if (material === PLAIN) continue;
      for (const field of Object.values(material)) if (field?.isTexture) field.dispose();
      material.dispose();
    }
    this.known = new Map();
    this.wanted = [];
  }

  private fetchSoon() {
    this.fetching ??= Promise.resolve().then(() => this.fetchWanted());
  }

  private async fetchWanted() {
    while (this.wanted.length + this.unplanted.size > 0) {
      const known = this.known;
      const fetched = this.wanted.length > 0 ? this.fetchModels() : this.fetchPlants();
      await fetched.catch((error) => known === this.known && this.failed.emit(error));
    }
    this.fetching = undefined;
    this.arrived.emit();
  }

  private async fetchModels() {
    const known = this.known;
    const bytes = await (await request("models", this.wanted.splice(0, BATCH))).arrayBuffer();
    for (const node of (await new GLTFLoader().parseAsync(bytes, "")).scene.children) {
      known.set(Number(node.userData.id), assemble(node.getObjectsByProperty("isMesh", true) as Loaded[]));
    }
  }

  private async fetchPlants() {
    const nodes = [...this.unplanted].slice(0, BATCH);
    let copies: number[][][] = [];
    try {
      copies = await ask(
        "plants",
        nodes.map(({ id }) => id),
      );
    } finally {
      nodes.forEach((node, index) => {
        node.copies = copies[index] ?? [];
        this.unplanted.delete(node);
      });
    }
  }
}

function assemble(meshes: Loaded[]): Model {
  const plain = meshes.filter(isPlain).map(painted);
  const parts: Part[] = plain.length > 0 ? [{ geometry: mergeGeometries(plain), material: PLAIN }] : [];
  for (const { geometry, material } of meshes.filter((mesh) => !isPlain(mesh))) {
    material.metalness = Math.min(material.metalness, MOST_METAL);
    parts.push({ geometry, material });
  }
  const bounds = new Box3();
  for (const { geometry } of parts) {
    geometry.computeBoundingBox();
    bounds.union(geometry.boundingBox ?? bounds);
  }
  return { parts, bounds };
}

function isPlain({ material, geometry }: Loaded): boolean {
  const isSpecial = material.transparent || material.side !== PLAIN.side || material.emissive.getHex() > 0;
  const isTextured = Object.values(material).some((field) => field?.isTexture);
  return !isSpecial && !isTextured && material.type === PLAIN.type && geometry.index !== null;
}

/** The bare triangles, with the material's colour on their corners. */
function painted({ geometry, material }: Loaded): BufferGeometry {
  const source = geometry.hasAttribute("normal") ? geometry : geometry.toNonIndexed();
  if (source !== geometry) source.computeVertexNormals();
  const [position, own] = [source.getAttribute("position"), source.getAttribute("color")];
  const [colours, colour] = [new Float32Array(position.count * 3), new Color()];
  for (let index = 0; index < position.count; index++) {
    if (own) colour.fromBufferAttribute(own, index).multiply(material.color);
    (own ? colour : material.color).toArray(colours, index * 3);
  }
  return new BufferGeometry()
    .setIndex(source.index ?? [...Array(position.count).keys()])
    .setAttribute("position", position.clone())
    .setAttribute("normal", source.getAttribute("normal").clone())
    .setAttribute("color", new BufferAttribute(colours, 3));
}
