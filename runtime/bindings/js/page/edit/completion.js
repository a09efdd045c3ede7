// Completion for Lua, which follows a chain such as `frame.subject.pivot:` through the script API's classes.
import { completeAnyWord } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";

/**
 * @import { CompletionContext } from "@codemirror/autocomplete"
 * @import { Classes } from "../build/classes.js"
 */

/** The names that scripts give to their arguments, by custom. */
const ROOTS = new Map([
  ["mooncam", "mooncam"],
  ["self", "mooncam.Self"],
  ["cam", "mooncam.Cam"],
  ["frame", "mooncam.Frame"],
  ["event", "mooncam.Event"],
]);

const CHAIN = /[A-Za-z_]\w*(?:[.:]\w+)*/.source;

/** Drops the arguments of finished calls, which do not bear on a chain's type. @param {string} code */
function withoutCalls(code) {
  while (/\([^()]*\)/.test(code)) {
    code = code.replace(/\([^()]*\)/g, "");
  }
  return code;
}

/**
 * Spells a chain from its root, through any locals: after `local who = frame.subject`, "who.pivot" is three names.
 * @param {string} chain
 * @param {string[]} lines those before it
 */
function namesOf(chain, lines) {
  let names = chain.split(/[.:]/);
  for (const line of [...lines].reverse()) {
    const [, locals = "", values = ""] = /^\s*local ([\w, ]+)=(.*)/.exec(line) ?? [];
    const value = withoutCalls(values).split(",")[locals.trim().split(/ *, */).indexOf(names[0])];
    const source = value?.match(CHAIN);
    if (source && !ROOTS.has(names[0])) {
      names = [...source[0].split(/[.:]/), ...names.slice(1)];
    }
  }
  return names;
}

/** @param {Classes} classes @param {() => import("mooncam").ParamInfo[]} params those of the script in the editor */
export function completeLua(classes, params) {
  /** @param {string[]} names @param {string} mark "." or ":" */
  function members([root, ...names], mark) {
    if (root === "self" && names.join() === "params") {
      return params().map((param) => ({ label: param.name, type: "property", detail: param.type, info: param.help }));
    }
    let found = classes[ROOTS.get(root) ?? ""] ?? [];
    for (const name of names) {
      found = classes[found.find((member) => member.label === name)?.gives ?? ""] ?? [];
    }
    return found.filter((member) => (member.type === "method") === (mark === ":"));
  }

  return async (/** @type {CompletionContext} */ context) => {
    const word = context.matchBefore(/\w*/);
    if (!word || /comment|string|number/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) {
      return null;
    }
    const lines = context.state.sliceDoc(0, word.from).split("\n");
    const line = withoutCalls(lines.pop()?.slice(-200) ?? "");
    const [, chain, mark] = new RegExp(`(${CHAIN})([.:])$`).exec(line) ?? [];
    const known = chain ? members(namesOf(chain, lines), mark) : [];
    if (known.length > 0) {
      return { from: word.from, options: known, validFor: /^\w*$/ };
    }
    // Bare words wait to be asked for, or Enter after `end` or `then` would pick one.
    if (!context.explicit) {
      return null;
    }
    const keys = line.trim() === "" ? classes["mooncam.ModeDef"] : [];
    return { from: word.from, options: [...keys, ...((await completeAnyWord(context))?.options ?? [])] };
  };
}
