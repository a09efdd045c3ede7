// Starts the page, and joins its parts: the game, the desk, the visitor's work and the buttons between them.
import { createRuntime } from "mooncam";
import { byId, element, messageOf, notify, say } from "./dom.js";
import { GALLERY, createDesk } from "./edit/desk.js";
import { createGame } from "./play/game.js";
import { offerLevels } from "./play/drop.js";
import { offerWork } from "./sharing.js";
import { SavedWork } from "./work/saved.js";

const LONGEST_FRAME = 0.1; // s
const LONGEST_CALL = 0.2; // s: generous, since a busy phone may stall a sound script
const LOG_LINES = 40;
const NO_WEBGL =
  "There is no picture, because WebGL 2 is not available in this browser. Turn on its hardware acceleration, or try " +
  "another. You can still edit, share and download scripts.";

/** Errors are shown in the editor. @param {import("mooncam").LogLevel} level @param {string} message */
function log(level, message) {
  if (level === "print" || level === "warning") {
    const lines = byId("log");
    lines.append(element("div", { className: level }, message.slice(0, 500)));
    if (lines.children.length > LOG_LINES) {
      lines.firstChild?.remove();
    }
    lines.scrollTop = lines.scrollHeight;
  }
}

/** @param {import("./play/game.js").Game} game @param {import("mooncam").View} view */
function showView(game, view) {
  const { x, y, z } = game.position;
  const distance = Math.hypot(view.eye[0] - x, view.eye[1] - y - 1.7, view.eye[2] - z);
  const place = [x, y, z].map((length) => (Math.round(10 * length) / 10).toFixed(1)).join(", ");
  say("readout", `${view.mode} · ${distance.toFixed(1)} m · fov ${view.fov.toFixed(0)}° · at ${place}`);
  say("curtain", game.canDraw() ? "" : NO_WEBGL);
  byId("reticle").hidden = view.mode !== "aim";
}

/** @param {unknown} error */
function stop(error) {
  say("curtain", `mooncam cannot run here: ${messageOf(error)}`);
  reportError(error);
}

async function start() {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
  const runtime = await createRuntime({ log, maxCallSeconds: LONGEST_CALL });
  const game = await createGame(canvas, runtime);
  const saved = new SavedWork(GALLERY, (problem) => say("unsaved", problem));
  const desk = await createDesk(runtime, game.camera, saved);
  await offerWork(desk, saved);
  offerLevels(game);
  byId("dismiss").onclick = () => notify();
  canvas.focus({ preventScroll: true });

  for (let last = performance.now(); ; ) {
    const now = await new Promise(requestAnimationFrame);
    showView(game, game.step(Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME)));
    desk.update(now);
    last = now;
  }
}

start().catch(stop);
