// The page's half of the plug-in, in the dev server alone. Its text is the start of "virtual:mooncam".

/** @import { Mod, ModFiles, Runtime } from "../types.js" */

/** A script may also fail as it runs, long after it was saved. */
const POLL_MS = 250;

/**
 * Vite's own overlay would cover the game, which plays on.
 * @param {string} text
 */
function showErrors(text) {
  let banner = document.getElementById("mooncam-error");
  if (!text) {
    banner?.remove();
    return;
  }
  if (!banner) {
    banner = document.body.appendChild(document.createElement("pre"));
    banner.id = "mooncam-error";
    banner.role = "alert";
    banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 99999; margin: 0; padding: 12px 16px;
      max-height: 40vh; overflow: auto; white-space: pre-wrap; font: 14px monospace;
      color: #fff; background: #a01c28f0`;
  }
  if (banner.textContent !== text) {
    banner.textContent = text;
  }
}

/**
 * @param {ModFiles[]} sources
 * @param {import("vite/types/hot.js").ViteHotContext | undefined} hot
 */
export function keepLoaded(sources, hot) {
  /** @type {Set<{ mod: Mod, index: number, files: ModFiles["files"] }>} */
  const loaded = new Set();

  function catchUp() {
    const errors = new Set();
    for (const entry of loaded) {
      const { files } = sources[entry.index];
      try {
        const before = entry.files;
        entry.files = files;
        for (const path of before === files ? [] : Object.keys({ ...files, ...before })) {
          if (files[path] !== before[path]) {
            entry.mod.write(path, files[path] ?? null);
          }
        }
        errors.add(entry.mod.error ?? "");
      } catch (error) {
        if (Object(error).code === "stale_id") {
          loaded.delete(entry); // its runtime has been destroyed
        } else {
          console.error(error);
        }
      }
    }
    showErrors([...errors].filter(Boolean).join("\n"));
  }

  if (hot && typeof document !== "undefined") {
    hot.on("mooncam:mods", (/** @type {ModFiles[]} */ saved) => {
      sources = saved;
      catchUp();
    });
    hot.send("mooncam:ready");
    setInterval(catchUp, POLL_MS);
  }

  return async (/** @type {Runtime} */ runtime) => {
    const mods = [];
    for (const [index, source] of sources.entries()) {
      const mod = await runtime.addMod(source);
      loaded.add({ mod, index, files: source.files });
      mods.push(mod);
    }
    return mods;
  };
}
