// mooncam/three. types.d.ts describes it.
import { MathUtils, Quaternion, Vector3 } from "three";
import { createRuntime } from "../index.js";
import { readAspect, showView } from "./camera.js";
import { Input } from "./input.js";
import { Level } from "./level.js";

/** @import { Object3D } from "three" */
/** @import { Frame, Runtime, View } from "../types.js" */
/** @import { Controls, ControlsOptions } from "./types.js" */

const OPTION_KEYS = ["camera", "target", "level", "element", "pointerLock", "touchStick", "gamepad", "runtime", "mode",
  "seed", "yaw", "pitch", "rollsBack"];

const space = new Quaternion();

/** @param {unknown} value @param {string} name @param {string} kind */
function expect(value, name, kind) {
  if (!Object(value)[`is${kind}`]) {
    throw new TypeError(`mooncam/three: ${name} must be a three.js ${kind}`);
  }
}

/** @type {typeof import("./types.js").createControls} */
export async function createControls(options) {
  expect(options?.camera, "camera", "Camera");
  expect(options.target, "target", "Object3D");
  const unknown = Object.keys(options).find((key) => !OPTION_KEYS.includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`mooncam/three: there is no option '${unknown}'; there are ${OPTION_KEYS.join(", ")}`);
  }
  return new ThreeControls(options, options.runtime ?? (await createRuntime()));
}

/** @implements {Controls} */
class ThreeControls {
  move = new Vector3();
  #position = new Float64Array(3);
  #velocity = new Float64Array(3);
  #rotation = new Float64Array(3);
  // Every field is there from the start, so that the object keeps one shape.
  frame = /** @type {Required<Frame>} */ (/** @type {Frame} */ ({
    dt: 0, position: this.#position, velocity: this.#velocity, rotation: this.#rotation, aspect: 16 / 9,
    mouseRight: 0, mouseUp: 0, stickRight: 0, stickUp: 0, wheel: 0, moveRight: 0, moveForward: 0,
    lookYaw: 0, lookPitch: 0, carriedYaw: 0, teleported: false, cut: false,
  }));
  #lens;
  #target;
  #ownsRuntime;
  #feet = new Vector3();
  #eye = new Vector3();
  #started = false;
  #enabled = true;
  #disposed = false;
  /** @type {Level | null} */
  #level = null;
  /** @type {Input | null} */
  #input = null;

  /** @param {ControlsOptions} options @param {Runtime} runtime */
  constructor(options, runtime) {
    const { camera, target, level, element, mode, seed, yaw, pitch, rollsBack } = options;
    this.runtime = runtime;
    this.#ownsRuntime = !options.runtime;
    this.#lens = camera;
    this.#target = target;
    this.camera = runtime.createCamera({ mode, seed, yaw, pitch, rollsBack });
    try {
      this.level = level ?? null;
      this.#input = element ? new Input(element, options) : null;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get target() {
    return this.#target;
  }

  set target(target) {
    expect(target, "target", "Object3D");
    if (target !== this.#target) {
      this.refresh(this.#target);
      this.refresh(target);
      this.#target = target;
      this.frame.cut = true;
    }
  }

  get level() {
    return this.#level?.root ?? null;
  }

  set level(root) {
    if (root !== null) {
      expect(root, "level", "Object3D");
    }
    this.#level?.dispose();
    this.#level = root && new Level(this.runtime, root, (object) => object === this.#target || object === this.#lens);
  }

  get enabled() {
    return this.#enabled;
  }

  set enabled(enabled) {
    this.#enabled = enabled;
    this.#input?.enable(enabled);
  }

  /** @param {Object3D} object */
  refresh(object) {
    this.#level?.refresh(object);
  }

  /** @param {number} dt */
  update(dt) {
    if (!(Number.isFinite(dt) && dt >= 0)) {
      throw new TypeError(`mooncam/three: update takes the seconds since the last frame, not ${dt}`);
    }
    const { frame } = this;
    const moveRight = frame.moveRight ?? 0;
    const moveForward = frame.moveForward ?? 0;
    frame.dt = dt;
    this.#readTarget();
    readAspect(this.#lens, frame);
    this.#level?.update(this.#feet, this.#eye);
    this.#readInput();
    try {
      this.runtime.update();
      const view = this.camera.update(frame);
      showView(this.#lens, view);
      this.#eye.fromArray(view.eye);
      this.#turnMove(view);
      this.#started = true;
      return view;
    } finally {
      frame.moveRight = moveRight;
      frame.moveForward = moveForward;
      frame.lookYaw = frame.lookPitch = frame.carriedYaw = 0;
      frame.teleported = frame.cut = false;
    }
  }

  dispose() {
    if (this.#disposed) {
      return;
    }
    this.#disposed = true;
    this.#input?.dispose();
    this.level = null;
    this.camera.destroy();
    if (this.#ownsRuntime) {
      this.runtime.destroy();
    }
  }

  #readTarget() {
    const { frame } = this;
    this.#target.updateWorldMatrix(true, false);
    const world = this.#target.matrixWorld.elements;
    const jumped = !this.#started || frame.teleported || frame.cut;
    for (let i = 0; i < 3; i++) {
      if (jumped || frame.dt > 0) {
        const speed = (world[12 + i] - this.#position[i]) / frame.dt;
        this.#velocity[i] = !jumped && Number.isFinite(speed) ? speed : 0;
      }
      this.#position[i] = world[12 + i];
    }
    this.#feet.setFromMatrixPosition(this.#target.matrixWorld);
    if (jumped) {
      this.#eye.copy(this.#feet);
    }
    // Its forward is +Z, and so its right is -X. Each of those columns has a scale of its own.
    const width = Math.sqrt(world[0] ** 2 + world[1] ** 2 + world[2] ** 2);
    const height = Math.sqrt(world[4] ** 2 + world[5] ** 2 + world[6] ** 2);
    this.#rotation[0] = Math.atan2(-world[8], -world[10]) * MathUtils.RAD2DEG;
    this.#rotation[1] = Math.atan2(world[9], Math.sqrt(world[8] ** 2 + world[10] ** 2)) * MathUtils.RAD2DEG;
    this.#rotation[2] = Math.atan2(-world[1] * height, world[5] * width) * MathUtils.RAD2DEG;
  }

  #readInput() {
    const { frame } = this;
    frame.moveRight ??= 0;
    frame.moveForward ??= 0;
    this.#input?.read(frame);
    const length = Math.max(1, Math.sqrt(frame.moveRight ** 2 + frame.moveForward ** 2));
    frame.moveRight /= length;
    frame.moveForward /= length;
  }

  /** @param {View} view */
  #turnMove(view) {
    const { move, frame } = this;
    const sine = view.holdsMove ? 0 : Math.sin(view.moveYaw * MathUtils.DEG2RAD);
    const cosine = view.holdsMove ? 0 : Math.cos(view.moveYaw * MathUtils.DEG2RAD);
    move.x = frame.moveRight * cosine - frame.moveForward * sine;
    move.y = 0;
    move.z = -frame.moveRight * sine - frame.moveForward * cosine;
    move.applyQuaternion(space.fromArray(view.space));
  }
}
