// Brings a mod's files into memory, from wherever the host has them.
import { MooncamError, wrongType } from "./error.js";
import { isRecord } from "./values.js";
import { unzip } from "./zip.js";

/** @import { Limits } from "./zip.js" */
/** @typedef {{ name: string, files: Map<string, Uint8Array>, isOneFile?: boolean }} Source */

const MAX_DEPTH = 16;

/** @param {unknown} path @param {unknown} text */
export function encodeFile(path, text) {
  if (typeof path !== "string" || !/^[^/\\\0]+(\/[^/\\\0]+)*$/.test(path) || /(^|\/)[.#~]/.test(path)) {
    throw wrongType("path", 'inside the mod and not hidden, such as "modes/mine.lua"', path);
  } else if (typeof text !== "string") {
    throw wrongType(path, "a string", text);
  }
  return new TextEncoder().encode(text);
}

/** @param {string} name of the file @param {Uint8Array} bytes @param {Limits} limits @returns {Promise<Source>} */
async function fromBytes(name, bytes, limits) {
  if (/\.lua$/i.test(name)) {
    return { name, files: new Map([[name, bytes]]), isOneFile: true };
  }
  const { folder, files } = await unzip(bytes, limits);
  return { name: name.replace(/\.zip$/i, "") || folder || "", files };
}

/** @param {string} name in a variable, so that a bundler for browsers leaves it alone */
const fromNode = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ name);

/** @param {string | URL} place @param {Limits} limits @returns {Promise<Source>} */
async function fromDisk(place, limits) {
  /** @type {[typeof import("node:fs/promises"), typeof import("node:path"), typeof import("node:url")]} */
  const [fs, paths, urls] =
    await Promise.all([fromNode("node:fs/promises"), fromNode("node:path"), fromNode("node:url")]);
  const root = /^file:/i.test(`${place}`) ? urls.fileURLToPath(place) : paths.resolve(`${place}`);
  const name = paths.basename(root);
  if (!(await fs.stat(root)).isDirectory()) {
    return fromBytes(name, await fs.readFile(root), limits);
  }
  const inside = (await fs.realpath(root)) + paths.sep;
  const files = new Map();
  let visits = 0;
  const walk = async (/** @type {string} */ folder, depth = 0) => {
    for (const entry of await fs.readdir(paths.join(root, folder))) {
      const path = folder + entry;
      if (/^[.#~]/.test(entry) || !(folder || /^(modes?|scripts|.*\.lua)$/i.test(entry))) {
        continue;
      }
      const real = await fs.realpath(paths.join(root, path));
      const status = await fs.stat(real);
      if (!real.startsWith(inside)) {
        throw new Error(`the link ${path} leads out of the mod; put the file itself there`);
      } else if (++visits > limits.maxModFiles || depth > MAX_DEPTH) {
        throw new Error(`it passes the limit of ${limits.maxModFiles} files, or of ${MAX_DEPTH} folders deep`);
      } else if (status.isDirectory()) {
        await walk(`${path}/`, depth + 1);
      } else if (status.isFile() && /\.lua$/i.test(entry)) {
        files.set(path, await fs.readFile(real));
      }
    }
  };
  await walk("");
  if (files.size === 0) {
    throw new Error("the folder holds no mod: it has no mod.lua, modes/ or scripts/");
  }
  return { name, files };
}

/** @param {string} url */
const lastName = (url) => (/^(data|blob):/i.test(url) ? "" : url.replace(/[?#].*/, "").replace(/.*\//, ""));

/** @param {string | URL} place @param {Limits} limits */
async function fromPlace(place, limits) {
  const isNode = typeof process === "object" && Boolean(process.versions?.node) && typeof location === "undefined";
  if (isNode && !/^(https?|data|blob):/i.test(`${place}`)) {
    return fromDisk(place, limits);
  }
  const response = await fetch(place);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  // An address such as /latest may lead on to the file.
  const names = [`${place}`, response.url].map(lastName);
  const name = names.find((it) => /\.(lua|zip)$/i.test(it)) ?? names[0];
  return fromBytes(decodeURIComponent(name).replaceAll("/", " "), new Uint8Array(await response.arrayBuffer()), limits);
}

/** @param {any} source @param {Limits} limits @returns {Promise<Source>} */
export async function loadSource(source, limits) {
  if (typeof source === "string" || source instanceof URL) {
    return fromPlace(source, limits).catch((cause) => {
      throw new MooncamError("file", `${`${source}`.slice(0, 200)}: ${cause.message}`, { cause });
    });
  } else if (source instanceof ArrayBuffer || source instanceof Uint8Array) {
    return fromBytes("", new Uint8Array(source), limits);
  } else if (source instanceof Blob) {
    return fromBytes("name" in source ? `${source.name}` : "", new Uint8Array(await source.arrayBuffer()), limits);
  } else if (!isRecord(source)) {
    throw wrongType("source", "a URL, a File, the bytes of a zip, or { name, files }", source);
  } else if (typeof source.name !== "string" || !/^[^/\\]+$/.test(source.name)) {
    throw wrongType("name", "a name with no slash", source.name);
  } else if (!isRecord(source.files)) {
    throw wrongType("files", 'an object such as { "modes/mine.lua": text }', source.files);
  }
  const texts = Object.entries(source.files);
  return { name: source.name, files: new Map(texts.map(([path, text]) => [path, encodeFile(path, text)])) };
}
