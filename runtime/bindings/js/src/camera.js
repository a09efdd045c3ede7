import { blankView, enums, readView, structs, writeFrame } from "./abi.js";
import { Address, pick, Thing } from "./core.js";
import { MooncamError, wrongType } from "./error.js";
import { toHit } from "./scene.js";
import { addEntries, addNumber, addValue, getValue, isRecord } from "./values.js";

/** @import { Core } from "./core.js" */
/** @import * as Public from "./types.js" */

const FRAME_KEYS = new Set(Object.keys(structs.mcam_frame.fields));
const REQUEST_KEYS = ["args", "key", "blendIn", "blendOut", "ease", "freeze"];
const SHAKE_KEYS = ["scale", "duration", "space", "rotation", "position", "inner", "outer", "falloff"];
const MAX_OCCLUDERS = 32;
/** @type {readonly never[]} */
const NONE = Object.freeze([]);
const factNumber = new Float64Array(1);

/** @param {Core} core @param {Thing | null} camera @param {string} script @returns {Public.ParamInfo[]} */
export function listParams(core, camera, script) {
  const keys = /** @type {(keyof Public.ParamInfo)[]} */ (Object.keys(structs.mcam_param_info.fields));
  const params = core.list("mcam_get_param", keys, camera, script);
  const isIt = (/** @type {Record<string, string>} */ { name, key, kind }) =>
    [name, key, `${kind}s/${name}`].includes(script);
  if (params.length === 0 && !core.list("mcam_get_script", ["name", "key", "kind"]).some(isIt)) {
    throw new MooncamError("not_found", `there is no script '${script}'`);
  }
  const plain = (/** @type {any} */ value) => (isRecord(value) ? [value.x, value.y, value.z] : value);
  return params.map((param) => ({ ...param, value: plain(param.value), defaultValue: plain(param.defaultValue) }));
}

/** @param {Camera} camera @param {string} name @param {unknown} value */
function putFact(camera, name, value) {
  const { core } = camera;
  const { heap } = core;
  const top = heap.top;
  try {
    const id = core.addId(camera);
    const key = heap.addText(name, "name");
    const fact = value === factNumber ? addNumber(heap, factNumber, key) : addValue(heap, value, name, key);
    core.leave(core.api.mcam_set_fact(core.enter(), id, fact));
  } finally {
    heap.release(top);
  }
}

/**
 * A fraction is boxed to be passed to a function that is not inlined. The engine does not inline through a Proxy, which
 * keeps `setFact` short enough to be inlined itself.
 */
const putFactApart = new Proxy(putFact, {});

class Shake extends Thing {
  /** @param {Camera} camera @param {any} id */
  constructor(camera, id) {
    super(camera.core, "shake", id);
    this.core.things.shake = []; // it ends by itself, and no hit names it
    this.camera = camera;
  }

  stop(atOnce = false) {
    this.core.call("mcam_stop_shake", this.camera, this, atOnce);
  }
}

/** The calls that a game makes in every frame prepare their own arguments, since `Core.call` leaves garbage. */
export class Camera extends Thing {
  #view = blankView();
  /** The mcam_view of the last update, or 0. */
  #viewAt = 0;

  /** @param {Public.Frame} frame @returns {Public.View} */
  update(frame) {
    const { core } = this;
    const { heap, api } = core;
    const top = heap.top;
    try {
      this.#checkFrame(frame);
      const id = core.addId(this);
      const result = heap.allocate(4);
      const at = heap.allocate(structs.mcam_frame.size);
      api.mcam_init_frame(at, structs.mcam_frame.size);
      writeFrame(core, at, frame);
      core.leave(api.mcam_update_camera(core.enter(), id, at, result));
      this.#viewAt = heap.u32[result >> 2];
      readView(heap, this.#viewAt, this.#view);
      return this.#view;
    } finally {
      heap.release(top);
    }
  }

  /** @param {Public.Frame} frame */
  #checkFrame(frame) {
    if (typeof frame !== "object" || frame === null) {
      throw wrongType("frame", "an object such as { dt, position }", frame);
    }
    for (const key in frame) {
      if (!FRAME_KEYS.has(key)) {
        throw this.core.unknownKey(key, [...FRAME_KEYS], "frame");
      }
    }
    if (frame.dt === undefined) {
      throw wrongType("dt", "a number", undefined);
    }
  }

