// Someone to lock on to, fight or film, who stands or paces near the spawn.
import { Vector3 } from "three";
import { Figure } from "./figure.js";
import { NOT_SOLID, Walker } from "./walker.js";

const PACE = 1.2; // m/s
const LEG_TIME = 4; // s before turning back

export class Stranger {
  #runtime;
  #walker;
  #actor;
  #body;
  #offset;
  #way;
  #time = 0;

  /**
   * @param {import("mooncam").Runtime} runtime
   * @param {import("three/addons/loaders/GLTFLoader.js").GLTF} model
   * @param {{ name: string, tint: number, offset: number[], way: number[] }} who `offset` is from the spawn
   */
  constructor(runtime, model, { name, tint, offset, way }) {
    this.figure = new Figure(model, tint);
    this.#runtime = runtime;
    this.#walker = new Walker(runtime, false);
    this.#actor = runtime.createActor({ name, tags: ["pawn", "enemy"] });
    const capsule = { radius: 0.3, halfHeight: 0.9, tags: ["pawn"], actor: this.#actor };
    this.#body = runtime.createBody({ shape: "capsule", ...capsule });
    this.#offset = offset;
    this.#way = new Vector3(...way);
  }

  /** Goes as far toward its own place as the walls allow. @param {Vector3} spawn */
  start(spawn) {
    const centre = [spawn.x, spawn.y + 1, spawn.z];
    const hit = this.#runtime.sweep({ centre, move: this.#offset, radius: 0.4, ignoredTags: [...NOT_SOLID, "pawn"] });
    this.#walker.place(new Vector3(...this.#offset).multiplyScalar(hit?.fraction ?? 1).add(spawn));
    this.#walker.yaw = 180;
    this.#time = 0;
  }

  /** @param {number} dt */
  step(dt) {
    const walker = this.#walker;
    this.#time += dt;
    const pace = this.#time % (2 * LEG_TIME) < LEG_TIME ? PACE : -PACE;
    walker.step(dt, this.#way.clone().multiplyScalar(pace), false);
    const { x, y, z } = this.figure.position.copy(walker.position);
    this.figure.animate(dt, walker.yaw, walker.speed);
    this.#actor.move([x, y, z], walker.velocity.toArray(), [walker.yaw, 0, 0]);
    this.#body.move([x, y + 0.9, z]);
  }
}
