// The mouse, keys, fingers and gamepad, gathered between frames. The settings `input` give them their feel.

/** @import { Frame } from "../types.js" */
/** @import { ControlsOptions } from "./types.js" */

/** @type {Record<string, [right: number, forward: number] | undefined>} */
const KEYS = {
  KeyW: [0, 1], KeyA: [-1, 0], KeyS: [0, -1], KeyD: [1, 0],
  ArrowUp: [0, 1], ArrowLeft: [-1, 0], ArrowDown: [0, -1], ArrowRight: [1, 0],
};
/** A wheel's notch in pixels, lines and pages, by WheelEvent.deltaMode. */
const NOTCH = [100, 3, 1];
/** Fingers that spread by this factor zoom by a notch. It is the default `input.zoom_step`. */
const PINCH_NOTCH = 1.12;
/** Counts of the mouse for a pixel of a finger, which has less room. */
const TOUCH_COUNTS = 2.5;
/** Pixels from where a finger landed to a full stick. */
const TOUCH_STICK_RADIUS = 50;
const MOVE_DEAD_ZONE = 0.18;

/** @param {Event} event */
function isTyping(event) {
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  return target.isContentEditable || /^(INPUT|TEXTAREA|SELECT)$/.test(target.tagName);
}

export class Input {
  #element;
  #options;
  #listening = new AbortController();
  #touchAction;
  #enabled = true;
  /** What has added up since the last frame. */
  #sums = { right: 0, up: 0, wheel: 0 };
  /** @type {string[]} */
  #keys = [];
  /** @type {Map<number, { x: number, y: number }>} The pointers that drag, and where each last was. */
  #drags = new Map();
  /** @type {{ id: number, x: number, y: number, right: number, forward: number } | null} */
  #stick = null;
  /** getGamepads makes garbage, so it is called only while there is one. */
  #hasGamepad = false;

