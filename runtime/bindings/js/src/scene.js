// Bodies and actors, which move in every frame, and what a query finds.
import { Thing } from "./core.js";
import { toFloats } from "./heap.js";

/** @import { Core } from "./core.js" */
/** @import { Hit, Numbers } from "./types.js" */

const STILL = new Float32Array(3);

/** A thing that keeps its rotation for a move that gives none. */
class Mover extends Thing {
  #rotation;

  /** @param {Core} core @param {string} kind @param {any} id @param {Numbers} rotation */
  constructor(core, kind, id, rotation) {
    super(core, kind, id);
    this.#rotation = toFloats(rotation, "rotation");
  }

  /** @param {Numbers | undefined} rotation */
  addRotation(rotation) {
    return this.core.heap.addNumbers(rotation ?? this.#rotation, this.#rotation.length, "rotation");
  }

  /** @param {Numbers | undefined} rotation */
  keepRotation(rotation) {
    for (let i = 0; rotation && i < this.#rotation.length; i++) {
      this.#rotation[i] = rotation[i];
    }
  }
}

export class Body extends Mover {
  /** @param {Numbers} position @param {Numbers} [rotation] */
  move(position, rotation) {
    const { core } = this;
    const top = core.heap.top;
    try {
      const id = core.addId(this);
      const place = core.heap.addNumbers(position, 3, "position");
      const turn = this.addRotation(rotation);
      core.leave(core.api.mcam_move_body(core.enter(), id, place, turn));
      this.keepRotation(rotation);
    } finally {
      core.heap.release(top);
    }
  }
}

export class Actor extends Mover {
  /** @param {Numbers} position @param {Numbers} [velocity] @param {Numbers} [rotation] */
  move(position, velocity = STILL, rotation) {
    const { core } = this;
    const top = core.heap.top;
    try {
      const id = core.addId(this);
      const place = core.heap.addNumbers(position, 3, "position");
      const speed = core.heap.addNumbers(velocity, 3, "velocity");
      const turn = this.addRotation(rotation);
      core.leave(core.api.mcam_move_actor(core.enter(), id, place, speed, turn));
      this.keepRotation(rotation);
    } finally {
      core.heap.release(top);
    }
  }

  /** @param {readonly string[]} tags */
  setTags(tags) {
    this.core.call("mcam_set_actor_tags", this, tags);
  }

  /** @param {string} name @param {Numbers} offset */
  setPoint(name, offset) {
    this.core.call("mcam_set_actor_point", this, name, offset);
  }
}

/** @param {Core} core @param {any} found an mcam_hit as `Core.read` gives it @returns {Hit | null} */
export function toHit(core, { hit, body, actor, ...rest }) {
  return hit ? { ...rest, body: core.find("body", body), actor: core.find("actor", actor) } : null;
}
