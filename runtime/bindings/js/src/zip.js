// Takes a mod's Lua files out of a zip, in memory, by the rules of the library's own reader.
import { MooncamError } from "./error.js";

/** @typedef {{ maxModBytes: number, maxModFiles: number }} Limits */
/** @typedef {{ name: string, method: number, crc: number, size: number, packed: Uint8Array }} Entry */

const END = 0x06054b50;
const END_64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64 = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;
const DAMAGED = "this is no zip, or one that is damaged or cut short";

const JUNK = /(^|\/)([.#~]|__macosx\/)/i;
/** A file of a mod, after up to three folders around it. */
const IN_MOD = /^((?:[^/]+\/){0,3}?)(?:mod\.lua|tuning\.lua|(?:modes|scripts)\/.+\.lua)$/i;

/** @param {string} problem */
const refusal = (problem) => new MooncamError("file", problem);

/** @param {Uint8Array} bytes @returns {Generator<Entry>} */
function* readDirectory(bytes) {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const u16 = (/** @type {number} */ at) => data.getUint16(at, true);
  const u32 = (/** @type {number} */ at) => data.getUint32(at, true);
  const u64 = (/** @type {number} */ at) => Number(data.getBigUint64(at, true));
  let end = bytes.length - 22;
  while (u32(end) !== END) {
    end--;
  }
  const end64 = end >= 20 && u32(end - 20) === END_64_LOCATOR ? u64(end - 12) : null;
  let at = end64 === null ? u32(end + 16) : u64(end64 + 48);
  for (let left = end64 === null ? u16(end + 10) : u64(end64 + 32); left > 0; left--) {
    if (u32(at) !== DIRECTORY_ENTRY) {
      throw refusal(DAMAGED);
    }
    const extras = at + 46 + u16(at + 28);
    const extrasEnd = extras + u16(at + 30);
    const written = new TextDecoder().decode(bytes.subarray(at + 46, extras));
    const name = written.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
    const fault = /^(\/|.:)/.test(name) ? "is an absolute path"
      : name.split("/").includes("..") ? "has '..' in its path"
      : u32(at + 38) >>> 28 === 0xa ? "is a link"
      : u16(at + 8) & 1 ? "needs a password" : null;
    if (fault) {
      throw refusal(`the zip is refused: '${name}' ${fault}`);
    }
    let wide = extras;
    while (wide < extrasEnd && u16(wide) !== 1) {
      wide += 4 + u16(wide + 2);
    }
    const widen = (/** @type {number} */ field) => (field === IN_ZIP64 ? u64((wide += 8) - 4) : field);
    const [size, packedSize, header] = [u32(at + 24), u32(at + 20), u32(at + 42)].map(widen);
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    yield { name, method: u16(at + 10), crc: u32(at + 16), size, packed: bytes.subarray(start, start + packedSize) };
    at = extrasEnd + u16(at + 32);
  }
}

/** @param {Uint8Array} bytes */
function checksum(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) {
      crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
  }
  return ~crc >>> 0;
}

/** The size may be false, so no more than that is kept. @param {BlobPart[]} pieces @param {number} size */
export async function gunzip(pieces, size) {
  const reader = new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const result = new Uint8Array(size);
  for (let at = 0, piece; (piece = (await reader.read()).value); at += piece.length) {
    result.set(piece, at);
  }
  return result;
}

/** As gzip, which every Node 20 reads. @param {Entry} entry */
function inflate({ packed, crc, size }) {
  const header = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0);
  return gunzip([header, Uint8Array.from(packed), Uint32Array.of(crc, size)], size);
}

/** @param {Entry} entry */
async function unpack(entry) {
  if (entry.method !== STORED && entry.method !== DEFLATED) {
    throw refusal(`'${entry.name}' cannot be unpacked: it is neither stored nor deflated`);
  }
  const bytes = entry.method === STORED ? Uint8Array.from(entry.packed) : await inflate(entry).catch(() => null);
  if (bytes?.length !== entry.size || checksum(bytes) !== entry.crc) {
    throw refusal(`'${entry.name}' cannot be unpacked: the zip is damaged`);
  }
  return bytes;
}

/** @param {Uint8Array} bytes @param {Limits} limits */
function listFiles(bytes, { maxModBytes, maxModFiles }) {
  const entries = [];
  let total = 0;
  try {
    for (const entry of readDirectory(bytes)) {
      total += entry.size;
      if (total > maxModBytes) {
        throw refusal(`the zip is refused: unpacked, it passes the limit of ${maxModBytes} bytes`);
      } else if (!entry.name.endsWith("/") && entries.push(entry) > maxModFiles) {
        throw refusal(`the zip is refused: it passes the limit of ${maxModFiles} files`);
      }
    }
  } catch (error) {
    throw error instanceof RangeError ? refusal(DAMAGED) : error;
  }
  return entries.filter(({ name }) => /\.lua$/i.test(name) && !JUNK.test(name));
}

/** Gives the files by their paths in the mod, and the folder around it. @param {Uint8Array} bytes */
export async function unzip(bytes, /** @type {Limits} */ limits) {
  const entries = listFiles(bytes, limits);
  const depth = (/** @type {string} */ path) => path.split("/").length;
  const folders = [...new Set(entries.flatMap(({ name }) => IN_MOD.exec(name)?.[1] ?? []))];
  const [folder, other] = folders.sort((a, b) => depth(a) - depth(b));
  if (folder === undefined) {
    throw refusal("the zip holds no mod: it has no mod.lua, modes/ or scripts/");
  } else if (other !== undefined && depth(other) === depth(folder)) {
    throw refusal(`the zip holds more than one mod, in ${folder} and ${other}; zip each by itself`);
  }
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  for (const entry of entries.filter(({ name }) => name.startsWith(folder))) {
    files.set(entry.name.slice(folder.length), await unpack(entry));
  }
  return { folder: folder.split("/").at(-2), files };
}
