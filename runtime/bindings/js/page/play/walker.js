// A small character controller on mooncam's sweeps: a capsule that slides along walls, held a step above the ground.
import { MathUtils, Vector3 } from "three";

/** @import { Runtime } from "mooncam" */

const RADIUS = 0.3; // m
const HEIGHT = 1.8;
const STEP = 0.35;
const SKIN = 0.001; // m that it keeps from a wall
const SOLE = 0.2; // m: the radius of the ball that finds the ground
const GRAVITY = 16; // m/s²
const JUMP_SPEED = 6; // m/s
export const NOT_SOLID = ["passable", "camera_only"];
const NOT_GROUND = [...NOT_SOLID, "pawn"];

export class Walker {
  position = new Vector3();
  velocity = new Vector3();
  /** Degrees. */
  yaw = 0;
  isGrounded = true;
  #runtime;
  #isPlayer;

  /** @param {Runtime} runtime @param {boolean} isPlayer only the player bumps into the others */
  constructor(runtime, isPlayer) {
    this.#runtime = runtime;
    this.#isPlayer = isPlayer;
  }

  /** @param {Vector3} position */
  place(position) {
    this.position.copy(position);
    this.velocity.set(0, 0, 0);
    this.isGrounded = true;
  }

  /** Over the ground, m/s. */
  get speed() {
    return Math.hypot(this.velocity.x, this.velocity.z);
  }

  /**
   * @param {number} dt
   * @param {Vector3} wish the velocity that the player asks for
   * @param {boolean} jumps
   * @param {number} [facing] the yaw to hold; by default that of travel
   * @returns {number} the speed at which it landed, or 0
   */
  step(dt, wish, jumps, facing) {
    const { velocity } = this;
    const grip = 1 - Math.exp(-(this.isGrounded ? 12 : 3) * dt);
    velocity.x += (wish.x - velocity.x) * grip;
    velocity.z += (wish.z - velocity.z) * grip;
    if (jumps && this.isGrounded) {
      velocity.y = JUMP_SPEED;
      this.isGrounded = false;
    }
    const pull = this.isGrounded ? 0 : GRAVITY * dt;
    velocity.y -= pull;
    this.#slide(new Vector3(0, pull / 2, 0).add(velocity).multiplyScalar(dt));

    facing ??= wish.lengthSq() > 0 ? MathUtils.radToDeg(Math.atan2(-wish.x, -wish.z)) : this.yaw;
    this.yaw += (MathUtils.euclideanModulo(facing - this.yaw + 180, 360) - 180) * (1 - Math.exp(-12 * dt));

    const fall = Math.max(-velocity.y, 0);
    this.#findGround();
    return this.isGrounded ? fall : 0;
  }

  /** @param {Vector3} move */
  #slide(move) {
    const { position } = this;
    for (let turn = 0; turn < 4 && move.lengthSq() > 1e-10; turn++) {
      const hit = this.#runtime.sweep({
        centre: [position.x, position.y + (HEIGHT + STEP) / 2, position.z],
        halfAxis: [0, (HEIGHT - STEP) / 2 - RADIUS, 0],
        radius: RADIUS,
        move: move.toArray(),
        ignoredTags: this.#isPlayer ? NOT_SOLID : NOT_GROUND,
      });
      position.addScaledVector(move, hit?.fraction ?? 1);
      if (!hit) {
        return;
      }
      const normal = new Vector3(...hit.normal);
      if (this.isGrounded) {
        normal.setY(0).normalize(); // walls neither lift it nor press it down
      }
      position.addScaledVector(normal, SKIN);
      move.multiplyScalar(1 - hit.fraction).projectOnPlane(normal);
      this.velocity.addScaledVector(normal, -Math.min(this.velocity.dot(normal), 0));
    }
  }

  /** Stands on whatever is within a step of the feet. */
  #findGround() {
    const { position } = this;
    const reach = this.isGrounded ? 2 * STEP : STEP;
    const hit = this.#runtime.sweep({
      centre: [position.x, position.y + STEP + SOLE, position.z],
      radius: SOLE,
      move: [0, -reach, 0],
      ignoredTags: NOT_GROUND,
    });
    this.isGrounded = hit !== null && this.velocity.y <= 0.5;
    if (hit && this.isGrounded) {
      position.y += STEP - hit.fraction * reach;
      this.velocity.y = 0;
    }
  }
}
