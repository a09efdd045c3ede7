// Calls the C library with JavaScript's values, by the types in abi.js.
import { calls, enums, structs } from "./abi.js";
import { MooncamError, wrongType } from "./error.js";
import { Heap, toFloats } from "./heap.js";
import { addTable, addValue, getValue, isRecord } from "./values.js";

/** @import { CallName, Exports } from "./loader.js" */
/** @typedef {{ size: number, growable: boolean, fields: Record<string, { at: number, type: string }> }} Layout */

/** @type {Record<string, Layout>} */
const LAYOUTS = structs;
/** @type {Record<string, number>} */
const FLOAT_COUNTS = { mcam_vec3: 3, mcam_angles: 3, mcam_quat: 4 };
/** The kind of thing that each type of id names. @type {Record<string, string>} */
const KINDS = Object.fromEntries(Object.keys(structs).flatMap((type) => {
  const kind = /^mcam_(\w+)_id$/.exec(type)?.[1];
  return kind ? [[type, kind]] : [];
}));

/** @param {string} type @param {number} number */
export const enumName = (type, number) => Object.keys(enums[type]).find((name) => enums[type][name] === number);

/** Something in a runtime that has an id. */
export class Thing {
  /** @param {Core} core @param {string} kind @param {{ index: number, generation: number }} id */
  constructor(core, kind, id) {
    this.core = core;
    // So that a log, or JSON such as three.js makes of `userData`, does not walk the whole runtime.
    Object.defineProperty(this, "core", { enumerable: false });
    this.kind = kind;
    this.index = id.index;
    this.generation = id.generation;
    (core.things[kind] ??= [])[id.index] = this;
  }

  destroy() {
    this.core.call(/** @type {CallName} */ (`mcam_destroy_${this.kind}`), this);
    this.core.things[this.kind][this.index] = undefined;
  }
}

export class Core {
  /** The mcam_runtime, or 0 once it is destroyed. */
  runtime = 0;
  /** Those that live, by kind and index. @type {Record<string, (Thing | undefined)[]>} */
  things = {};
  /** By bit. */
  tagNames = ["pawn", "ignore_camera", "camera_only", "no_climb"];
  isInCallback = false;
  /** Stays set if an exception passes through C, which is then unfit to call. */
  #isRunning = false;
  /** The first that a callback threw in this call. @type {{ thrown: unknown } | null} */
  #failure = null;

  /** @param {Exports} api */
  constructor(api) {
    this.api = api;
    this.heap = new Heap(api);
  }

  /** Gives the first argument of a call. Prepare the others before it, and give the status to `leave`. */
  enter() {
    if (this.#isRunning || !this.runtime) {
      throw this.#refusal();
    }
    this.#isRunning = true;
    return this.runtime;
  }

