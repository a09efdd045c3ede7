// Geometry as mooncam meshes, one for all the objects that draw the same triangles.
import { Box3, Sphere, Vector3 } from "three";

/** @import { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Matrix4 } from "three" */
/** @import { Mesh, Runtime } from "../types.js" */

/** @typedef {{ key: string, mesh: Mesh, bounds: Sphere, users: number }} Shape */

const corner = new Vector3();

/** Which triangles an object draws. */
export class Triangles {
  /** @type {BufferAttribute | InterleavedBufferAttribute | null} */
  positions = null;
  /** @type {BufferAttribute | null} */
  index = null;
  version = 0;
  start = 0;
  count = 0;

  /**
   * Gives whether they differ from those of the last call.
   * @param {BufferGeometry} geometry
   * @param {{ start: number, count: number }} range
   */
  read(geometry, range) {
    const positions = geometry.attributes.position ?? null;
    const index = geometry.index;
    const version = positions ? ("data" in positions ? positions.data : positions).version + (index?.version ?? 0) : 0;
    const left = positions ? (index ?? positions).count - range.start : 0;
    const corners = (range.count < left ? range.count : left) | 0;
    const count = corners > 0 ? corners - (corners % 3) : 0;
    const same = positions === this.positions && index === this.index && version === this.version;
    if (same && range.start === this.start && count === this.count) {
      return false;
    }
    this.positions = positions;
    this.index = index;
    this.version = version;
    this.start = range.start;
    this.count = count;
    return true;
  }

  /** @param {Matrix4 | null} stretch */
  vertices(stretch) {
    const { positions, index, start, count } = this;
    const vertices = new Float32Array(3 * count);
    for (let i = 0; positions && i < count; i++) {
      corner.fromBufferAttribute(positions, index ? index.getX(start + i) : start + i);
      (stretch ? corner.applyMatrix4(stretch) : corner).toArray(vertices, 3 * i);
    }
    return vertices;
  }
}

export class Shapes {
  #runtime;
  /** @type {Map<string, Shape>} */
  #byKey = new Map();
  /** @type {Shape[]} */
  #released = [];
  /** @type {WeakMap<object, number>} */
  #ids = new WeakMap();
  #lastId = 0;

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.#runtime = runtime;
  }

  /**
   * @param {Triangles} triangles
   * @param {Matrix4 | null} stretch is applied to the vertices, for what a body's scale cannot express
   */
  take(triangles, stretch) {
    const { positions, index, version, start, count } = triangles;
    const key = [this.#id(positions), this.#id(index), version, start, count, stretch?.elements].join();
    let shape = this.#byKey.get(key);
    if (!shape) {
      const vertices = triangles.vertices(stretch);
      const bounds = new Box3().setFromArray(vertices).getBoundingSphere(new Sphere());
      shape = { key, mesh: this.#runtime.createMesh({ vertices }), bounds, users: 0 };
      this.#byKey.set(key, shape);
    }
    shape.users++;
    return shape;
  }

  /**
   * It lasts until `collect`, so an object that only changes its parent or its scale keeps its mesh.
   * @param {Shape} shape
   */
  release(shape) {
    if (--shape.users === 0) {
      this.#released.push(shape);
    }
  }

  collect() {
    for (let shape = this.#released.pop(); shape; shape = this.#released.pop()) {
      if (shape.users === 0 && this.#byKey.delete(shape.key)) {
        shape.mesh.destroy();
      }
    }
  }

  /** @param {object | null} attribute */
  #id(attribute) {
    if (attribute && !this.#ids.has(attribute)) {
      this.#ids.set(attribute, ++this.#lastId);
    }
    return attribute && this.#ids.get(attribute);
  }
}
