// A skinned character, drawn with the clip that suits its motion.
import { AnimationMixer, Group, MathUtils, Mesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

/** @import { GLTF } from "three/addons/loaders/GLTFLoader.js" */

/** The speeds at which the clips' feet do not slip, m/s. @type {Record<string, number>} */
const PACE = { Walk: 1.5, Run: 4 };

export class Figure extends Group {
  #mixer;
  #clips;
  /** @type {import("three").MeshStandardMaterial[]} */
  #materials = [];
  /** @type {import("three").AnimationAction | undefined} */
  #playing;

  /** @param {GLTF} model @param {number} tint */
  constructor(model, tint = 0xffffff) {
    super();
    const body = clone(model.scene);
    body.traverse((part) => {
      if (part instanceof Mesh) {
        part.castShadow = part.receiveShadow = true;
        part.frustumCulled = false;
        part.material = part.material.clone();
        part.material.color.set(tint);
        this.#materials.push(part.material);
      }
    });
    this.add(body);
    this.userData.mooncam = false;
    this.#mixer = new AnimationMixer(body);
    this.#clips = new Map(model.animations.map((clip) => [clip.name, this.#mixer.clipAction(clip)]));
  }

  /**
   * @param {number} dt
   * @param {number} yaw degrees
   * @param {number} speed m/s
   * @param {"Aim" | "Fall"} [pose] in place of standing, walking or running
   */
  animate(dt, yaw, speed, pose) {
    const name = pose ?? (speed < 0.2 ? "Idle" : speed < 2.4 ? "Walk" : "Run");
    const action = this.#clips.get(name);
    if (action !== this.#playing) {
      action?.reset().play();
      if (action && this.#playing) {
        action.crossFadeFrom(this.#playing, 0.15);
      }
      this.#playing = action;
    }
    action?.setEffectiveTimeScale(PACE[name] ? speed / PACE[name] : 1);
    this.rotation.y = MathUtils.degToRad(yaw + 180); // glTF faces +Z, and yaw 0 is -Z
    this.#mixer.update(dt);
  }

  /** @param {number} amount 0 is solid and 1 is gone */
  fade(amount) {
    this.visible = amount < 1;
    for (const material of this.#materials) {
      material.transparent = true;
      material.opacity = 1 - amount;
    }
  }
}
