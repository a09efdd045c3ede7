// The package's entry. types.d.ts documents it.
import { structs } from "./abi.js";
import { HostCollision } from "./collision.js";
import { Core, enumName, statusError } from "./core.js";
import { wrongType } from "./error.js";
import { instantiate } from "./loader.js";
import { ModFiles } from "./mods.js";
import { Runtime } from "./runtime.js";

export { MooncamError } from "./error.js";

/** @import * as Public from "./types.js" */

const DEF = structs.mcam_runtime_def.fields;
const OPTION_KEYS = ["log", "axes", "collision", ...Object.keys(DEF).filter((key) => key.startsWith("max"))];

/** @param {Public.LogLevel} level @param {string} message */
function logToConsole(level, message) {
  console[level === "error" ? "error" : level === "warning" ? "warn" : "log"](`mooncam: ${message}`);
}

/** @type {typeof Public.createRuntime} */
export async function createRuntime(options = {}) {
  /**
   * No exception may pass through C, so one is kept until the call has ended, and C is told 0: a miss, or no file.
   * @param {(a: number, b: number, c: number, d: number) => number | boolean | void} callback without `user`
   * @returns {(user: number, a: number, b: number, c: number, d: number) => number}
   */
  const guarded = (callback) => (_, a, b, c, d) => {
    const top = core.heap.top;
    core.isInCallback = true;
    try {
      return Number(callback(a, b, c, d) ?? 0);
    } catch (thrown) {
      core.defer(thrown);
      return 0;
    } finally {
      core.isInCallback = false;
      core.heap.release(top);
    }
  };
  let lastMessage = "";
  const api = await instantiate({
    log: guarded((level, text) => {
      lastMessage = core.heap.getText(text);
      log?.(/** @type {Public.LogLevel} */ (enumName("mcam_log_level", level)), lastMessage);
    }),
    list: guarded((path, found, context) => files.list(path, found, context)),
    read: guarded((path, found, context) => files.read(path, found, context)),
    sweep: guarded((shape, move, filter, hit) => host?.sweep(shape, move, filter, hit)),
    overlap: guarded((shape, filter, contacts, capacity) => host?.overlap(shape, filter, contacts, capacity)),
  }, () => core.heap.refresh());

  /** @type {Core} */
  const core = new Core(api);
  const files = new ModFiles(core);
  const { log = logToConsole, collision, ...settings } = core.checkKeys(options, OPTION_KEYS, "options");
  if (log !== null && typeof log !== "function") {
    throw wrongType("log", "a function or null", log);
  }
  const host = collision === undefined ? null : new HostCollision(core, collision);

  const { heap } = core;
  const top = heap.top;
  const def = core.addStruct("mcam_runtime_def", settings, "options");
  const result = heap.allocate(4);
  api.connect(def, host ? 1 : 0);
  const status = api.mcam_create_runtime(def, result);
  if (status !== 0) {
    throw statusError(status, lastMessage);
  }
  core.runtime = heap.u32[result >> 2];
  core.putTags(heap.allocateZeros(8), collision?.tags ?? [], "collision.tags");
  const maxModBytes = core.read("uint32_t", def + DEF.maxModBytes.at);
  const maxModFiles = core.read("uint32_t", def + DEF.maxModFiles.at);
  heap.release(top);
  return new Runtime(core, files, { maxModBytes, maxModFiles });
}
