// Prints the bytes that a steady frame takes from JavaScript's heap: garbage.js MODE bodies|host
import { getHeapSpaceStatistics } from "node:v8";
import { createRuntime } from "mooncam";
import { wallAt } from "./kit.js";

const FRAMES = 4000;
const used = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;

/** The least of some rounds, once the engine has compiled the code. A round with a collection in it is left out. */
function bytesPerFrame(step) {
  const rounds = Array.from({ length: 6 }, () => {
    const before = used();
    for (let i = 0; i < FRAMES; i++) {
      step(i);
    }
    return (used() - before) / FRAMES;
  });
  return Math.min(...rounds.filter((bytes) => bytes > 0));
}

async function play(mode, collision) {
  const runtime = await createRuntime({ collision, log: null });
  const body = collision ? null : runtime.createBody({ position: [0, 2, 2.5], halfSize: [5, 2, 0.5] });
  const actor = runtime.createActor();
  const camera = runtime.createCamera({ mode: mode });
  const frame = { dt: 1 / 60, position: [0.5, 0, 0], velocity: [0.5, 0, 0], lookYaw: 0.5, motion: "walk", actor };
  const place = [0.5, 2, 2.5];
  const goal = { x: 0.5, y: 0.5, z: 0.5 };
  const matrix = new Float32Array(16);
  const sum = new Float64Array(1);
  return (i) => {
    place[0] = goal.x = frame.position[0] = Math.sin(i / 100);
    runtime.update();
    body?.move(place);
    actor.move(frame.position, frame.velocity);
    camera.setFact("speed", i / 7);
    camera.setFact("état", "calme");
    camera.setFact("goal", goal);
    camera.setAction("wave", i % 2 === 0);
    const view = camera.update(frame);
    sum[0] += view.eye[2] + view.fov + view.mode.length + camera.events().length + camera.viewMatrix(matrix)[0];
  };
}

const [mode, collision] = process.argv.slice(2);
const kept = [];
console.log(JSON.stringify({
  frame: bytesPerFrame(await play(mode, collision === "host" ? wallAt(2) : undefined)),
  control: bytesPerFrame((i) => (kept[0] = { i })),
}));
