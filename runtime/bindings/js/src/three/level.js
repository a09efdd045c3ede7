// Keeps a runtime's bodies and markers in step with a tree of objects.
import { Matrix4 } from "three";
import { makesVolume, readMarker, readTags } from "./markers.js";
import { Shapes } from "./shapes.js";
import { Wall } from "./wall.js";
import { Watch } from "./watch.js";

/** @import { BatchedMesh, InstancedMesh, Mesh, Object3D, Vector3 } from "three" */
/** @import { Marker, Runtime } from "../types.js" */

/**
 * A BatchedMesh has no public way to say which of its ids are in use, or that one has moved.
 * @typedef {BatchedMesh & {
 *   _instanceInfo: { active: boolean, visible: boolean, geometryIndex: number }[],
 *   _matricesTexture: { version: number } | null,
 * }} Batch
 */

const matrix = new Matrix4();
const batchRange = /** @type {NonNullable<ReturnType<BatchedMesh["getGeometryRangeAt"]>>} */ ({ start: 0, count: 0 });
const NO_RANGE = { start: 0, count: 0 };

/** An object, or one of its instances, as it was last seen. */
export class Part {
  local = new Matrix4();
  world = new Matrix4();
  visible = true;
  /** Its parents are visible too. */
  shown = true;
  /** @type {Part[]} Instances and children alike. */
  children = [];
  /** Its place in its parent's `children`. */
  rank = 0;
  /** @type {Part[] | null} */
  instances = null;
  instancesVersion = 0;
  /** @type {Wall | null} */
  wall = null;
  /** @type {Marker | null} */
  marker = null;
  warned = false;
  /** The layers that were taken from an unseen object, to give back. */
  layers = 0;
  // These three are the Watch's.
  slot = -1;
  watched = false;
  awake = false;

  /** @param {Object3D} object @param {number} instance or -1 @param {Part | null} parent @param {string[]} tags */
  constructor(object, instance, parent, tags) {
    this.object = object;
    this.instance = instance;
    this.parent = parent;
    this.tags = tags;
  }

  /** Gives whether it has changed since the last call. */
  read() {
    const { object, instance, wall } = this;
    const mesh = /** @type {Mesh} */ (object);
    let local = matrix;
    let visible = true;
    let range = wall ? mesh.geometry.drawRange : NO_RANGE;
    if (instance < 0) {
      local = this.#readMatrix();
      // A level that is itself hidden is a stand-in for one that is drawn.
      visible = object.visible || !this.parent;
    } else if ("isBatchedMesh" in object) {
      const batch = /** @type {Batch} */ (object);
      const info = batch._instanceInfo[instance];
      local = info?.active ? batch.getMatrixAt(instance, matrix) : this.local;
      range = (info?.active && batch.getGeometryRangeAt(info.geometryIndex, batchRange)) || NO_RANGE;
      visible = info?.visible ?? false;
    } else {
      /** @type {InstancedMesh} */ (object).getMatrixAt(instance, matrix);
    }
    const reshaped = wall !== null && wall.triangles.read(mesh.geometry, range);
    if (reshaped) {
      wall.clear();
    } else if (visible === this.visible && local.equals(this.local)) {
      return false;
    }
    this.visible = visible;
    this.local.copy(local);
    return true;
  }

  /** The renderer's `matrixWorld` would be a frame late. */
  #readMatrix() {
    const { object } = this;
    if (!this.parent) {
      object.updateWorldMatrix(true, false);
    } else if (object.matrixAutoUpdate) {
      object.updateMatrix();
    }
    return this.parent && object.matrixWorldAutoUpdate ? object.matrix : object.matrixWorld;
  }
}

export class Level {
  #runtime;
  #isOwn;
  #shapes;
  #watch = new Watch();
  /** @type {Map<Object3D, Part>} */
  #parts = new Map();
  /** @type {Set<Object3D>} Read at the next update, since a game often adds an object before it places it. */
  #pending = new Set();

  /**
   * @param {Runtime} runtime
   * @param {Object3D} root
   * @param {(object: Object3D) => boolean} isOwn whether it is the camera or its target
   */
  constructor(runtime, root, isOwn) {
    this.#runtime = runtime;
    this.#isOwn = isOwn;
    this.#shapes = new Shapes(runtime);
    this.root = root;
    this.#add(root, null);
  }

  /** @param {Object3D} object */
  refresh(object) {
    this.#pending.add(object);
  }

  /** @param {Vector3} subject @param {Vector3} eye */
  update(subject, eye) {
    if (this.#pending.size > 0) {
      this.#readPending();
    }
    this.#watch.visit(subject, eye, this.#check);
    this.#shapes.collect();
  }

  dispose() {
    this.#remove(this.#parts.get(this.root));
    this.#shapes.collect();
  }

  #onChild = (/** @type {{ child: Object3D }} */ event) => this.refresh(event.child);

