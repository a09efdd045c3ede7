// Tags and markers, read from objects as `mooncam play` reads them from the nodes of a glTF.
import { Box3, Euler, MathUtils, Quaternion, Vector3 } from "three";

/** @import { Line, Matrix4, Mesh, Object3D, PerspectiveCamera } from "three" */
/** @import { MarkerOptions, Value } from "../types.js" */

const VOLUME_TAGS = ["camera_trigger", "confine", "volume"];
/** GLTFLoader puts the last two there. */
const NOT_DATA = ["tags", "mooncam", "name", "gltfExtensions"];

/** @param {string} tag */
export const makesVolume = (tag) => VOLUME_TAGS.includes(tag);

/** @param {Object3D} object */
export function readTags({ userData: { tags } }) {
  const names = typeof tags === "string" ? tags.split(",") : Array.isArray(tags) ? tags : [];
  return names.map((name) => String(name).trim()).filter(Boolean);
}

/**
 * Games also keep their own objects in userData, which are no business of scripts.
 * @param {unknown} value
 * @returns {value is Value}
 */
function isPlain(value, depth = 0) {
  if (typeof value !== "object" || value === null) {
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  }
  const isTable = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isTable && depth < 4 && Object.values(value).every((item) => isPlain(item, depth + 1));
}

/** @param {Object3D} object */
function readData(object) {
  const entries = Object.entries(object.userData).filter(([key, value]) => !NOT_DATA.includes(key) && isPlain(value));
  // Blender exports a switch as a number.
  return Object.fromEntries(entries.map(([key, value]) => [key, /^(track|freeze)$/.test(key) ? !!value : value]));
}

/**
 * The longest run of loose segments, which are pairs of points in any order.
 * @param {number[][]} ends
 */
function chain(ends) {
  /** @type {Map<string, number[]>} */
  const meeting = new Map();
  ends.forEach((point, end) => meeting.set(`${point}`, [...(meeting.get(`${point}`) ?? []), end]));
  const used = new Set();
  const extend = (/** @type {number[][]} */ run) => {
    for (;;) {
      const end = meeting.get(`${run.at(-1)}`)?.find((other) => !used.has(other >> 1));
      if (end === undefined) {
        return run;
      }
      used.add(end >> 1);
      run.push(ends[end ^ 1]);
    }
  };
  const runs = ends.map((point) => extend(extend([point]).reverse()).reverse());
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), []);
}

/** @param {Line} line @param {Matrix4} world */
function readPath(line, world) {
  const { index, attributes } = line.geometry;
  const corners = Array.from({ length: (index ?? attributes.position)?.count ?? 0 }, (_, i) =>
    new Vector3().fromBufferAttribute(attributes.position, index ? index.getX(i) : i).applyMatrix4(world).toArray());
  const points = "isLineSegments" in line ? chain(corners.slice(0, corners.length & ~1)) : corners;
  const returns = points.length > 3 && `${points[0]}` === `${points.at(-1)}`;
  return { points: returns ? points.slice(0, -1) : points, closed: returns || "isLineLoop" in line };
}

/**
 * The box round an object's own meshes, in its own axes. A glTF mesh of several materials is a group of meshes.
 * @param {Object3D} object
 */
function readBox(object) {
  const box = new Box3();
  for (const part of "isGroup" in object ? object.children : [object]) {
    const positions = /** @type {Mesh} */ (part).geometry?.attributes.position;
    for (let i = 0; i < (positions?.count ?? 0); i++) {
      const point = new Vector3().fromBufferAttribute(positions, i);
      if (part !== object) {
        point.multiply(part.scale).applyQuaternion(part.quaternion).add(part.position);
      }
      box.expandByPoint(point);
    }
  }
  return box.isEmpty() ? box.set(new Vector3(-1, -1, -1), new Vector3(1, 1, 1)) : box;
}

/**
 * @param {Object3D} object
 * @param {Matrix4} world
 * @param {string[]} tags
 * @returns {MarkerOptions | null}
 */
export function readMarker(object, world, tags) {
  const isVolume = tags.some(makesVolume);
  // GLTFLoader takes spaces and dots out of `name`.
  const name = typeof object.userData.name === "string" ? object.userData.name : object.name;
  if (!isVolume && ("isMesh" in object || !(name || readTags(object).length > 0))) {
    return null;
  }
  const [position, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  world.decompose(position, turn, scale);
  const angles = new Euler().setFromQuaternion(turn, "YXZ");
  const rotation = [angles.y, angles.x, angles.z].map(MathUtils.radToDeg);
  const data = readData(object);
  const pose = { name, tags, data, position: position.toArray(), rotation };
  if (isVolume) {
    const box = readBox(object);
    const halfSize = box.getSize(new Vector3()).multiply(scale).toArray().map((size) => Math.abs(size) / 2);
    return { ...pose, kind: "volume", position: box.getCenter(position).applyMatrix4(world).toArray(), halfSize };
  }
  if ("isLine" in object) {
    const path = readPath(/** @type {Line} */ (object), world);
    return path.points.length > 1 ? { kind: "path", name, tags, data, ...path } : null;
  }
  if ("isCamera" in object) {
    return { ...pose, data: { fov: /** @type {PerspectiveCamera} */ (object).fov, ...data } };
  }
  const isEmpty = object.type === "Object3D" || object.type === "Group";
  return isEmpty && (object.children.length === 0 || Object.keys(data).length > 0) ? pose : null;
}
