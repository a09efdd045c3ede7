// Work as a link. It all lies in the fragment, which a browser never sends to a server.
import { isName, isSame, toDraft } from "./draft.js";

/** @import { Draft, Drafts } from "./draft.js" */

export const PREFIX = "#mod=";
const MAX_LETTERS = 60_000;
const MAX_BYTES = 500_000; // unpacked
const MAX_MODES = 40;

class TooLarge extends Error {}

/** @param {string} mode @param {Drafts} drafts @returns {Promise<string>} the fragment */
export async function toFragment(mode, drafts) {
  const changed = [...drafts].filter(([, draft]) => !isSame(draft, undefined));
  const modes = changed.map(([name, { text, tuning }]) => ({ name, text, tuning }));
  const json = new Blob([JSON.stringify({ mode, modes })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (letters.length > MAX_LETTERS || json.size > MAX_BYTES || modes.length > MAX_MODES) {
    throw new Error("This work is too large for a link. Download it as a mod instead.");
  }
  return PREFIX + letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} letters */
async function unpack(letters) {
  if (letters.length > MAX_LETTERS) {
    throw new TooLarge();
  }
  const packed = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (mark) => mark.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MAX_BYTES) {
      throw new TooLarge();
    }
    chunks.push(read.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}

/** Work that came in a link. Changes go back into the address bar, and never into the visitor's storage. */
export class LinkedWork {
  #report;
  #timer = 0;

  /** @param {string} mode @param {Drafts} drafts @param {(problem: string) => void} report */
  constructor(mode, drafts, report) {
    this.mode = mode;
    this.drafts = drafts;
    this.#report = report;
  }

  /** @param {string} fragment @param {(problem: string) => void} report takes "" once all is saved */
  static async open(fragment, report) {
    try {
      const { mode, modes } = await unpack(fragment.slice(PREFIX.length));
      if (modes.length > MAX_MODES) {
        throw new TooLarge();
      }
      /** @type {Drafts} */
      const drafts = new Map();
      for (const { name, text, tuning } of modes) {
        const draft = toDraft({ text, tuning });
        if (!draft || !isName(name) || !isName(mode)) {
          throw new TypeError("not a mode");
        }
        drafts.set(name, draft);
      }
      return new LinkedWork(mode, drafts, report);
    } catch (cause) {
      const fault = cause instanceof TooLarge ? "too large to open" : "broken, perhaps cut short when it was copied";
      throw new Error(`This link is ${fault}. Here is your own work instead.`, { cause });
    }
  }

  /** @param {string} mode */
  pick(mode) {
    if (mode !== this.mode) {
      this.mode = mode;
      this.#saveSoon();
    }
  }

  /** @param {string} name @param {Draft} draft */
  put(name, draft) {
    if (!isSame(this.drafts.get(name), draft)) {
      this.#saveSoon();
    }
    this.drafts.set(name, draft);
  }

  /** Browsers limit how often the address may change. */
  #saveSoon() {
    const before = location.hash;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(async () => {
      try {
        const fragment = await toFragment(this.mode, this.drafts);
        if (location.hash === before) {
          history.replaceState(null, "", fragment);
          this.#report("");
        }
      } catch {
        this.#report("Your changes no longer fit in the link. Keep a copy to save them.");
      }
    }, 300);
  }
}