  /** @param {HTMLElement} element @param {ControlsOptions} options */
  constructor(element, { pointerLock = true, touchStick = 0, gamepad }) {
    this.#element = element;
    this.#options = { pointerLock, touchStick, gamepad };
    this.#touchAction = element.style.touchAction;
    element.style.touchAction = "none";
    const listen = { signal: this.#listening.signal, passive: false };
    const page = element.ownerDocument.defaultView ?? window;
    element.addEventListener("pointerdown", (event) => this.#press(event), listen);
    element.addEventListener("click", (event) => this.#lock(event), listen);
    element.addEventListener("wheel", (event) => this.#scroll(event), listen);
    element.addEventListener("contextmenu", (event) => this.#enabled && event.preventDefault(), listen);
    page.addEventListener("pointermove", (event) => this.#drag(event), listen);
    page.addEventListener("pointerup", (event) => this.#release(event), listen);
    page.addEventListener("pointercancel", (event) => this.#release(event), listen);
    page.addEventListener("keydown", (event) => this.#pressKey(event), listen);
    page.addEventListener("keyup", (event) => this.#releaseKey(event), { ...listen, capture: true });
    page.addEventListener("blur", () => this.#letGo(), listen);
    page.addEventListener("gamepadconnected", () => this.#findGamepad(), listen);
    page.addEventListener("gamepaddisconnected", () => this.#findGamepad(), listen);
    this.#findGamepad();
  }

  /** @param {boolean} enabled */
  enable(enabled) {
    this.#enabled = enabled;
    if (!enabled) {
      this.#letGo();
      if (this.#isLocked()) {
        this.#element.ownerDocument.exitPointerLock();
      }
    }
  }

  dispose() {
    this.enable(false);
    this.#listening.abort();
    this.#element.style.touchAction = this.#touchAction;
  }

  /** Sets the frame's look and wheel, and adds to its move. @param {Required<Frame>} frame */
  read(frame) {
    const sums = this.#sums;
    frame.mouseRight = sums.right;
    frame.mouseUp = sums.up;
    frame.wheel = sums.wheel;
    sums.right = sums.up = sums.wheel = frame.stickRight = frame.stickUp = 0;
    for (let i = 0; i < this.#keys.length; i++) {
      frame.moveRight += KEYS[this.#keys[i]]?.[0] ?? 0;
      frame.moveForward += KEYS[this.#keys[i]]?.[1] ?? 0;
    }
    if (this.#stick) {
      frame.moveRight += this.#stick.right;
      frame.moveForward += this.#stick.forward;
    }
    const axes = this.#enabled && this.#hasGamepad ? this.#gamepad()?.axes : null;
    if (axes) {
      const length = Math.sqrt(axes[0] ** 2 + axes[1] ** 2);
      if (length > MOVE_DEAD_ZONE) {
        const gain = (length - MOVE_DEAD_ZONE) / (1 - MOVE_DEAD_ZONE) / length;
        frame.moveRight += gain * axes[0];
        frame.moveForward -= gain * axes[1];
      }
      frame.stickRight = axes[2] ?? 0;
      frame.stickUp = -(axes[3] ?? 0);
    }
  }

  #gamepad() {
    const pads = navigator.getGamepads();
    const { gamepad } = this.#options;
    // Pedals and throttles also count as gamepads, and their axes do not rest at zero.
    return typeof gamepad === "number" ? pads[gamepad] : pads.find((pad) => pad?.mapping === "standard");
  }

  #findGamepad() {
    try {
      this.#hasGamepad = this.#options.gamepad !== null && Boolean(this.#gamepad());
    } catch {
      // An insecure page or a frame's policy forbids gamepads.
      this.#hasGamepad = false;
    }
  }

  #isLocked() {
    return /** @type {Document} */ (this.#element.getRootNode()).pointerLockElement === this.#element;
  }

  /** @param {MouseEvent} event */
  #lock(event) {
    const byMouse = ("pointerType" in event ? event.pointerType : "mouse") === "mouse";
    if (this.#enabled && this.#options.pointerLock && byMouse && !this.#isLocked()) {
      // Where it is refused, dragging still looks.
      this.#element.requestPointerLock?.()?.catch(() => {});
    }
  }

  /** @param {PointerEvent} event */
  #press({ pointerId: id, pointerType, clientX: x, clientY: y }) {
    if (!this.#enabled) {
      return;
    }
    const { left, width } = this.#element.getBoundingClientRect();
    if (pointerType === "touch" && !this.#stick && x - left < width * this.#options.touchStick) {
      this.#stick = { id, x, y, right: 0, forward: 0 };
    } else {
      this.#drags.set(id, { x, y });
    }
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const { pointerId: id, clientX: x, clientY: y } = event;
    const sums = this.#sums;
    const last = this.#drags.get(id);
    if (event.pointerType === "mouse" && this.#isLocked()) {
      sums.right += this.#enabled ? event.movementX : 0;
      sums.up -= this.#enabled ? event.movementY : 0;
    } else if (this.#stick?.id === id) {
      this.#stick.right = (x - this.#stick.x) / TOUCH_STICK_RADIUS;
      this.#stick.forward = (this.#stick.y - y) / TOUCH_STICK_RADIUS;
    } else if (last && event.buttons === 0 && event.pointerType === "mouse") {
      // The button came up where the page could not hear it.
      this.#drags.delete(id);
    } else if (last && this.#drags.size === 1) {
      const counts = event.pointerType === "mouse" ? 1 : TOUCH_COUNTS;
      sums.right += counts * (x - last.x);
      sums.up += counts * (last.y - y);
    } else if (last) {
      const other = [...this.#drags.values()].find((finger) => finger !== last) ?? last;
      const before = Math.hypot(last.x - other.x, last.y - other.y) || 1;
      const spread = (Math.hypot(x - other.x, y - other.y) || 1) / before;
      sums.wheel += Math.log(spread) / Math.log(PINCH_NOTCH);
    }
    if (last) {
      last.x = x;
      last.y = y;
    }
  }

  /** @param {PointerEvent} event */
  #release({ pointerId }) {
    this.#drags.delete(pointerId);
    if (this.#stick?.id === pointerId) {
      this.#stick = null;
    }
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    if (this.#enabled) {
      event.preventDefault();
      this.#sums.wheel -= event.deltaY / NOTCH[event.deltaMode];
    }
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    // macOS sends no keyup for a key that is pressed with Command.
    if (this.#enabled && KEYS[event.code] && !event.metaKey && !isTyping(event) && !this.#keys.includes(event.code)) {
      this.#keys.push(event.code);
    }
  }

  /** @param {KeyboardEvent} event */
  #releaseKey(event) {
    this.#keys = this.#keys.filter((code) => code !== event.code && event.key !== "Meta");
  }

  #letGo() {
    this.#keys = [];
    this.#drags.clear();
    this.#stick = null;
    this.#sums.right = this.#sums.up = this.#sums.wheel = 0;
  }
}
