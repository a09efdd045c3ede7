// The visitor's own work, kept in the browser's storage. Each mode has a key of its own, so tabs that edit different
// modes never meet. Tabs that edit the same one follow each other, and if they do diverge, both versions are kept.
import { isName, isSame, toDraft } from "./draft.js";

/** @import { Draft, Drafts } from "./draft.js" */

const DRAFT = "mooncam.draft.";
const MODE = "mooncam.mode";

/** @param {string | null} json */
function parse(json) {
  try {
    return toDraft(JSON.parse(json ?? "null"));
  } catch {
    return undefined;
  }
}

export class SavedWork {
  /** @type {Drafts} */
  drafts = new Map();
  /** The mode that was last picked. */
  mode = "";
  /** What storage held when this tab last read or wrote it. @type {Drafts} */
  #seen = new Map();
  #gallery;
  #report;

  /**
   * @param {Record<string, string>} gallery the modes' first texts
   * @param {(problem: string) => void} report takes "" once all is saved
   */
  constructor(gallery, report) {
    this.#gallery = gallery;
    this.#report = report;
    this.#use(() => (this.mode = localStorage.getItem(MODE) ?? ""));
    this.sync();
  }

  /** @param {string} mode */
  pick(mode) {
    this.mode = mode;
    this.#use(() => localStorage.setItem(MODE, mode));
  }

  /** @param {string} name @param {Draft} draft */
  put(name, draft) {
    this.drafts.set(name, draft);
    this.sync();
  }

  /** Takes a draft under its name or, if that would replace work, under a new one. Gives the name. */
  add(/** @type {string} */ name, /** @type {Draft} */ draft) {
    const held = this.drafts.get(name);
    if (isSame(held, draft) || isSame(held, undefined)) {
      this.drafts.set(name, draft);
      return name;
    }
    let count = 2;
    const numbered = () => `${name.slice(0, 56)}_${count}`;
    while (this.drafts.has(numbered())) {
      count += 1;
    }
    this.drafts.set(numbered(), { ...draft, text: draft.text ?? this.#gallery[name] });
    return numbered();
  }

  /** Reads what other tabs have changed, and writes what this one has. */
  sync() {
    this.#use(() => {
      this.#read();
      for (const [name, draft] of this.drafts) {
        if (draft !== this.#seen.get(name)) {
          localStorage.setItem(DRAFT + name, JSON.stringify(draft));
          this.#seen.set(name, draft);
        }
      }
      this.#report("");
    });
  }

  #read() {
    /** @type {[string, Draft][]} */
    const diverged = [];
    for (const key of Object.keys(localStorage)) {
      const name = key.slice(DRAFT.length);
      const stored = key.startsWith(DRAFT) && isName(name) ? parse(localStorage.getItem(key)) : undefined;
      if (stored && !isSame(stored, this.#seen.get(name))) {
        if (isSame(this.drafts.get(name), this.#seen.get(name))) {
          this.drafts.set(name, stored);
        } else {
          diverged.push([name, stored]);
        }
        this.#seen.set(name, stored);
      }
    }
    diverged.forEach(([name, stored]) => this.add(name, stored));
  }

  /** @param {() => void} action */
  #use(action) {
    try {
      action();
    } catch (error) {
      const cause = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
      this.#report(`Your work is not saved: this browser's storage is ${cause}. Download or share it to keep it.`);
    }
  }
}
