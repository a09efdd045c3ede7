// One mesh, or one instance of a mesh, as a body.
import { Matrix4, Quaternion, Sphere, Vector3 } from "three";
import { Triangles } from "./shapes.js";

/** @import { Body, Runtime } from "../types.js" */
/** @import { Shape, Shapes } from "./shapes.js" */

/** The least scale that a body may have. */
const FLAT = 1e-6;
/** Stretches that differ by this share are the same: 0.1 mm in 10 m, and well over the rounding of a float. */
const TOLERANCE = 1e-5;

const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];
const [turn, back, stretch] = [new Matrix4(), new Matrix4(), new Matrix4()];
const quaternion = new Quaternion();
const [position, rotation] = [new Float64Array(3), new Float64Array(4)];

/**
 * Sets `stretch`, `turn`, `rotation` and `position`, which in that order do what `world` does.
 * @param {Matrix4} world
 */
function split(world) {
  x.setFromMatrixColumn(world, 0);
  y.setFromMatrixColumn(world, 1);
  z.crossVectors(x, y);
  if (z.x * z.x + z.y * z.y + z.z * z.z > FLAT ** 4) {
    turn.makeBasis(x.normalize(), y.crossVectors(z.normalize(), x), z);
  } else {
    turn.identity();
  }
  const elements = stretch.multiplyMatrices(back.copy(turn).transpose(), world).elements;
  for (let i = 0; i < 3; i++) {
    position[i] = world.elements[12 + i];
    elements[12 + i] = 0;
  }
  quaternion.setFromRotationMatrix(turn);
  rotation[0] = quaternion.x;
  rotation[1] = quaternion.y;
  rotation[2] = quaternion.z;
  rotation[3] = quaternion.w;
}

/** @param {Matrix4} one @param {Matrix4} other */
function isSameStretch(one, other) {
  const a = one.elements;
  const b = other.elements;
  for (let i = 0; i < 12; i += 4) {
    const error = Math.abs(a[i] - b[i]) + Math.abs(a[i + 1] - b[i + 1]) + Math.abs(a[i + 2] - b[i + 2]);
    if (!(error <= TOLERANCE * (Math.abs(a[i]) + Math.abs(a[i + 1]) + Math.abs(a[i + 2])))) {
      return false;
    }
  }
  return true;
}

export class Wall {
  triangles = new Triangles();
  /** In the world. */
  bounds = new Sphere();
  #runtime;
  #shapes;
  #tags;
  #stretch = new Matrix4();
  /** @type {number[] | undefined} Left out when the stretch is in the shape's vertices. */
  #scale;
  #localBounds = new Sphere();
  /** @type {Shape | null} */
  #shape = null;
  /** @type {Body | null} */
  #body = null;

  /** @param {Runtime} runtime @param {Shapes} shapes @param {string[]} tags */
  constructor(runtime, shapes, tags) {
    this.#runtime = runtime;
    this.#shapes = shapes;
    this.#tags = tags;
  }

  /**
   * A hidden wall keeps its shape, so that showing it builds nothing.
   * @param {Matrix4} world
   * @param {boolean} shown
   */
  place(world, shown) {
    split(world);
    if (!this.#shape || !isSameStretch(stretch, this.#stretch)) {
      this.#reshape();
    }
    const centre = this.bounds.copy(this.#localBounds).center.applyMatrix4(turn);
    centre.add(x.setFromMatrixPosition(world));
    if (!this.#shape || !(shown || this.#tags.includes("camera_only"))) {
      this.#body?.destroy();
      this.#body = null;
    } else if (this.#body) {
      this.#body.move(position, rotation);
    } else {
      const { mesh } = this.#shape;
      this.#body = this.#runtime.createBody({ mesh, position, rotation, scale: this.#scale, tags: this.#tags });
    }
  }

  /** The next `place` makes it anew. */
  clear() {
    this.#body?.destroy();
    if (this.#shape) {
      this.#shapes.release(this.#shape);
    }
    this.#body = this.#shape = null;
  }

  #reshape() {
    this.clear();
    // A scale of zero is the usual way to hide an instance.
    [x, y, z].forEach((axis, i) => axis.setFromMatrixColumn(stretch, i));
    const dimensions = Number(x.length() >= FLAT) + Number(y.length() >= FLAT) + Number(z.length() >= FLAT);
    if (this.triangles.count === 0 || dimensions < 2) {
      return;
    }
    const scale = [x.x, y.y, z.z];
    const isScale =
      scale.every((factor) => Math.abs(factor) >= FLAT) && isSameStretch(stretch, back.makeScale(x.x, y.y, z.z));
    this.#stretch.copy(stretch);
    this.#scale = isScale ? scale : undefined;
    this.#shape = this.#shapes.take(this.triangles, isScale ? null : stretch);
    this.#localBounds.copy(this.#shape.bounds).applyMatrix4(isScale ? stretch : back.identity());
  }
}