  /** @param {string} name @param {Public.Value} value */
  setFact(name, value) {
    if (typeof value === "number") {
      factNumber[0] = value;
      putFactApart(this, name, factNumber);
    } else {
      putFactApart(this, name, value);
    }
  }

  /** @param {string} name @param {boolean} held */
  setAction(name, held) {
    if (typeof held !== "boolean") {
      throw wrongType("held", "true or false", held);
    }
    const { core } = this;
    const top = core.heap.top;
    try {
      const id = core.addId(this);
      const text = core.heap.addText(name, "name");
      core.leave(core.api.mcam_set_action(core.enter(), id, text, held ? 1 : 0));
    } finally {
      core.heap.release(top);
    }
  }

  /** @param {string} type @param {Public.Fields} [fields] */
  sendEvent(type, fields = {}) {
    if (!isRecord(fields)) {
      throw wrongType("fields", "an object", fields);
    }
    const { heap } = this.core;
    const top = heap.top;
    try {
      const { entries, count } = addEntries(heap, fields, "fields");
      this.core.call("mcam_send_event", this, type, new Address(entries), count);
    } finally {
      heap.release(top);
    }
  }

  /** @returns {readonly Public.CameraEvent[]} */
  events() {
    const { core } = this;
    const top = core.heap.top;
    try {
      /** @type {Public.CameraEvent[] | undefined} */
      let events;
      for (let i = 0; ; i++) {
        const id = core.addId(this);
        const at = core.api.mcam_get_event(core.enter(), id, i);
        core.leave(0);
        if (!at) {
          return events ?? NONE;
        }
        (events ??= []).push(getValue(core.heap, at));
      }
    } finally {
      core.heap.release(top);
    }
  }

  /** @param {string} name @param {Public.Value} value */
  setParam(name, value) {
    this.core.call("mcam_set_param", this, name, value);
  }

  /** @param {string} script */
  params(script) {
    return listParams(this.core, this, script);
  }

  /** @param {number} yaw @param {number} pitch */
  setLook(yaw, pitch) {
    this.core.call("mcam_set_look", this, yaw, pitch);
  }

  /** @param {string | null} mode */
  setDefaultMode(mode) {
    this.core.call("mcam_set_default_mode", this, mode);
  }

  /** @param {string | null} mode @param {Public.RequestOptions} [options] */
  requestMode(mode, options = {}) {
    this.core.checkKeys(options, REQUEST_KEYS, "options");
    this.core.call("mcam_request_mode", this, mode === null ? null : { ...options, mode });
  }

  /** @param {string} mode */
  modeShare(mode) {
    return this.#askNumber(this.core.api.mcam_mode_share, mode, 0);
  }

  /** @param {string} name */
  channel(name, fallback = 0) {
    if (typeof fallback !== "number") {
      throw wrongType("fallback", "a number", fallback);
    }
    return this.#askNumber(this.core.api.mcam_channel, name, fallback);
  }

