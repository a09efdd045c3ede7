// Text reaches the page only as text nodes, since scripts, links and files may hold anything.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Sets an element's text only if it differs, so that a screen reader says it once. */
export function say(/** @type {string} */ id, /** @type {string} */ text) {
  if (byId(id).textContent !== text) {
    byId(id).textContent = text;
  }
}

/** @param {...(string | Node)} parts with none, the notice goes */
export function notify(...parts) {
  byId("notice-text").replaceChildren(...parts);
  byId("notice").hidden = parts.length === 0;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
