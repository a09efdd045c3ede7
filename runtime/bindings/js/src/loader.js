// Starts the WebAssembly. It is held in a module, so that there is no file for a bundler or a server to lose.
import { MooncamError } from "./error.js";
import packed from "./wasm.js";
import { gunzip } from "./zip.js";

/**
 * @typedef {keyof typeof import("./abi.js").calls} CallName
 * @typedef {"malloc" | "free" | "connect" | "run" | "giveEntry" | "giveBytes" | "_initialize"} HelperName
 * @typedef {Record<CallName | HelperName, (...values: number[]) => number> & { memory: WebAssembly.Memory }} Exports
 */

/** What a Lua error throws, up to the nearest `attempt`: see wasm/prelude.h. */
const UNWIND = Symbol("a Lua error");
const ENOSYS = 52;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  try {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const size = new DataView(bytes.buffer).getUint32(bytes.length - 4, true);
    return await WebAssembly.compile(await gunzip([bytes], size));
  } catch (cause) {
    const needs = "WebAssembly with SIMD, which a Content-Security-Policy allows by 'wasm-unsafe-eval'";
    throw new MooncamError("platform", `mooncam needs ${needs}: ${cause}`, { cause });
  }
}

/**
 * An instance with a memory of its own.
 * @param {Record<string, Function>} callbacks what wasm/host.c asks for
 * @param {() => void} onGrowth
 */
export async function instantiate(callbacks, onGrowth) {
  const module = await (compiled ??= compile());
  /** @type {Record<string, Record<string, Function>>} */
  const imports = { env: {}, wasi_snapshot_preview1: {} };
  // The C library's calls on the disk, which a runtime with its host's files never makes.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from === "wasi_snapshot_preview1" || name.startsWith("__")) {
      imports[from][name] = () => (from === "env" ? -ENOSYS : ENOSYS);
    }
  }
  imports.env.emscripten_notify_memory_growth = onGrowth;
  let depth = 0;
  imports.host = {
    ...callbacks,
    milliseconds: () => performance.now(),
    /** @param {number} action @param {number} lua @param {number} context */
    attempt(action, lua, context) {
      try {
        run(action, lua, context, depth++);
      } catch (thrown) {
        if (thrown !== UNWIND) {
          throw thrown;
        }
      } finally {
        depth--;
      }
    },
    unwind() {
      throw UNWIND;
    },
  };
  const api = /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  const run = api.run;
  api._initialize();
  return api;
}