  /** @param {(...values: number[]) => number} call @param {string} name @param {number} fallback */
  #askNumber(call, name, fallback) {
    const { core } = this;
    const top = core.heap.top;
    try {
      const id = core.addId(this);
      const text = core.heap.addText(name, "name");
      const number = call(core.enter(), id, text, fallback);
      core.leave(0);
      return number;
    } finally {
      core.heap.release(top);
    }
  }

  /** @param {string | null} name */
  playSequence(name, priority = -1) {
    this.core.call("mcam_play_sequence", this, name, priority);
  }

  skipSequence() {
    this.core.call("mcam_skip_sequence", this);
  }

  /** @returns {Public.SequenceInfo | null} */
  sequence() {
    return this.core.call("mcam_get_sequence", this);
  }

  /** @param {string} name @param {Public.ShakeOptions} [options] */
  startShake(name, options = {}) {
    this.core.checkKeys(options, SHAKE_KEYS, "options");
    const def = { ...options, name, placed: options.position !== undefined };
    return new Shake(this, this.core.call("mcam_start_shake", this, def));
  }

  /** @param {number} scale */
  setShakeScale(scale) {
    this.core.call("mcam_set_shake_scale", this, scale);
  }

  /** @param {Public.Actor} actor */
  ignoreActor(actor, ignored = true) {
    this.core.call("mcam_ignore_actor", this, actor, ignored);
  }

  /** @param {Public.Numbers} muzzle @returns {Public.Aim} */
  findAim(muzzle) {
    const aim = this.core.call("mcam_find_aim", this, muzzle);
    const [target, obstacle] = [aim.target, aim.obstacle].map((hit) => toHit(this.core, hit));
    return { ...pick(aim, ["point", "screenX", "screenY"]), target, obstacle };
  }

  /** @returns {readonly Public.Hit[]} */
  findOccluders() {
    const { core } = this;
    const { heap } = core;
    const top = heap.top;
    try {
      const id = core.addId(this);
      const hits = heap.allocate(MAX_OCCLUDERS * structs.mcam_hit.size);
      const count = heap.allocate(4);
      core.leave(core.api.mcam_find_occluders(core.enter(), id, hits, MAX_OCCLUDERS, count));
      return heap.u32[count >> 2] === 0 ? NONE : readHits(core, hits, heap.u32[count >> 2]);
    } finally {
      heap.release(top);
    }
  }

  /** @param {Float32Array} [into] */
  viewMatrix(into = new Float32Array(16)) {
    return this.#findMatrix(into, -1, 0);
  }

  /** @param {number} farPlane @param {Float32Array} [into] */
  projectionMatrix(farPlane, clipSpace = "opengl", into = new Float32Array(16)) {
    if (typeof farPlane !== "number") {
      throw wrongType("farPlane", "a number", farPlane);
    } else if (!Object.hasOwn(enums.mcam_clip_space, clipSpace)) {
      throw wrongType("clipSpace", '"opengl", "direct3d" or "vulkan"', clipSpace);
    }
    return this.#findMatrix(into, enums.mcam_clip_space[clipSpace], farPlane);
  }

  /** @param {Float32Array} into @param {number} clipSpace negative for the view's matrix @param {number} farPlane */
  #findMatrix(into, clipSpace, farPlane) {
    const { core } = this;
    const { heap, api } = core;
    const top = heap.top;
    try {
      core.addId(this); // the view went with the camera, if that is destroyed
      if (into?.length !== 16) {
        throw wrongType("into", "an array of 16 numbers", into);
      } else if (!this.#viewAt) {
        throw new MooncamError("argument", "the camera has no view until its next update");
      }
      const at = heap.allocate(16 * 4);
      core.enter();
      const status = clipSpace < 0
        ? api.mcam_view_matrix(this.#viewAt, at)
        : api.mcam_projection_matrix(this.#viewAt, farPlane, clipSpace, at);
      core.leave(0);
      if (status !== 0) {
        throw wrongType("farPlane", "finite and beyond the near plane", farPlane);
      }
      for (let i = 0; i < 16; i++) {
        into[i] = heap.f32[(at >> 2) + i];
      }
      return into;
    } finally {
      heap.release(top);
    }
  }

  /** @param {Public.Camera} from */
  copy(from) {
    this.core.call("mcam_copy_camera", from, this);
    this.#viewAt = 0;
  }
}

/** @param {Core} core @param {number} first @param {number} length */
function readHits(core, first, length) {
  const read = (/** @type {number} */ i) => toHit(core, core.read("mcam_hit", first + i * structs.mcam_hit.size));
  return Array.from({ length }, (_, i) => /** @type {Public.Hit} */ (read(i)));
}
