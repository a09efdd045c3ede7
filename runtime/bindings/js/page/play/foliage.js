// A mesh that cameras pass through, which fades while it hides the player.
import { Box3, MathUtils, Ray, Vector3 } from "three";

const FADED = 0.25;
const ray = new Ray();
const entry = new Vector3();

export class Foliage {
  #bounds;
  #material;
  #solid;
  #share = 1;

  /** @param {import("three").Mesh<any, import("three").Material>} mesh */
  constructor(mesh) {
    this.#bounds = new Box3().setFromObject(mesh);
    this.#solid = mesh.material;
    this.#material = mesh.material = Object.assign(mesh.material.clone(), { transparent: true });
  }

  /** @param {number} dt @param {Vector3} eye @param {Vector3} chest */
  update(dt, eye, chest) {
    ray.origin.copy(eye);
    ray.lookAt(chest);
    const isCrossed = ray.intersectBox(this.#bounds, entry) && entry.distanceTo(eye) < chest.distanceTo(eye);
    this.#share = MathUtils.damp(this.#share, isCrossed ? FADED : 1, 10, dt);
    this.#material.opacity = this.#solid.opacity * this.#share;
    this.#material.alphaTest = this.#solid.alphaTest * this.#share;
  }
}
