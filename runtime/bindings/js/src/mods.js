// Mods' files, which the library reads from memory through the two callbacks of mcam_files.
import { MooncamError } from "./error.js";
import { encodeFile } from "./sources.js";

/** @import { Core } from "./core.js" */
/** @import { Source } from "./sources.js" */

class Mod {
  #core;
  #path;
  #source;

  /** @param {Core} core @param {string} path @param {Source} source */
  constructor(core, path, source) {
    this.#core = core;
    this.#path = path;
    this.#source = source;
    this.#load();
  }

  /** Adding a path again reads it again, even if its manifest is now past reading. */
  #load() {
    this.#core.call("mcam_add_mod", this.#path);
    this.#core.call("mcam_update_runtime");
  }

  #info() {
    return this.#core.list("mcam_get_mod", ["path", "name", "error"]).find(({ path }) => path === this.#path);
  }

  /** @returns {string} */
  get name() {
    return this.#info()?.name ?? this.#source.name;
  }

  /** @returns {string | null} */
  get error() {
    return this.#info()?.error ?? null;
  }

  /** @param {string} path @param {string | null} text */
  write(path, text) {
    const { name, files, isOneFile } = this.#source;
    const bytes = encodeFile(path, text === null ? "" : text);
    this.#core.call("mcam_update_runtime"); // throws before anything changes, if the runtime cannot be called now
    if (isOneFile && (path !== name || text === null)) {
      throw new MooncamError("argument", `this mod is the one file "${name}", which can only be replaced`);
    } else if (text === null) {
      files.delete(path);
    } else {
      files.set(path, bytes);
    }
    this.#load();
    return this.error;
  }

  /** @param {boolean} enabled */
  setEnabled(enabled) {
    this.#core.call("mcam_enable_mod", this.name, enabled);
  }
}

export class ModFiles {
  /** By the path that the library knows each by. @type {Map<string, Source>} */
  #sources = new Map();
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** @param {Source} source */
  add(source) {
    // Of two mods with one name only the later runs, so each that comes with none is given its own.
    for (let count = 1; !source.name; count++) {
      source.name = this.#sources.has(`mod${count}`) ? "" : `mod${count}`;
    }
    let path = source.name;
    for (let copy = 2; this.#sources.has(path); copy++) {
      path = `(${copy})/${source.name}`;
    }
    this.#sources.set(path, source);
    return new Mod(this.#core, path, source);
  }

  /** The mod that holds a path, and the rest of the path. @param {number} text */
  #locate(text) {
    const path = this.#core.heap.getText(text);
    for (const [root, source] of this.#sources) {
      if (path === root || path.startsWith(`${root}/`)) {
        return { source, inner: source.isOneFile ? source.name : path.slice(root.length + 1) };
      }
    }
    return { source: null, inner: "" };
  }

  /** @param {number} path @param {number} found @param {number} context */
  list(path, found, context) {
    const { api, heap } = this.#core;
    const { source, inner } = this.#locate(path);
    const start = inner && `${inner}/`;
    const entries = new Map();
    for (const file of source?.files.keys() ?? []) {
      if (file.startsWith(start)) {
        const [name, more] = file.slice(start.length).split("/");
        entries.set(name, more === undefined ? 0 : 1);
      }
    }
    entries.forEach((isFolder, name) => api.giveEntry(found, context, heap.addText(name, "path"), isFolder));
    return entries.size > 0 || (source !== null && inner === "");
  }

  /** @param {number} path @param {number} found @param {number} context */
  read(path, found, context) {
    const { api, heap } = this.#core;
    const { source, inner } = this.#locate(path);
    const bytes = source?.files.get(inner);
    if (bytes) {
      api.giveBytes(found, context, heap.addBytes(bytes), bytes.length);
    }
    return bytes !== undefined;
  }
}