  #refusal() {
    if (!this.runtime) {
      return new MooncamError("stale_id", "the runtime was destroyed");
    }
    return this.isInCallback
      ? new MooncamError("argument", "a runtime cannot be called from inside its own log or collision")
      : new MooncamError("platform", "the runtime was broken by an earlier exception, such as a full stack");
  }

  /** @param {number} status */
  leave(status) {
    this.#isRunning = false;
    if (this.#failure) {
      const { thrown } = this.#failure;
      this.#failure = null;
      throw thrown;
    }
    if (status !== 0) {
      throw statusError(status, this.heap.getText(this.api.mcam_last_error(this.runtime)));
    }
  }

  /** Keeps a callback's exception, which must not pass through C, for `leave`. @param {unknown} thrown */
  defer(thrown) {
    this.#failure ??= { thrown };
  }

  /**
   * Takes the arguments after the runtime, less those that C writes through, and gives what it wrote or returned.
   * @param {CallName} name @param {unknown[]} values @returns {any}
   */
  call(name, ...values) {
    const { heap } = this;
    const top = heap.top;
    try {
      const { result, params } = calls[name];
      let read = (/** @type {number} */ returned) => this.#fromResult(result, returned);
      const numbers = params.slice(1).map(({ name: param, type }, i) => {
        if (i < values.length) {
          return this.#toArgument(type, values[i], param);
        }
        const written = type.slice("out ".length);
        const at = heap.allocateZeros(LAYOUTS[written]?.size ?? 8);
        read = () => this.read(written, at);
        return at;
      });
      const returned = this.api[name](this.enter(), ...numbers);
      this.leave(result === "mcam_status" ? returned : 0);
      return read(returned);
    } finally {
      heap.release(top);
    }
  }

  /**
   * Calls a getter from index 0 until it gives null.
   * @template {string} K @param {CallName} name @param {K[]} keys to keep of each @param {unknown[]} values
   */
  list(name, keys, ...values) {
    const items = [];
    for (let item; (item = this.call(name, ...values, items.length)); ) {
      items.push(pick(item, keys));
    }
    return items;
  }

  /** @param {string} type @param {any} value @param {string} name */
  #toArgument(type, value, name) {
    const at = this.heap.allocateZeros(LAYOUTS[type]?.size ?? 8);
    this.write(type, at, value, name);
    if (type === "mcam_tags") {
      return /** @type {any} */ (new BigUint64Array(this.heap.u8.buffer, at, 1)[0]);
    }
    return type in LAYOUTS ? at : type === "float" ? value : this.heap.u32[at >> 2];
  }

  /** @param {string} type @param {number} returned */
  #fromResult(type, returned) {
    return type.endsWith("*") ? this.#follow(type, returned) : returned;
  }

  /** @param {string} type of a pointer @param {number} at */
  #follow(type, at) {
    if (!at) {
      return null;
    } else if (type === "mcam_value*") {
      return getValue(this.heap, at);
    }
    return type === "char*" ? this.heap.getText(at) : this.read(type.slice(0, -1), at);
  }

  /** @param {string} type @param {number} at @returns {any} */
  read(type, at) {
    const { heap } = this;
    if (type.endsWith("*")) {
      return this.#follow(type, heap.u32[at >> 2]);
    } else if (type in FLOAT_COUNTS) {
      return Array.from(heap.f32.subarray(at >> 2, (at >> 2) + FLOAT_COUNTS[type]));
    } else if (type in enums) {
      return enumName(type, heap.u32[at >> 2]);
    } else if (type in LAYOUTS) {
      const fields = Object.entries(LAYOUTS[type].fields);
      return Object.fromEntries(fields.map(([key, field]) => [key, this.read(field.type, at + field.at)]));
    }
    switch (type) {
      case "bool":
        return heap.u8[at] !== 0;
      case "float":
        return heap.f32[at >> 2];
      case "double":
        return heap.f64[at >> 3];
      case "mcam_tags":
        return this.tagNames.filter((_, bit) => this.hasTag(at, bit));
      default:
        return heap.u32[at >> 2];
    }
  }

  /** @param {string} type @param {number} at @param {any} value @param {string} name for messages */
  write(type, at, value, name) {
    const { heap } = this;
    if (type === "char*" || type.endsWith("*")) {
      const pointer = value === null ? 0 : this.#add(type, value, name);
      heap.u32[at >> 2] = pointer;
    } else if (KINDS[type]) {
      this.putId(at, value, KINDS[type], name);
    } else if (type in FLOAT_COUNTS) {
      heap.f32.set(toFloats(value, name, FLOAT_COUNTS[type]), at >> 2);
    } else if (type in enums) {
      if (typeof value !== "string" || !Object.hasOwn(enums[type], value)) {
        throw wrongType(name, `one of ${Object.keys(enums[type]).map((key) => `"${key}"`).join(", ")}`, value);
      }
      heap.u32[at >> 2] = enums[type][value];
    } else if (type in LAYOUTS) {
      this.#putStruct(type, at, value, name);
    } else if (type === "mcam_tags") {
      this.putTags(at, value, name);
    } else {
      putScalar(heap, type, at, value, name);
    }
  }

  /** A pointer to the value, or to the bytes of a typed array. */
  #add(/** @type {string} */ type, /** @type {any} */ value, /** @type {string} */ name) {
    const { heap } = this;
    if (type === "char*") {
      return heap.addText(value, name);
    } else if (value instanceof Address) {
      return value.at;
    } else if (type === "mcam_value*") {
      return name === "value" ? addValue(heap, value, name) : addTable(heap, value, name); // such as `args`
    } else if (ArrayBuffer.isView(value)) {
      return heap.addBytes(value);
    }
    return this.addStruct(type.slice(0, -1), value, name);
  }

  /** @param {string} type @param {object} value @param {string} name */
  addStruct(type, value, name) {
    const at = this.heap.allocateZeros(LAYOUTS[type].size);
    this.#putStruct(type, at, value, name);
    return at;
  }

  /** What `value` leaves out has its default. @param {string} type @param {number} at @param {any} value */
  #putStruct(type, at, value, name = type) {
    const { size, growable, fields } = LAYOUTS[type];
    if (growable) {
      this.api[/** @type {CallName} */ (type.replace("mcam_", "mcam_init_"))](at, size);
    }
    this.checkKeys(value, Object.keys(fields), name);
    for (const [key, field] of Object.entries(fields)) {
      if (value[key] !== undefined) {
        this.write(field.type, at + field.at, value[key], key);
      }
    }
  }

  /** Null is the id of nothing. @param {number} at @param {any} thing @param {string} kind @param {string} name */
  putId(at, thing, kind, name) {
    if (thing !== null && !(thing instanceof Thing && thing.kind === kind)) {
      throw wrongType(name, `${kind === "actor" ? "an" : "a"} ${kind}`, thing);
    } else if (thing !== null && thing.core !== this) {
      throw new MooncamError("argument", `the ${kind} belongs to another runtime`);
    } else if (thing !== null && kind !== "shake" && this.things[kind][thing.index] !== thing) {
      throw new MooncamError("stale_id", `the ${kind} was destroyed`);
    }
    this.heap.u32[at >> 2] = thing ? thing.index : 0;
    this.heap.u32[(at >> 2) + 1] = thing ? thing.generation : 0;
  }

  /** @param {Thing} thing */
  addId(thing) {
    const at = this.heap.allocate(8);
    this.putId(at, thing, thing.kind, thing.kind);
    return at;
  }

  /** @param {string} kind @param {{ index: number, generation: number }} id @returns {any} */
  find(kind, id) {
    const thing = this.things[kind]?.[id.index];
    return thing?.generation === id.generation ? thing : null;
  }

  /** @param {number} at of an mcam_tags @param {number} bit */
  hasTag(at, bit) {
    return (this.heap.u8[at + (bit >> 3)] & (1 << (bit & 7))) !== 0;
  }

  /** @param {number} at of an mcam_tags that is zero @param {unknown} tags @param {string} name */
  putTags(at, tags, name) {
    if (!Array.isArray(tags)) {
      throw wrongType(name, "an array of names", tags);
    }
    for (let i = 0; i < tags.length; i++) {
      const known = this.tagNames.indexOf(tags[i]);
      const bit = known >= 0 ? known : this.#addTag(tags[i]);
      this.heap.u8[at + (bit >> 3)] |= 1 << (bit & 7);
    }
  }

  /** @param {string} name */
  #addTag(name) {
    if (this.isInCallback) {
      throw new MooncamError("not_found", `the tag '${name}' must be listed in \`collision.tags\``);
    }
    const { heap } = this;
    const text = heap.addText(name, "tags");
    const at = heap.allocateZeros(8);
    this.leave(this.api.mcam_tag(this.enter(), text, at));
    let bit = 0;
    while (!this.hasTag(at, bit)) {
      bit++;
    }
    this.tagNames[bit] = name;
    return bit;
  }

  /** @template T @param {T} options @param {readonly string[]} keys all that it may have @param {string} name */
  checkKeys(options, keys, name) {
    if (!isRecord(options)) {
      throw wrongType(name, "an object", options);
    }
    for (const key in options) {
      if (!keys.includes(key)) {
        throw this.unknownKey(key, keys, name);
      }
    }
    return options;
  }

  /** @param {string} key @param {readonly string[]} keys @param {string} name */
  unknownKey(key, keys, name) {
    const { heap } = this;
    const top = heap.top;
    const list = heap.addBytes(Uint32Array.from(keys, (known) => heap.addText(known, name)));
    const nearest = heap.getText(this.api.mcam_nearest_name(heap.addText(key, name), list, keys.length));
    heap.release(top);
    const hint = nearest ? `did you mean '${nearest}'?` : `it may have ${keys.join(", ")}`;
    return new MooncamError("argument", `\`${name}\` has no field '${key}' (${hint})`);
  }
}

