// Which parts of a level to look at in a frame. three.js does not say when an object moves, and a level may be huge.
import { Vector3 } from "three";

/** @import { Part } from "./level.js" */

/** Metres round the subject that are always watched, and beyond the eye if that is further. */
const LEAST_REACH = 6;
const BEYOND_EYE = 2;
/** Metres that the subject may go before what is near is found again. */
const SLACK = 3;
/** Frames for which a part that changed is watched wherever it is. */
const AWAKE_FRAMES = 300;
/** How many of the other parts are looked at in each frame. */
const ROUND = 32;

export class Watch {
  /** @type {Part[]} */
  #all = [];
  /** x, y, z and radius for each of #all, side by side so that a search is quick. */
  #spheres = new Float32Array(256);
  /** @type {Part[]} The first #count are in use. Shortening it would make garbage. */
  #watched = [];
  #count = 0;
  #next = 0;
  #centre = new Vector3();
  #radius = 0;
  /** Frames until those that have fallen still are let go; negative when none is awake. */
  #untilSearch = -1;

  /** @param {Part} part */
  add(part) {
    part.slot = this.#all.push(part) - 1;
    if (this.#spheres.length < 4 * this.#all.length) {
      const grown = new Float32Array(2 * this.#spheres.length);
      grown.set(this.#spheres);
      this.#spheres = grown;
    }
    this.#spheres[4 * part.slot] = Infinity;
  }

  /** @param {Part} part */
  remove(part) {
    const last = /** @type {Part} */ (this.#all.pop());
    if (last !== part) {
      this.#spheres.copyWithin(4 * part.slot, 4 * last.slot, 4 * last.slot + 4);
      last.slot = part.slot;
      this.#all[last.slot] = last;
    }
    part.slot = -1;
    this.#searchSoon();
  }

  /** Call when a part has been put in its place. @param {Part} part */
  locate(part) {
    const spheres = this.#spheres;
    const at = 4 * part.slot;
    if (part.instances || !part.parent) {
      spheres.fill(0, at, at + 3);
      spheres[at + 3] = Infinity;
    } else if (part.wall) {
      const { center, radius } = part.wall.bounds;
      spheres[at] = center.x;
      spheres[at + 1] = center.y;
      spheres[at + 2] = center.z;
      spheres[at + 3] = radius;
    }
    if (this.#isNear(at)) {
      this.#keep(part);
    }
  }

  /** Call when a part has changed. @param {Part} part */
  wake(part) {
    part.awake = true;
    this.#keep(part);
    this.#searchSoon();
  }

  /**
   * @param {Vector3} subject
   * @param {Vector3} eye
   * @param {(part: Part) => void} check
   */
  visit(subject, eye, check) {
    const centre = this.#centre;
    const arm = Math.sqrt((eye.x - subject.x) ** 2 + (eye.y - subject.y) ** 2 + (eye.z - subject.z) ** 2);
    const gone = Math.sqrt((centre.x - subject.x) ** 2 + (centre.y - subject.y) ** 2 + (centre.z - subject.z) ** 2);
    const reach = Math.max(LEAST_REACH, arm + BEYOND_EYE);
    const isDue = this.#untilSearch > 0 && --this.#untilSearch === 0;
    if (isDue || gone + reach > this.#radius || this.#radius > reach + 3 * SLACK) {
      centre.copy(subject);
      this.#radius = reach + SLACK;
      this.#search(isDue);
    }
    for (let i = 0; i < this.#count; i++) {
      if (this.#watched[i].slot >= 0) {
        check(this.#watched[i]);
      }
    }
    for (let i = 0; i < ROUND && i < this.#all.length; i++) {
      this.#next = (this.#next + 1) % this.#all.length;
      if (!this.#all[this.#next].watched) {
        check(this.#all[this.#next]);
      }
    }
  }

  #searchSoon() {
    if (this.#untilSearch <= 0) {
      this.#untilSearch = AWAKE_FRAMES;
    }
  }

  /** @param {boolean} lull each part that is awake must change again to stay so */
  #search(lull) {
    const watched = this.#watched;
    const before = this.#count;
    this.#count = 0;
    for (let i = 0; i < before; i++) {
      const part = watched[i];
      part.watched = part.awake && part.slot >= 0;
      part.awake &&= !lull;
      // The root stands in, so that a part that has gone can be collected.
      watched[i] = this.#all[0];
      if (part.watched) {
        watched[this.#count++] = part;
        this.#searchSoon();
      }
    }
    for (let slot = 0; slot < this.#all.length; slot++) {
      if (this.#isNear(4 * slot)) {
        this.#keep(this.#all[slot]);
      }
    }
  }

  /** @param {number} at */
  #isNear(at) {
    const spheres = this.#spheres;
    const { x, y, z } = this.#centre;
    const squared = (spheres[at] - x) ** 2 + (spheres[at + 1] - y) ** 2 + (spheres[at + 2] - z) ** 2;
    return squared < (spheres[at + 3] + this.#radius) ** 2;
  }

  /** A part also moves when its parents do. @param {Part | null} part */
  #keep(part) {
    for (; part; part = part.parent) {
      if (!part.watched) {
        part.watched = true;
        this.#watched[this.#count++] = part;
      }
    }
  }
}
