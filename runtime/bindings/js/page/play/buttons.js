// What the player can press beyond moving and looking: by key, by gamepad, by mouse or on the screen.

/** A key's code, and a button of the standard gamepad. */
const BINDINGS = {
  jump: { key: "Space", pad: 0 },
  sprint: { key: "ShiftLeft", pad: 10 },
  aim: { key: "KeyF", pad: 6 },
  lock_on: { key: "KeyQ", pad: 11 },
  next_target: { key: "KeyE", pad: 5 },
  look_back: { key: "KeyB", pad: 4 },
  look_left: { key: "KeyJ", pad: -1 },
  look_right: { key: "KeyL", pad: -1 },
  look_up: { key: "KeyI", pad: -1 },
  look_down: { key: "KeyK", pad: -1 },
};

const TYPED_IN = ".cm-editor, input, select";

/** @typedef {keyof typeof BINDINGS} Button */

function gamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // an insecure page, or a frame's policy
  }
}

/**
 * Gives a function that reads the buttons once a frame. A tap between two frames is held for one.
 * @param {HTMLCanvasElement} canvas
 * @param {Iterable<HTMLElement>} onScreen each has the `data-button` that it stands for
 */
export function watchButtons(canvas, onScreen) {
  const down = new Set();
  let tapped = new Set();
  /** What the last frame was told. */
  let told = new Set();
  const press = (/** @type {string} */ code) => down.has(code) || [down, tapped].forEach((set) => set.add(code));

  addEventListener("keydown", (event) => {
    const busy = event.code === BINDINGS.jump.key ? `${TYPED_IN}, button` : TYPED_IN;
    const isPlaying = !(event.target instanceof Element && event.target.closest(busy));
    if (isPlaying && !event.ctrlKey && !event.metaKey && !event.altKey) {
      press(event.code);
      if (event.code === BINDINGS.jump.key) {
        event.preventDefault();
      }
    }
  });
  addEventListener("keyup", (event) => down.delete(event.code));
  addEventListener("blur", () => down.clear());
  // After a list or a slider is set by pointer, the keys play again. Otherwise S would pick `side_scroller`.
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true));
  addEventListener("keydown", () => (isPointing = false));
  addEventListener("change", () => isPointing && canvas.focus({ preventScroll: true }));
  canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
  canvas.addEventListener("mousedown", (event) => event.button === 2 && press("aim"));
  addEventListener("mouseup", (event) => event.button === 2 && down.delete("aim"));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const button of onScreen) {
    const name = button.dataset.button ?? "";
    button.onpointerdown = () => press(name);
    button.onpointerup = button.onpointerleave = button.onpointercancel = () => down.delete(name);
    button.onclick = (event) => event.detail === 0 && tapped.add(name); // by a keyboard or a screen reader
    button.oncontextmenu = (event) => event.preventDefault();
  }

  return function read() {
    // A new press of what the last frame held waits for the next, or the two presses would be one.
    const waiting = new Set([...tapped].filter((code) => told.has(code)));
    told = new Set([...down, ...tapped].filter((code) => !waiting.has(code)));
    tapped = waiting;
    const pads = gamepads();
    const held = Object.entries(BINDINGS).map(([name, { key, pad }]) => {
      return [name, told.has(name) || told.has(key) || pads.some((gamepad) => gamepad?.buttons[pad]?.pressed)];
    });
    return /** @type {Record<Button, boolean>} */ (Object.fromEntries(held));
  };
}
