// A control for each of a mode's params: a slider for every number in it, a check box or a list.
import { element } from "../dom.js";

/**
 * @import { ParamInfo } from "mooncam"
 * @import { Setting } from "../work/draft.js"
 * @typedef {{ label: string, path: number[] }} Part a value within a param, by the indices that lead to it
 */

const MAX_ROWS = 200;

/** @param {ParamInfo} param @returns {Part[]} */
function partsOf({ name, type, value, over }) {
  if (type === "vector") {
    return [..."xyz"].map((axis, index) => ({ label: `${name} ${axis}`, path: [index] }));
  }
  if (type === "curve") {
    const keys = /** @type {number[][]} */ (value);
    const label = (/** @type {number} */ x) => (keys.length > 1 ? `${name} at ${over} ${round(x)}` : name);
    return keys.flatMap((key, index) => (key.length === 2 ? [{ label: label(key[0]), path: [index, 1] }] : []));
  }
  return [{ label: name, path: [] }];
}

/** @param {number} number */
function round(number) {
  return Number(number.toPrecision(6));
}

/** @param {any} value @param {number[]} path @returns {any} */
function read(value, path) {
  return path.reduce((inner, index) => inner?.[index], value);
}

/** @param {any} value @param {number[]} path @param {Setting} part @returns {Setting} */
function replace(value, [index, ...rest], part) {
  return index === undefined ? part : Object.assign([...value], { [index]: replace(value[index], rest, part) });
}

/** @param {ParamInfo} param @param {number[]} path @returns {HTMLElement} */
function controlFor(param, path) {
  if (param.type === "boolean") {
    return element("input", { type: "checkbox" });
  }
  if (param.type === "choice") {
    const options = param.choices?.map((choice) => new Option(choice, choice));
    return options?.length ? element("select", {}, ...options) : element("input", { type: "text" });
  }
  const usual = read(param.defaultValue, path) ?? 0;
  const reach = Math.max(2 * Math.abs(usual), 1);
  const min = Number.isFinite(param.min) ? param.min : usual - reach;
  const max = Number.isFinite(param.max) ? param.max : usual + reach;
  const step = 10 ** Math.floor(Math.log10((max - min) / 100 || 1));
  return element("input", { type: "range", min: `${round(min)}`, max: `${round(max)}`, step: `${round(step)}` });
}

/** @param {HTMLElement} parent @param {(param: ParamInfo, value: Setting) => void} onChange */
export function createSliders(parent, onChange) {
  /** @type {ParamInfo[]} */
  let params = [];
  /** @type {(() => void)[]} */
  let refreshers = [];
  let layout = "";

  /** @param {number} index @param {Part} part */
  function row(index, { label, path }) {
    const control = controlFor(params[index], path);
    const output = element("span", { className: "value", ariaHidden: "true" });
    control.oninput = () => {
      const { type, value, checked } = /** @type {HTMLInputElement} */ (control);
      const part = type === "checkbox" ? checked : type === "range" ? Number(value) : value;
      onChange(params[index], replace(params[index].value, path, part));
    };
    refreshers.push(() => {
      const value = read(params[index].value, path);
      const [key, shown] = typeof value === "boolean" ? ["checked", value] : ["value", String(value)];
      if (Reflect.get(control, key) !== shown) {
        Reflect.set(control, key, shown);
      }
      output.textContent = typeof value === "number" ? `${round(value)}` : "";
    });
    return element("label", { title: params[index].help }, element("span", {}, label), control, output);
  }

  /** Builds the controls again only if they would differ, so that a drag or the focus is not lost. */
  return function show(/** @type {ParamInfo[]} */ all) {
    params = all.filter((param) => !param.advanced);
    const wanted = JSON.stringify(params.map((param) => ({ ...param, value: partsOf(param), source: null })));
    if (wanted !== layout) {
      layout = wanted;
      refreshers = [];
      const parts = params.flatMap((param, index) => partsOf(param).map((part) => ({ index, part })));
      parent.replaceChildren(...parts.slice(0, MAX_ROWS).map(({ index, part }) => row(index, part)));
    }
    refreshers.forEach((refresh) => refresh());
  };
}
