// The host's own collision, as the two callbacks of mcam_collision.
import { structs } from "./abi.js";
import { wrongType } from "./error.js";

/** @import { Core, Thing } from "./core.js" */
/** @import { Actor, Collision, Contact, Numbers, Vector } from "./types.js" */

const CAPSULE = structs.mcam_capsule.fields;
const FILTER = structs.mcam_filter.fields;
const HIT = structs.mcam_hit.fields;
const CONTACT = structs.mcam_contact.fields;
const MAX_CONTACTS = 64;
/** @type {readonly string[]} */
const NO_TAGS = Object.freeze([]);

/** NaN makes the engine keep doubles from the start, and shows what a host did not fill in. @returns {Vector} */
const blankVector = () => [NaN, NaN, NaN];

/** @returns {Omit<Contact, "depth">} */
const blankSurface = () => ({ point: blankVector(), normal: blankVector(), actor: null, tags: NO_TAGS });

/** @param {Omit<Contact, "depth">} surface */
function clear(surface) {
  surface.point[0] = surface.normal[0] = NaN;
  surface.actor = null;
  surface.tags = NO_TAGS;
}

class Query {
  centre = blankVector();
  halfAxis = blankVector();
  radius = NaN;
  move = blankVector();
  #filter = 0;
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** @param {number} shape @param {number} move or 0 @param {number} filter */
  load(shape, move, filter) {
    const { heap } = this.#core;
    heap.getNumbers(shape + CAPSULE.centre.at, this.centre);
    heap.getNumbers(shape + CAPSULE.halfAxis.at, this.halfAxis);
    this.radius = heap.f32[(shape + CAPSULE.radius.at) >> 2];
    if (move) {
      heap.getNumbers(move, this.move);
    } else {
      this.move[0] = this.move[1] = this.move[2] = 0;
    }
    this.#filter = filter;
  }

  /** @param {readonly string[]} tags @param {Actor | null} [actor] @param {Numbers} [point] */
  ignores(tags, actor, point) {
    if (!Array.isArray(tags)) {
      throw wrongType("tags", "an array of names", tags);
    }
    return this.#hasAny(FILTER.ignoredTags.at, tags) || (actor ? this.#ignoresActor(actor) : false) ||
      (point !== undefined && this.#hasAny(FILTER.behindTags.at, tags) && this.#isBeforePlane(point));
  }

  /** @param {number} field @param {readonly string[]} tags */
  #hasAny(field, tags) {
    for (let i = 0; i < tags.length; i++) {
      const bit = this.#core.tagNames.indexOf(tags[i]);
      if (bit >= 0 && this.#core.hasTag(this.#filter + field, bit)) {
        return true;
      }
    }
    return false;
  }

  /** @param {Actor | Thing} actor */
  #ignoresActor(actor) {
    const { index, generation } = /** @type {Thing} */ (actor);
    const { u32 } = this.#core.heap;
    const first = u32[(this.#filter + FILTER.ignoredActors.at) >> 2] >> 2;
    for (let i = 0; i < u32[(this.#filter + FILTER.ignoredActorCount.at) >> 2]; i++) {
      if (u32[first + 2 * i] === index && u32[first + 2 * i + 1] === generation) {
        return true;
      }
    }
    return false;
  }

  /** @param {Numbers} point */
  #isBeforePlane(point) {
    const { f32 } = this.#core.heap;
    const origin = (this.#filter + FILTER.planePoint.at) >> 2;
    const normal = (this.#filter + FILTER.planeNormal.at) >> 2;
    let height = 0;
    for (let i = 0; i < 3; i++) {
      height += (point[i] - f32[origin + i]) * f32[normal + i];
    }
    return height > 0;
  }
}

export class HostCollision {
  #hit = { ...blankSurface(), fraction: NaN };
  #contacts = Array.from({ length: MAX_CONTACTS }, () => ({ ...blankSurface(), depth: NaN }));
  /** How many contacts the host may have changed. */
  #used = 0;
  #query;
  #core;
  #host;

  /** @param {Core} core @param {Collision} host */
  constructor(core, host) {
    for (const name of /** @type {const} */ (["sweep", "overlap"])) {
      if (typeof host?.[name] !== "function") {
        throw wrongType(`collision.${name}`, "a function", host?.[name]);
      }
    }
    this.#core = core;
    this.#host = host;
    this.#query = new Query(core);
  }

  /** @param {number} shape @param {number} move @param {number} filter @param {number} at */
  sweep(shape, move, filter, at) {
    const hit = this.#hit;
    clear(hit);
    hit.fraction = NaN;
    this.#query.load(shape, move, filter);
    const hasHit = this.#host.sweep(this.#query, hit);
    if (typeof hasHit !== "boolean") {
      throw wrongType("the result of collision.sweep", "true or false", hasHit);
    } else if (hasHit && !Number.isFinite(hit.fraction)) {
      throw wrongType("hit.fraction", "a number from 0 to 1", hit.fraction);
    } else if (hasHit) {
      this.#putSurface(at, HIT, hit);
      this.#core.heap.f32[(at + HIT.fraction.at) >> 2] = hit.fraction;
      this.#core.heap.u8[at + HIT.hit.at] = 1;
    }
  }

  /** @param {number} shape @param {number} filter @param {number} first @param {number} capacity */
  overlap(shape, filter, first, capacity) {
    const contacts = this.#contacts;
    for (let i = 0; i < this.#used; i++) {
      clear(contacts[i]);
      contacts[i].depth = NaN;
    }
    this.#used = MAX_CONTACTS;
    this.#query.load(shape, 0, filter);
    const count = this.#host.overlap(this.#query, contacts);
    if (!Number.isInteger(count) || count < 0 || count > MAX_CONTACTS) {
      throw wrongType("the result of collision.overlap", `a whole number from 0 to ${MAX_CONTACTS}`, count);
    }
    this.#used = Math.min(count + 1, MAX_CONTACTS);
    for (let i = 0; i < count && i < capacity; i++) {
      const at = first + i * structs.mcam_contact.size;
      if (!Number.isFinite(contacts[i].depth)) {
        throw wrongType("contact.depth", "a number", contacts[i].depth);
      }
      this.#putSurface(at, CONTACT, contacts[i]);
      this.#core.heap.f32[(at + CONTACT.depth.at) >> 2] = contacts[i].depth;
    }
    return Math.min(count, capacity);
  }

  /** @param {number} at @param {typeof HIT | typeof CONTACT} fields @param {Omit<Contact, "depth">} surface */
  #putSurface(at, fields, surface) {
    const core = this.#core;
    core.heap.putNumbers(at + fields.point.at, surface.point, 3, "point");
    core.heap.putNumbers(at + fields.normal.at, surface.normal, 3, "normal");
    if (Number.isNaN(surface.point[0])) {
      throw wrongType("point", "filled in", surface.point);
    } else if (Number.isNaN(surface.normal[0])) {
      throw wrongType("normal", "filled in", surface.normal);
    }
    core.putId(at + fields.actor.at, surface.actor ?? null, "actor", "actor");
    core.putTags(at + fields.tags.at, surface.tags, "tags");
  }
}
