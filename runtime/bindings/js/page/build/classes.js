// Reads the script API from the LuaLS definitions in scripts/types, for completion.

/**
 * A completion, as CodeMirror takes it, and the class of its value or result.
 * @typedef {{ label: string, type: string, detail: string, info: string, gives?: string }} Member
 * @typedef {Record<string, Member[]>} Classes
 */

/** Splits "fun(a: b): c some words" into the type and the words. @param {string} text */
function splitType(text) {
  let end = 0;
  for (let depth = 0; end < text.length && (depth > 0 || text[end] !== " " || text[end - 1] === ":"); end++) {
    depth += Number("({<".includes(text[end])) - Number(")}>".includes(text[end]));
  }
  return [text.slice(0, end), text.slice(end + 1)];
}

/** @param {string} type */
function classOf(type) {
  return /^(mooncam\.\w+)\??$/.exec(type)?.[1];
}

/** @param {string[]} texts @returns {Classes} each with what it inherits */
export function readClasses(texts) {
  /** @type {Map<string, { parent?: string, members: Member[] }>} */
  const classes = new Map();
  /** The members of the class that each `local` stands for. @type {Map<string, Member[]>} */
  const locals = new Map();
  /** @type {Member[]} */
  let members = [];

  for (const block of texts.flatMap((text) => text.split("\n\n"))) {
    let info = "";
    let gives;
    for (const line of block.replaceAll("(exact) ", "").split("\n")) {
      const [, tag, name, rest] = /^---@(\w+) ([^\s:]+):? ?(.*)/.exec(line) ?? [];
      const [type, words] = splitType(rest ?? "");
      const [, owner, mark, label, detail] = /^function (\w+)([.:])(\w+)(\(.*\))/.exec(line) ?? [];
      if (tag === "class") {
        members = [];
        classes.set(name, { parent: rest, members });
      } else if (tag === "field" && /^\w/.test(name)) {
        const short = type.startsWith("fun") ? "function" : type.replaceAll("mooncam.", "");
        const field = name.replace("?", "");
        members.push({ label: field, type: "property", detail: short, info: words, gives: classOf(type) });
      } else if (tag === "param" && words) {
        info += `\n${name}: ${words}`;
      } else if (tag === "return") {
        gives ??= classOf(name);
      } else if (line.startsWith("local ")) {
        locals.set(line.split(" ")[1], members);
      } else if (owner) {
        const kind = mark === ":" ? "method" : "function";
        locals.get(owner)?.push({ label, type: kind, detail, info: info.trim(), gives });
      } else if (/^---[^@]/.test(line)) {
        info += ` ${line.slice(3)}`;
      }
    }
  }

  /** @param {string} name @returns {Member[]} */
  function all(name) {
    const found = classes.get(name);
    return found ? [...found.members, ...all(found.parent ?? "")] : [];
  }
  return Object.fromEntries([...classes.keys()].map((name) => [name, all(name)]));
}
