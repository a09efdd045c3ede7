// Keeps the runtime's copy of the visitor's mod up to date.
import { MOD } from "./draft.js";

/** @param {import("mooncam").Runtime} runtime */
export async function createRunningMod(runtime) {
  const mod = await runtime.addMod({ name: MOD, files: {} });
  /** @type {Map<string, string>} */
  let written = new Map();

  /** Reloads the files that have changed. @param {Map<string, string>} files */
  function update(files) {
    for (const path of new Set([...files.keys(), ...written.keys()])) {
      if (files.get(path) !== written.get(path)) {
        mod.write(path, files.get(path) ?? null);
      }
    }
    written = files;
  }

  return {
    update,

    /** Loads other files all at once, with no last good versions left from these. @param {Map<string, string>} files */
    replace(files) {
      mod.setEnabled(false);
      update(files);
      mod.setEnabled(true);
      runtime.update();
    },

    /** Whether this is the mode's text that the runtime has. @param {string} name @param {string} text */
    has: (name, text) => written.get(`modes/${name}.lua`) === text,

    /**
     * What is wrong with a mode's text, with the line in it if there is one.
     * @param {string} name
     * @returns {import("../edit/editor.js").Fault | null}
     */
    fault(name) {
      const modes = runtime.scripts().filter((script) => script.kind === "mode" && script.name === name);
      const error = (modes.find((script) => script.mod === MOD) ?? modes[0])?.error;
      if (!error) {
        return null;
      }
      const place = new RegExp(`^\\S*modes/${name}\\.lua:(?:(\\d+):)? `).exec(error);
      return { line: Number(place?.[1] ?? 0), message: error.slice(place?.[0].length) };
    },
  };
}
