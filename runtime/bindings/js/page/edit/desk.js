// The gallery, the editor and the sliders, which show one piece of work and keep the running camera in step with it.
import { classes, starter, stockModes } from "page:content";
import { byId, say } from "../dom.js";
import { modFiles } from "../work/draft.js";
import { createRunningMod } from "../work/running.js";
import { completeLua } from "./completion.js";
import { createEditor } from "./editor.js";
import { createSliders } from "./sliders.js";

/**
 * @import { Draft } from "../work/draft.js"
 * @typedef {import("../work/saved.js").SavedWork | import("../work/link.js").LinkedWork} Work
 * @typedef {Awaited<ReturnType<typeof createDesk>>} Desk
 */

const FIRST = "my_camera";
const OWN = { [FIRST]: starter };
const TYPING_PAUSE = 250; // ms

/** The text that each mode starts with. @type {Record<string, string>} */
export const GALLERY = Object.assign(Object.create(null), OWN, stockModes);

/** @param {import("mooncam").Runtime} runtime @param {import("mooncam").Camera} camera @param {Work} work */
export async function createDesk(runtime, camera, work) {
  const mod = await createRunningMod(runtime);
  const gallery = /** @type {HTMLSelectElement} */ (byId("gallery"));
  let mode = FIRST;
  /** When to give the runtime the latest texts, by the page's clock. */
  let runAt = Infinity;
  /** When to look at the runtime again. */
  let lookAt = 0;
  /** This tab's last change. Another tab settles its own. @type {Draft | undefined} */
  let unsettled;
  let opened = 0;
  let listed = "";

  const draftOf = (/** @type {string} */ name) => work.drafts.get(name) ?? { tuning: {} };
  const textOf = (/** @type {string} */ name) => draftOf(name).text ?? GALLERY[name];
  const script = () => runtime.scripts().reverse().find((it) => it.kind === "mode" && it.name === mode && it.usable);
  const params = () => (script() ? camera.params(mode) : []);
  const files = () => modFiles(work.drafts, OWN);

  const editor = createEditor(byId("editor"), completeLua(classes, params), (text) => {
    change({ text, good: draftOf(mode).good ?? textOf(mode) }, TYPING_PAUSE);
  });
  const showSliders = createSliders(byId("sliders"), (param, value) => {
    const tuned = { value, default: /** @type {typeof value} */ (param.defaultValue) };
    change({ tuning: { ...draftOf(mode).tuning, [param.name]: tuned } }, 0);
  });

  /** @param {Partial<Draft>} part @param {number} delay ms */
  function change(part, delay) {
    unsettled = { ...draftOf(mode), ...part };
    work.put(mode, unsettled);
    runAt = performance.now() + delay;
  }

  function showWork() {
    const own = [...work.drafts.keys()].filter((name) => !(name in GALLERY) && textOf(name) !== undefined);
    const names = [FIRST, ...own.sort(), ...Object.keys(stockModes)];
    mode = names.includes(work.mode) ? work.mode : FIRST;
    const labels = names.map((name) => (textOf(name) === GALLERY[name] ? name : `${name} (edited)`));
    if (labels.join() !== listed) {
      listed = labels.join();
      gallery.replaceChildren(...names.map((name, index) => new Option(labels[index], name)));
    }
    gallery.value = mode;
    editor.show(`${opened} ${mode}`, textOf(mode));
  }

  /** Shows how the mode fares in the runtime, which may change in any frame. */
  function showState() {
    const running = script();
    if (running) {
      camera.setDefaultMode(mode);
    }
    say("help", running?.help ?? "");
    showSliders(params());
    const { text } = draftOf(mode);
    if (text === undefined || mod.has(mode, text)) {
      const fault = mod.fault(mode);
      editor.mark(fault);
      say("fault", fault ? `${fault.line ? `Line ${fault.line}: ` : ""}${fault.message}` : "");
    }
  }

  /** Once an edit has run well it is the last good text, and a default that it changed beats the slider's value. */
  function settle() {
    const draft = draftOf(mode);
    if (draft !== unsettled || mod.fault(mode) || camera.modeShare(mode) === 0) {
      return;
    }
    const defaults = new Map(params().map((param) => [param.name, JSON.stringify(param.defaultValue)]));
    const kept = Object.entries(draft.tuning).filter(([name, it]) => defaults.get(name) === JSON.stringify(it.default));
    work.put(mode, { text: draft.text, good: draft.text, tuning: Object.fromEntries(kept) });
    runAt = 0;
  }

  gallery.onchange = () => {
    work.pick(gallery.value);
    showWork();
    showState();
  };
  byId("reset").onclick = () => {
    const isStock = mode in GALLERY;
    if (confirm(isStock ? `Discard your changes to ${mode}?` : `Delete ${mode}?`)) {
      change({ text: undefined, good: undefined, tuning: {} }, 0);
      showWork();
    }
  };

  return {
    files,
    mode: () => mode,

    /** Shows other work. Its last good texts run first, so that they play on if the latest have errors. */
    open(/** @type {Work} */ other) {
      work = other;
      opened += 1;
      camera.setDefaultMode("follow");
      mod.replace(modFiles(work.drafts, OWN, "good"));
      showWork();
      showState();
      runAt = 0;
    },

    /** Takes up changes that were made elsewhere. */
    refresh() {
      showWork();
      runAt = 0;
    },

    /** Call after each frame. @param {number} now ms, by the page's clock */
    update(now) {
      if (now >= runAt) {
        mod.update(files());
        showWork();
        [runAt, lookAt] = [Infinity, 0]; // an error may come only when it runs, so look after the next frame
      } else if (now >= lookAt && runAt === Infinity) {
        showState();
        settle();
        lookAt = now + 500;
      }
    },
  };
}
