// The sun, the sky's light, and the ground that goes on past the scene.

import { CircleGeometry, DirectionalLight, Fog, Group, HemisphereLight, Mesh, MeshStandardMaterial } from "three";
import { Vector3 } from "three";

const TO_SUN = new Vector3(-0.3, 0.8, 0.62).normalize();
const OUTDOORS = { ground: 0x789a4c, haze: 0xdbe8ee, drop: 0.06 };
const INDOORS = { ground: 0xcbc5ba, haze: 0xe4dfd6, drop: 0.12 };

export class Daylight extends Group {
  readonly fog = new Fog(OUTDOORS.haze);
  readonly plain = new Mesh(new CircleGeometry(1, 24).rotateX(-Math.PI / 2), new MeshStandardMaterial());
  private readonly sun = new DirectionalLight(0xfff1dc, 2.3);

  constructor() {
    super();
    this.sun.castShadow = this.plain.receiveShadow = true;
    this.sun.shadow.mapSize.setScalar(2048);
    this.sun.shadow.radius = 2;
    this.add(this.sun, this.sun.target, this.plain, new HemisphereLight(0xe6efff, 0xd6c8b0, 1.75));
  }

  /** `floor` is the height of the lowest ground. */
  setScenery(isOutdoors: boolean, floor: number) {
    const { ground, haze, drop } = isOutdoors ? OUTDOORS : INDOORS;
    this.plain.material.color.set(ground);
    this.plain.position.y = floor - drop;
    this.fog.color.set(haze);
  }

  /** Spends the shadow map on what a camera at `distance` from `target` is looking at. */
  follow(target: Vector3, distance: number) {
    const [half, { shadow }] = [Math.max(3, distance * 0.9), this.sun];
    this.sun.target.position.copy(target);
    this.sun.position.copy(target).addScaledVector(TO_SUN, half + 30);
    Object.assign(shadow.camera, { left: -half, right: half, top: half, bottom: -half, far: 2 * half + 60 });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = half / 400;
    this.fog.near = distance * 1.5 + 20;
    this.fog.far = distance * 4 + 80;
    this.plain.position.setX(target.x).setZ(target.z);
    this.plain.scale.setScalar(this.fog.far * 2);
  }
}