  #readPending() {
    for (const object of this.#pending) {
      this.#remove(this.#parts.get(object));
    }
    for (const object of this.#pending) {
      const parent = object.parent && this.#parts.get(object.parent);
      if (object === this.root) {
        this.#add(object, null);
      } else if (parent && !this.#parts.has(object)) {
        // A marker is placed once, so its parents must be up to date.
        for (let above = /** @type {Part | null} */ (parent); above; above = above.parent) {
          this.#check(above);
        }
        this.#add(object, parent);
      }
    }
    this.#pending.clear();
  }

  /** @param {Object3D} object @param {Part | null} parent */
  #add(object, parent) {
    // A skin's vertices are not where it is drawn, and what a bone holds goes with it.
    const isFigure = "isSkinnedMesh" in object || "isBone" in object;
    if (isFigure || object.userData.mooncam === false || this.#isOwn(object)) {
      return;
    }
    const inherited = parent?.tags.filter((tag) => !makesVolume(tag)) ?? [];
    const part = new Part(object, -1, parent, [...new Set([...inherited, ...readTags(object)])]);
    const inVolume = part.tags.some(makesVolume) || (parent?.tags.some(makesVolume) && "isGroup" in parent.object);
    // Only a shader knows where the copies of an InstancedBufferGeometry are.
    if ("isMesh" in object && !inVolume && !("isInstancedBufferGeometry" in /** @type {Mesh} */ (object).geometry)) {
      if ("isInstancedMesh" in object || "isBatchedMesh" in object) {
        part.instances = [];
      } else {
        part.wall = new Wall(this.#runtime, this.#shapes, part.tags);
      }
    }
    const isUnseen = "isLine" in object ? part.tags.includes("rail") : part.tags.includes("camera_only");
    if ("geometry" in object && (inVolume || isUnseen)) {
      // `visible` would hide its children too, and its material may be shared.
      part.layers = object.layers.mask;
      object.layers.disableAll();
    }
    this.#parts.set(object, part);
    this.#start(part);
    this.#checkInstances(part);
    try {
      const marker = readMarker(object, part.world, part.tags);
      part.marker = marker && this.#runtime.createMarker(marker);
    } catch (error) {
      warn(part, error);
    }
    object.addEventListener("childadded", this.#onChild);
    object.addEventListener("childremoved", this.#onChild);
    for (const child of object.children) {
      this.#add(child, part);
    }
  }

  /** @param {Part} part */
  #start(part) {
    part.rank = (part.parent?.children.push(part) ?? 0) - 1;
    this.#watch.add(part);
    part.read();
    this.#place(part);
  }

  /** @param {Part | undefined} part */
  #remove(part) {
    if (!part) {
      return;
    }
    while (part.children.length > 0) {
      this.#remove(part.children.at(-1));
    }
    const last = part.parent?.children.pop();
    if (part.parent && last && last !== part) {
      last.rank = part.rank;
      part.parent.children[last.rank] = last;
    }
    part.wall?.clear();
    part.marker?.destroy();
    this.#watch.remove(part);
    if (part.instance < 0) {
      part.object.layers.mask |= part.layers;
      this.#parts.delete(part.object);
      part.object.removeEventListener("childadded", this.#onChild);
      part.object.removeEventListener("childremoved", this.#onChild);
    }
  }

  #check = (/** @type {Part} */ part) => {
    if (part.read()) {
      this.#watch.wake(part);
      this.#place(part);
    }
    this.#checkInstances(part);
  };

  /** @param {Part} part */
  #checkInstances(part) {
    const { object, instances } = part;
    if (!instances) {
      return;
    }
    const batch = "isBatchedMesh" in object ? /** @type {Batch} */ (object) : null;
    const mesh = /** @type {InstancedMesh} */ (object);
    const count = batch ? batch._instanceInfo.length : Math.min(mesh.count, mesh.instanceMatrix.count);
    const version = batch ? (batch._matricesTexture?.version ?? 0) : mesh.instanceMatrix.version;
    while (instances.length > count) {
      this.#remove(instances.pop());
    }
    for (let i = 0; version !== part.instancesVersion && i < instances.length; i++) {
      if (instances[i].read()) {
        this.#place(instances[i]);
      }
    }
    part.instancesVersion = version;
    while (instances.length < count) {
      const instance = new Part(object, instances.length, part, part.tags);
      instance.wall = new Wall(this.#runtime, this.#shapes, part.tags);
      instances.push(instance);
      this.#start(instance);
    }
  }

  /** @param {Part} part */
  #place(part) {
    const { parent, children } = part;
    if (parent && (part.instance >= 0 || part.object.matrixWorldAutoUpdate)) {
      part.world.multiplyMatrices(parent.world, part.local);
    } else {
      part.world.copy(part.local);
    }
    part.shown = part.visible && (parent?.shown ?? true);
    try {
      part.wall?.place(part.world, part.shown);
    } catch (error) {
      part.wall?.clear();
      warn(part, error);
    }
    this.#watch.locate(part);
    for (let i = 0; i < children.length; i++) {
      this.#place(children[i]);
    }
  }
}

/**
 * One bad object must not stop the game.
 * @param {Part} part
 * @param {unknown} error
 */
function warn(part, error) {
  const owner = part.instance >= 0 && part.parent ? part.parent : part;
  if (!owner.warned) {
    owner.warned = true;
    const { type, name } = part.object;
    console.warn(`mooncam leaves out the ${type} "${name}": ${error instanceof Error ? error.message : error}`);
  }
}
