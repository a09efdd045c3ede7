// Plain data, to and from mcam_value.
import { enums, MCAM_MAX_VALUE_DEPTH, structs } from "./abi.js";
import { MooncamError, wrongType } from "./error.js";

/** @import { Heap } from "./heap.js" */

const TYPES = enums.mcam_value_type;
const { size: SIZE, fields } = structs.mcam_value;
const TYPE = fields.type.at;
const KEY = fields.key.at;
const CONTENT = fields.asNumber.at;
const COUNT = fields.asTableCount.at;

/** Whether x, y and z are all that it has, as with a three.js Vector3. @param {any} value */
function isVector(value) {
  let count = 0;
  for (const key in value) {
    count += Object.hasOwn(value, key) ? 1 : 0;
  }
  return count === 3 && typeof value.x === "number" && typeof value.y === "number" && typeof value.z === "number";
}

/** A Map or a Date would arrive as an empty table. @param {any} value */
export function isRecord(value) {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** @param {Heap} heap @param {number} at @param {any} value @param {string} name @param {number} depth */
function putValue(heap, at, value, name, depth) {
  let type = TYPES.nil;
  if (typeof value === "number") {
    type = TYPES.number;
    heap.f64[(at + CONTENT) >> 3] = value;
  } else if (typeof value === "boolean") {
    type = TYPES.boolean;
    heap.u8[at + CONTENT] = value ? 1 : 0;
  } else if (typeof value === "string") {
    type = TYPES.string;
    const text = heap.addText(value, name);
    heap.u32[(at + CONTENT) >> 2] = text;
  } else if (typeof value === "object" && value !== null && !Array.isArray(value) && isVector(value)) {
    type = TYPES.vector;
    heap.f32[(at + CONTENT) >> 2] = value.x;
    heap.f32[(at + CONTENT + 4) >> 2] = value.y;
    heap.f32[(at + CONTENT + 8) >> 2] = value.z;
  } else if (value !== null) {
    type = TYPES.table;
    putEntries(heap, at, addEntries(heap, value, name, depth + 1));
  }
  heap.u32[(at + TYPE) >> 2] = type;
  heap.u32[(at + fields.line.at) >> 2] = 0;
}

/** @param {Heap} heap @param {number} at @param {{ entries: number, count: number }} table */
function putEntries(heap, at, { entries, count }) {
  heap.u32[(at + CONTENT) >> 2] = entries;
  heap.u32[(at + COUNT) >> 2] = count;
}

/** A table, even if its fields are x, y and z. @param {Heap} heap @param {unknown} table @param {string} name */
export function addTable(heap, table, name) {
  const at = heap.allocateZeros(SIZE);
  heap.u32[(at + TYPE) >> 2] = TYPES.table;
  putEntries(heap, at, addEntries(heap, table, name));
  return at;
}

/** A list's items, or an object's fields. @param {Heap} heap @param {any} table @param {string} name */
export function addEntries(heap, table, name, depth = 0) {
  if (depth > MCAM_MAX_VALUE_DEPTH) {
    throw new MooncamError("limit", `\`${name}\` holds itself, or is nested over ${MCAM_MAX_VALUE_DEPTH} deep`);
  }
  const isList = Array.isArray(table) || (ArrayBuffer.isView(table) && "length" in table);
  if (!isList && !isRecord(table)) {
    throw wrongType(name, "null, a boolean, a number, a string, an array or a plain object", table);
  }
  /** @type {[string | null, unknown][]} */
  const pairs = isList
    ? Array.from(/** @type {unknown[]} */ (table), (item) => [null, item])
    : Object.entries(table).filter(([, item]) => item !== undefined);
  const entries = heap.allocate(pairs.length * SIZE);
  pairs.forEach(([key, item], i) => {
    if (key === null && item === null) {
      throw new MooncamError("argument", `\`${name}\` has a null in it, which a Lua list cannot hold`);
    }
    const text = key === null ? 0 : heap.addText(key, name);
    heap.u32[(entries + i * SIZE + KEY) >> 2] = text;
    putValue(heap, entries + i * SIZE, item, key ?? name, depth);
  });
  return { entries, count: pairs.length };
}

/** @param {Heap} heap @param {unknown} value @param {string} name @param {number} [key] its text, if it has one */
export function addValue(heap, value, name, key = 0) {
  const at = heap.allocate(SIZE);
  heap.u32[(at + KEY) >> 2] = key;
  putValue(heap, at, value, name, 0);
  return at;
}

/** Takes the number from an array, where it needs no box. @param {Heap} heap @param {Float64Array} holder */
export function addNumber(heap, holder, key = 0) {
  const at = addValue(heap, 0, "value", key);
  heap.f64[(at + CONTENT) >> 3] = holder[0];
  return at;
}

/** A table with both items and fields is an object, with its items from "1". @param {Heap} heap @returns {any} */
export function getValue(heap, at = 0) {
  switch (at ? heap.u32[(at + TYPE) >> 2] : TYPES.nil) {
    case TYPES.boolean:
      return heap.u8[at + CONTENT] !== 0;
    case TYPES.number:
      return heap.f64[(at + CONTENT) >> 3];
    case TYPES.string:
      return heap.getText(heap.u32[(at + CONTENT) >> 2]);
    case TYPES.vector: {
      const [x, y, z] = heap.f32.subarray((at + CONTENT) >> 2, (at + CONTENT + 12) >> 2);
      return { x, y, z };
    }
    case TYPES.table: {
      const first = heap.u32[(at + CONTENT) >> 2];
      const entries = Array.from({ length: heap.u32[(at + COUNT) >> 2] }, (_, i) => first + i * SIZE);
      const keys = entries.map((entry) => heap.u32[(entry + KEY) >> 2]);
      const items = entries.map((entry) => getValue(heap, entry));
      const named = () => items.map((item, i) => [keys[i] ? heap.getText(keys[i]) : i + 1, item]);
      return keys.some(Boolean) ? Object.fromEntries(named()) : items;
    }
    default:
      return null;
  }
}
