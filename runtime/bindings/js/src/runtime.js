import { Camera, listParams } from "./camera.js";
import { Address, Thing } from "./core.js";
import { MooncamError, wrongType } from "./error.js";
import { toFloats } from "./heap.js";
import { Actor, Body, toHit } from "./scene.js";
import { loadSource } from "./sources.js";
import { isRecord } from "./values.js";

/** @import { Core } from "./core.js" */
/** @import { ModFiles } from "./mods.js" */
/** @import { Limits } from "./zip.js" */
/** @import * as Public from "./types.js" */

const CAMERA_KEYS = ["mode", "seed", "yaw", "pitch", "rollsBack"];
const BODY_KEYS =
  ["shape", "position", "rotation", "halfSize", "radius", "halfHeight", "mesh", "scale", "tags", "actor"];
const ACTOR_KEYS = ["name", "tags", "position", "rotation", "radius", "height"];
const MARKER_KEYS = ["kind", "name", "tags", "position", "rotation", "halfSize", "points", "closed", "data"];
const SWEEP_KEYS = ["centre", "move", "radius", "halfAxis", "ignoredTags", "ignoredBody", "ignoredActors"];
/** The fields that only one shape or kind has. The first is the default. */
const SHAPES = { box: ["halfSize"], capsule: ["radius", "halfHeight"], mesh: ["mesh", "scale"] };
const MARKER_KINDS = { pose: [], path: ["points", "closed"], volume: ["halfSize"] };

/**
 * The kind that is named, or else that the fields imply. C would pass over another kind's field in silence.
 * @param {any} options @param {string} key that names it @param {Record<string, string[]>} kinds
 */
function chooseKind(options, key, kinds) {
  const names = Object.keys(kinds);
  const givenFor = (/** @type {string} */ name) => kinds[name].find((field) => options[field] !== undefined);
  const kind = options[key] ?? names.find(givenFor) ?? names[0];
  const other = names.find((name) => name !== kind && givenFor(name));
  if (other && names.includes(kind)) {
    throw new MooncamError("argument", `\`${givenFor(other)}\` is for a ${other}, and this is a ${kind}`);
  }
  return kind;
}

/** @param {any} indices */
function toIndices(indices) {
  const whole = new Uint32Array(typeof indices === "object" && "length" in indices ? indices : 1);
  if (whole.length % 3 !== 0 || whole.some((index, i) => index !== indices[i])) {
    throw wrongType("indices", "whole numbers from 0, three for each triangle", indices);
  }
  return whole;
}

/** @implements {Public.Runtime} */
export class Runtime {
  #core;
  #files;
  #limits;

  /** @param {Core} core @param {ModFiles} files @param {Limits} limits */
  constructor(core, files, limits) {
    this.#core = core;
    this.#files = files;
    this.#limits = limits;
  }

  update() {
    const core = this.#core;
    core.leave(core.api.mcam_update_runtime(core.enter()));
  }

  /** @param {Public.CameraOptions} [options] */
  createCamera(options = {}) {
    const core = this.#core;
    return new Camera(core, "camera", core.call("mcam_create_camera", core.checkKeys(options, CAMERA_KEYS, "options")));
  }

  /** @param {Public.MeshOptions} options */
  createMesh(options) {
    const core = this.#core;
    const given = core.checkKeys(options, ["vertices", "indices"], "options");
    const vertices = toFloats(given.vertices, "vertices");
    const indices = given.indices === undefined || given.indices === null ? null : toIndices(given.indices);
    if (vertices.length % (indices ? 3 : 9) !== 0) {
      const wanted = indices ? "three numbers for each vertex" : "nine numbers for each triangle";
      throw wrongType("vertices", wanted, vertices.length);
    }
    const vertexCount = vertices.length / 3;
    const def = { vertices, vertexCount, indices, triangleCount: (indices?.length ?? vertexCount) / 3 };
    return new Thing(core, "mesh", core.call("mcam_create_mesh", def));
  }

  /** @param {Public.BodyOptions} options */
  createBody(options) {
    const core = this.#core;
    const { rotation } = core.checkKeys(options, BODY_KEYS, "options");
    const id = core.call("mcam_create_body", { ...options, shape: chooseKind(options, "shape", SHAPES) });
    return new Body(core, "body", id, rotation ?? [0, 0, 0, 1]);
  }

  /** @param {Public.ActorOptions} [options] */
  createActor(options = {}) {
    const core = this.#core;
    const id = core.call("mcam_create_actor", core.checkKeys(options, ACTOR_KEYS, "options"));
    return new Actor(core, "actor", id, options.rotation ?? [0, 0, 0]);
  }

  /** @param {Public.MarkerOptions} options */
  createMarker(options) {
    const core = this.#core;
    const { points = [] } = core.checkKeys(options, MARKER_KEYS, "options");
    if (!Array.isArray(points)) {
      throw wrongType("points", "an array of vectors", points);
    }
    const floats = Float32Array.from(Array.from(points).flatMap((point) => [...toFloats(point, "points", 3)]));
    const kind = chooseKind(options, "kind", MARKER_KINDS);
    const id = core.call("mcam_create_marker", { ...options, kind, points: floats, pointCount: points.length });
    return new Thing(core, "marker", id);
  }

  /** @param {Public.SweepOptions} options */
  sweep(options) {
    const core = this.#core;
    const { centre = null, move, radius, halfAxis, ignoredActors = [], ...filter } =
      core.checkKeys(options, SWEEP_KEYS, "options");
    if (!Array.isArray(ignoredActors)) {
      throw wrongType("ignoredActors", "an array of actors", ignoredActors);
    }
    const top = core.heap.top;
    try {
      const ids = core.heap.allocateZeros(ignoredActors.length * 8);
      ignoredActors.forEach((actor, i) => core.putId(ids + i * 8, actor, "actor", "ignoredActors"));
      const whole = { ...filter, ignoredActors: new Address(ids), ignoredActorCount: ignoredActors.length };
      return toHit(core, core.call("mcam_sweep", { centre, halfAxis, radius }, move, whole));
    } finally {
      core.heap.release(top);
    }
  }

  /** @param {Public.Numbers} offset */
  shiftOrigin(offset) {
    this.#core.call("mcam_shift_origin", offset);
  }

  /** Mods are added in the order of the calls, however long each takes to come. */
  #lastAdded = Promise.resolve();

  /** @param {Parameters<Public.Runtime["addMod"]>[0]} source */
  async addMod(source) {
    if (isRecord(source)) {
      this.#core.checkKeys(source, ["name", "files"], "source");
    }
    const before = this.#lastAdded;
    const added = Promise.all([loadSource(source, this.#limits), before]).then(([loaded]) => this.#files.add(loaded));
    this.#lastAdded = added.then(() => {}, () => before);
    return added;
  }

  mods() {
    return this.#core.list("mcam_get_mod", ["name", "version", "enabled", "loaded", "error", "memory"]);
  }

  scripts() {
    return this.#core.list("mcam_get_script",
      ["kind", "name", "key", "mod", "path", "help", "extends", "replacedBy", "error", "usable"]);
  }

  actions() {
    return this.#core.list("mcam_get_action", ["name", "mod", "help", "key", "button"]);
  }

  /** @param {string} name @param {Public.Value} value */
  setParam(name, value) {
    this.#core.call("mcam_set_param", null, name, value);
  }

  /** @param {string} script */
  params(script) {
    return listParams(this.#core, null, script);
  }

  destroy() {
    if (this.#core.runtime) {
      this.#core.call("mcam_destroy_runtime");
      this.#core.runtime = 0;
    }
  }
}