/** For `Core.call`, a pointer to what is in the heap already. */
export class Address {
  /** @param {number} at */
  constructor(at) {
    this.at = at;
  }
}

/** @param {Heap} heap @param {string} type @param {number} at @param {any} value @param {string} name */
function putScalar(heap, type, at, value, name) {
  if (typeof value !== (type === "bool" ? "boolean" : "number")) {
    throw wrongType(name, type === "bool" ? "true or false" : "a number", value);
  } else if (type === "bool") {
    heap.u8[at] = value ? 1 : 0;
  } else if (type === "float") {
    heap.f32[at >> 2] = value;
  } else if (type === "double") {
    heap.f64[at >> 3] = value;
  } else {
    const most = type === "uint64_t" ? Number.MAX_SAFE_INTEGER : 2 ** 32 - 1;
    if (!Number.isInteger(value) || value < 0 || value > most) {
      throw wrongType(name, `a whole number from 0 to ${most}`, value);
    }
    heap.u32.set(type === "uint64_t" ? [value, value / 2 ** 32] : [value], at >> 2);
  }
}

/** @param {number} status @param {string} message which may start with the name of a C call */
export function statusError(status, message) {
  const code = /** @type {MooncamError["code"]} */ (enumName("mcam_status", status)?.replace("error_", ""));
  return new MooncamError(code, message.replace(/^mcam_\w+: /, ""));
}

/** @template {string} K @param {any} from @param {K[]} keys */
export function pick(from, keys) {
  return /** @type {Record<K, any>} */ (Object.fromEntries(keys.map((key) => [key, from[key]])));
}
