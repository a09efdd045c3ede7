/** @typedef {import("./types.js").MooncamError["code"]} Code */

export class MooncamError extends Error {
  /** @param {Code} code @param {string} message @param {ErrorOptions} [options] */
  constructor(code, message, options) {
    super(message, options);
    this.name = "MooncamError";
    this.code = code;
  }
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") {
    return JSON.stringify(value.slice(0, 40));
  } else if (Array.isArray(value)) {
    return `[${value.slice(0, 5).map((item) => (Array.isArray(item) ? "[...]" : describeItem(item))).join(", ")}]`;
  }
  return describeItem(value);
}

/** @param {unknown} value */
function describeItem(value) {
  if (typeof value === "function") {
    return "a function";
  } else if (typeof value === "object" && value !== null) {
    return `an object (${value.constructor?.name ?? "Object"})`;
  }
  return typeof value === "string" ? `"${value}"` : typeof value === "bigint" ? `${value}n` : String(value);
}

/** @param {string} name @param {string} wanted @param {unknown} value */
export function wrongType(name, wanted, value) {
  return new MooncamError("argument", `\`${name}\` must be ${wanted}, not ${describe(value)}`);
}
