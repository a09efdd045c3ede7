// The game: a ranger and two strangers in a level, seen through mooncam.
import { createControls } from "mooncam/three";
import { garden, ranger } from "page:content";
import { Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { watchButtons } from "./buttons.js";
import { Figure } from "./figure.js";
import { Level } from "./level.js";
import { createStage } from "./stage.js";
import { Stranger } from "./stranger.js";
import { NOT_SOLID, Walker } from "./walker.js";

/** @typedef {Awaited<ReturnType<typeof createGame>>} Game */

const SPEEDS = { aim: 1.8, run: 3.6, sprint: 6.5 }; // m/s
const KEY_TURN = 120; // degrees a second
const STRANGERS = [
  { name: "warden", tint: 0xff9070, offset: [1.1, 0, -4.5], way: [0, 0, 0] },
  { name: "walker", tint: 0xffe070, offset: [-3.2, 0, -3], way: [0, 0, -1] },
];

/** @param {string} base64 */
function parseModel(base64) {
  return new GLTFLoader().parseAsync(Uint8Array.from(atob(base64), (mark) => mark.charCodeAt(0)).buffer, "");
}

/** @param {HTMLCanvasElement} canvas @param {import("mooncam").Runtime} runtime */
export async function createGame(canvas, runtime) {
  const stage = createStage(canvas);
  const readButtons = watchButtons(canvas, document.querySelectorAll("button[data-button]"));
  const [gardenModel, rangerModel] = await Promise.all([garden, ranger].map(parseModel));
  const home = new Level(gardenModel.scene).plantTrees();
  const figure = new Figure(rangerModel);
  const player = new Walker(runtime, true);
  const strangers = STRANGERS.map((who) => new Stranger(runtime, rangerModel, who));
  stage.scene.add(figure, ...strangers.map((stranger) => stranger.figure));
  const controls = await createControls({
    runtime,
    camera: stage.camera,
    target: figure,
    element: canvas,
    touchStick: 0.4,
  });
  const { camera, frame } = controls;
  let level = home;
  let view = controls.update(0);

  function respawn() {
    const spawn = level.findSpawn(runtime);
    player.place(spawn);
    player.yaw = 0;
    strangers.forEach((stranger) => stranger.start(spawn));
    camera.setLook(0, -8);
    frame.cut = true;
  }

  /** @param {Level} next */
  function enter(next) {
    controls.level = next;
    level.removeFromParent().dispose();
    stage.scene.add((level = next));
    respawn();
  }

  /** @param {number} realDt */
  function play(realDt) {
    const dt = realDt * view.timeScale;
    const held = readButtons();
    const speed = SPEEDS[held.aim ? "aim" : held.sprint ? "sprint" : "run"];
    const wish = controls.move.clone().multiplyScalar(view.holdsMove ? 0 : speed);
    const facing = held.aim || view.mode === "first_person" ? view.lookYaw : undefined;
    const landing = player.step(dt, wish, held.jump && dt > 0 && !view.holdsMove, facing);
    if (landing > 3) {
      camera.sendEvent("landed", { speed: landing });
    }
    if (player.position.y < level.bounds.min.y - 30) {
      respawn();
    }
    figure.position.copy(player.position);
    figure.animate(dt, player.yaw, player.speed, !player.isGrounded ? "Fall" : held.aim ? "Aim" : undefined);
    strangers.forEach((stranger) => stranger.step(dt));

    camera.setFact("aim", held.aim);
    camera.setFact("sprint", held.sprint);
    for (const action of /** @type {const} */ (["sprint", "lock_on", "next_target", "look_back"])) {
      camera.setAction(action, held[action]);
    }
    frame.realDt = realDt;
    frame.motion = player.isGrounded ? "walk" : "fall";
    frame.lookYaw = KEY_TURN * realDt * (Number(held.look_left) - Number(held.look_right));
    frame.lookPitch = KEY_TURN * realDt * (Number(held.look_up) - Number(held.look_down));
    view = controls.update(dt);
    figure.fade(view.tooClose ? 1 : view.fade);
  }

  /** A camera outside the level, as `side_scroller` may be, looks in through the outer wall. */
  function nearPlane(/** @type {Vector3} */ eye, /** @type {Vector3} */ chest) {
    if (view.mode === "free" || level.bounds.containsPoint(eye.clone().setY(chest.y))) {
      return view.nearPlane;
    }
    const move = eye.clone().sub(chest).toArray();
    const wall = runtime.sweep({ centre: chest.toArray(), move, ignoredTags: [...NOT_SOLID, "pawn"] });
    const depth = wall ? new Vector3(...wall.point).sub(eye).dot(new Vector3(...view.forward)) + 0.5 : 0;
    return Math.max(depth, view.nearPlane);
  }

  enter(home);
  return {
    camera,
    canDraw: stage.canDraw,
    position: player.position,

    /** Null goes back to the garden. @param {import("three").Object3D | null} model */
    setLevel: (model) => enter(model ? new Level(model) : home),

    /** Plays and draws one frame. @param {number} dt */
    step(dt) {
      play(dt);
      const [eye, chest] = [stage.camera.position, new Vector3(0, 1.2, 0).add(player.position)];
      level.foliage.forEach((plant) => plant.update(dt, eye, chest));
      stage.draw(view, player.position, nearPlane(eye, chest));
      return view;
    },
  };
}
