// What the visitor has done to a mode, and the mod that comes of it.

/**
 * @typedef {number | boolean | string | number[] | number[][]} Setting
 * @typedef {object} Draft
 * @property {string} [text] the script, if it was edited
 * @property {string} [good] the last text that ran with no error
 * @property {Record<string, { value: Setting, default: Setting }>} tuning by param
 * @typedef {Map<string, Draft>} Drafts by the mode's name
 */

export const MOD = "my_cameras";

/** Whether a mode may have this name, which becomes a file's. @param {unknown} name @returns {name is string} */
export function isName(name) {
  return typeof name === "string" && /^[a-z][a-z0-9_]{0,63}$/.test(name);
}

/** @param {unknown} value @returns {boolean} */
function isSetting(value, depth = 0) {
  if (Array.isArray(value)) {
    return depth < 3 && value.every((part) => isSetting(part, depth + 1));
  }
  return Number.isFinite(value) || typeof value === "boolean" || typeof value === "string";
}

/** Checks what came from storage or a link. @param {any} data @returns {Draft | undefined} */
export function toDraft(data) {
  const { text, good, tuning } = data ?? {};
  const isSound =
    [text, good].every((script) => script === undefined || typeof script === "string") &&
    tuning instanceof Object &&
    Object.values(tuning).every((tuned) => isSetting(tuned?.value) && isSetting(tuned?.default));
  return isSound ? { text, good, tuning } : undefined;
}

/** @param {Draft} [first] @param {Draft} [second] */
export function isSame(first, second) {
  return first?.text === second?.text && JSON.stringify(first?.tuning ?? {}) === JSON.stringify(second?.tuning ?? {});
}

/** @param {Setting} value @returns {string} */
function toLua(value) {
  if (Array.isArray(value)) {
    return `{ ${value.map(toLua).join(", ")} }`;
  }
  if (typeof value === "string") {
    return `"${value.replace(/[\p{Cc}"\\]/gu, (mark) => `\\u{${mark.charCodeAt(0).toString(16)}}`)}"`;
  }
  return String(value);
}

/**
 * The mod's files by path. The page plays the very files that it downloads.
 * @param {Drafts} drafts
 * @param {Record<string, string>} own the page's modes that are not stock, by name
 * @param {"text" | "good"} version
 */
export function modFiles(drafts, own, version = "text") {
  const files = new Map([["mod.lua", `return { name = "${MOD}", version = "1.0.0", api = 1 }\n`]]);
  for (const [name, text] of Object.entries(own)) {
    files.set(`modes/${name}.lua`, text);
  }
  const tuning = [];
  for (const [name, draft] of drafts) {
    if (draft.text !== undefined) {
      files.set(`modes/${name}.lua`, draft[version] ?? draft.text);
    }
    const lines = Object.entries(draft.tuning).map(([param, tuned]) => {
      // A default must be spelt as its script spells it, which is not known for a vector or a curve.
      const from = Array.isArray(tuned.default) ? "" : `, default = ${toLua(tuned.default)}`;
      return `    [${toLua(param)}] = { value = ${toLua(tuned.value)}${from} },\n`;
    });
    if (lines.length > 0) {
      tuning.push(`  [${toLua(name)}] = {\n${lines.join("")}  },\n`);
    }
  }
  return files.set("tuning.lua", `return {\n${tuning.join("")}}\n`);
}
