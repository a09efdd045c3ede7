// mooncam/vite. types.d.ts describes it.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** @import { ModFiles } from "../types.js" */

const ID = "virtual:mooncam";
const RESOLVED_ID = `\0${ID}`;
const HOT_CLIENT = fileURLToPath(new URL("hot.js", import.meta.url));
/** An editor may save by emptying or renaming a file first. */
const SETTLE_MS = 40;

/**
 * The .lua files under a folder, by their paths in it.
 * @param {string} folder
 * @returns {string[]}
 */
function listScripts(folder, inner = "") {
  // Editors keep their locks and backups under such names.
  const names = readdirSync(join(folder, inner)).filter((name) => !/^[.#~]|^node_modules$/.test(name));
  return names.sort().flatMap((name) => {
    const path = inner + name;
    const entry = statSync(join(folder, path), { throwIfNoEntry: false });
    if (entry?.isDirectory()) {
      return inner || /^(modes|scripts)$/i.test(name) ? listScripts(folder, `${path}/`) : [];
    }
    // Only what a mod can load is sent, so that a build gives away no other Lua.
    return entry?.isFile() && (inner ? /\.lua$/i : /^(mod|tuning)\.lua$/i).test(name) ? [path] : [];
  });
}

/** @param {string} folder @returns {ModFiles} */
function readMod(folder) {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`mooncam/vite: there is no mod folder ${folder}`);
  }
  const files = listScripts(folder).map((path) => [path, readFileSync(join(folder, path), "utf8")]);
  return { name: basename(folder), files: Object.fromEntries(files) };
}

/**
 * What goes wrong in loading mods. It stops no build, since the game may add another mod that they need.
 * @param {ModFiles[]} mods
 */
async function findErrors(mods) {
  const { createRuntime } = await import("../index.js");
  const runtime = await createRuntime({ log: null });
  try {
    const added = await Promise.all(mods.map((mod) => runtime.addMod(mod)));
    return added.flatMap(({ error }) => error ?? []);
  } catch (error) {
    return [String(error)];
  } finally {
    runtime.destroy();
  }
}

/** @type {typeof import("./types.js").default} */
export default function mooncam(...names) {
  if (names.length === 0 || names.some((name) => typeof name !== "string")) {
    throw new TypeError('mooncam/vite: name one or more mod folders, as in mooncam("camera")');
  }
  /** @type {string[]} */
  let folders = [];
  let serving = false;
  return {
    name: "mooncam",

    configResolved({ root, command }) {
      folders = names.map((name) => resolve(root, name));
      serving = command === "serve";
      folders.forEach(readMod);
    },

    resolveId: (id) => (id === ID ? RESOLVED_ID : null),

    async load(id) {
      if (id !== RESOLVED_ID) {
        return null;
      }
      const mods = folders.map(readMod);
      const sources = `const sources = ${JSON.stringify(mods)};`;
      if (serving) {
        return `${readFileSync(HOT_CLIENT, "utf8")}\n${sources}\nexport default keepLoaded(sources, import.meta.hot);`;
      }
      // For `vite build --watch`. In the dev server this would reload the page.
      folders.forEach((folder, i) => {
        ["", ...Object.keys(mods[i].files)].forEach((path) => this.addWatchFile(join(folder, path)));
      });
      (await findErrors(mods)).forEach((error) => this.warn(error));
      return `${sources}
        export default async function addMods(runtime) {
          const mods = [];
          for (const source of sources) mods.push(await runtime.addMod(source));
          return mods;
        }`;
    },

    configureServer({ watcher, ws, moduleGraph, config }) {
      /** @type {NodeJS.Timeout | undefined} */
      let timer;
      const send = () => {
        try {
          ws.send("mooncam:mods", folders.map(readMod));
        } catch (error) {
          config.logger.error(error instanceof Error ? error.message : String(error));
        }
      };
      watcher.add(folders);
      watcher.on("all", (_, path) => {
        if (folders.some((folder) => resolve(path).startsWith(folder + sep))) {
          const module = moduleGraph.getModuleById(RESOLVED_ID);
          if (module) {
            moduleGraph.invalidateModule(module);
          }
          clearTimeout(timer);
          timer = setTimeout(send, SETTLE_MS).unref();
        }
      });
      // A page may have missed a save while it loaded.
      ws.on("mooncam:ready", send);
    },
  };
}
