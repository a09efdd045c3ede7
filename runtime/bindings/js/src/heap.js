// The WebAssembly's memory, with a stack in it for the arguments of calls.
import { MooncamError, wrongType } from "./error.js";

const STACK_BYTES = 32768;
const UTF8_LEADS = [0, 0xc0, 0xe0, 0xf0];
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Heap {
  /** The top of the stack. Give it to `release` to free all that was allocated since. */
  top;
  /** What did not fit on the stack, each with the `top` that it was allocated at. */
  #blocks = /** @type {{ at: number, top: number }[]} */ ([]);
  #end;
  #api;

  /** @param {import("./loader.js").Exports} api */
  constructor(api) {
    this.#api = api;
    this.u8 = new Uint8Array(api.memory.buffer);
    this.u32 = new Uint32Array(api.memory.buffer);
    this.f32 = new Float32Array(api.memory.buffer);
    this.f64 = new Float64Array(api.memory.buffer);
    this.top = api.malloc(STACK_BYTES);
    this.#end = this.top + STACK_BYTES;
  }

  /** Growth detaches the arrays, so none is kept across an allocation or a call. */
  refresh() {
    const buffer = this.#api.memory.buffer;
    this.u8 = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.f64 = new Float64Array(buffer);
  }

  /** Aligned to 8 bytes, and not zeroed. @param {number} size */
  allocate(size) {
    const top = this.top;
    if (size <= this.#end - top) {
      this.top = (top + size + 7) & ~7;
      return top;
    }
    const at = size < 2 ** 31 ? this.#api.malloc(size) : 0;
    if (!at) {
      throw new MooncamError("memory", `there is no memory for ${size} bytes`);
    }
    this.#blocks.push({ at, top });
    this.top += 8;
    return at;
  }

  /** @param {number} size */
  allocateZeros(size) {
    const at = this.allocate(size);
    this.u8.fill(0, at, at + size);
    return at;
  }

  /** @param {number} top */
  release(top) {
    const blocks = this.#blocks;
    while (blocks.length > 0 && blocks[blocks.length - 1].top >= top) {
      this.#api.free(blocks[blocks.length - 1].at);
      blocks.pop();
    }
    this.top = top;
  }

  /** @param {ArrayBufferView} array */
  addBytes(array) {
    const at = this.allocate(array.byteLength);
    this.u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    return at;
  }

  /** As UTF-8 with a last zero. A TextEncoder would leave garbage. @param {unknown} text @param {string} name */
  addText(text, name) {
    if (typeof text !== "string") {
      throw wrongType(name, "a string", text);
    }
    const start = this.allocate(text.length * 3 + 1);
    const u8 = this.u8;
    let at = start;
    for (let i = 0; i < text.length; i++) {
      const code = /** @type {number} */ (text.codePointAt(i));
      if (code === 0 || (code >= 0xd800 && code < 0xe000)) {
        throw wrongType(name, "text with no NUL and no half of a surrogate pair", text);
      }
      const more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
      u8[at++] = UTF8_LEADS[more] | (code >> (6 * more));
      for (let left = more - 1; left >= 0; left--) {
        u8[at++] = 0x80 | ((code >> (6 * left)) & 0x3f);
      }
      i += more === 3 ? 1 : 0;
    }
    u8[at] = 0;
    return start;
  }

  /** @param {number} at @param {string} [likely] is given back if it is the same, which makes no new string */
  getText(at, likely) {
    if (likely !== undefined && this.#holdsText(at, likely)) {
      return likely;
    }
    return at ? decoder.decode(this.u8.subarray(at, this.u8.indexOf(0, at))) : "";
  }

  /** @param {number} at @param {string} text */
  #holdsText(at, text) {
    const top = this.top;
    let other = this.addText(text, "text");
    const u8 = this.u8;
    while (u8[at] === u8[other] && u8[at] !== 0) {
      at++;
      other++;
    }
    const isSame = u8[at] === u8[other];
    this.release(top);
    return isSame;
  }

  /**
   * Writes floats. Only the calls of every frame come here with the user's own arrays: one of another kind, such as a
   * frozen one, would make the engine box the numbers of all.
   * @param {number} at @param {any} numbers @param {number} count @param {string} name
   */
  putNumbers(at, numbers, count, name) {
    if (typeof numbers !== "object" || numbers === null || numbers.length !== count) {
      throw wrongType(name, `an array of ${count} numbers`, numbers);
    }
    for (let i = 0; i < count; i++) {
      const number = numbers[i];
      if (typeof number !== "number") {
        throw wrongType(name, `an array of ${count} numbers`, numbers);
      }
      this.f32[(at >> 2) + i] = number;
    }
  }

  /** @param {unknown} numbers @param {number} count @param {string} name */
  addNumbers(numbers, count, name) {
    const at = this.allocate(count * 4);
    this.putNumbers(at, numbers, count, name);
    return at;
  }

  /** Fills `into` with floats. @template {number[]} T @param {number} at @param {T} into */
  getNumbers(at, into) {
    for (let i = 0; i < into.length; i++) {
      into[i] = this.f32[(at >> 2) + i];
    }
    return into;
  }
}

/**
 * Copies an array of numbers, which Float32Array.from alone would take from text or null too.
 * @param {any} numbers @param {string} name @param {number} [count]
 */
export function toFloats(numbers, name, count) {
  const isList = typeof numbers === "object" && typeof numbers?.length === "number";
  const isAllNumbers = isList && (ArrayBuffer.isView(numbers) || Array.from(numbers).every(isNumber));
  if (!isAllNumbers || (count !== undefined && numbers.length !== count)) {
    throw wrongType(name, count === undefined ? "an array of numbers" : `an array of ${count} numbers`, numbers);
  }
  return new Float32Array(numbers);
}

/** @param {unknown} value */
const isNumber = (value) => typeof value === "number";
