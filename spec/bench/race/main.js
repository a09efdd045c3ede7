// Races mooncam/three against camera-controls. `spec/bench/run --three` starts it, in a folder of its own.
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Euler, MathUtils } from "three";
import { createCamera, RUNNERS } from "./runners.js";
import { departure, readLevel, readWalk, replay, score, writeTake } from "./walks.js";

const FIGURES = ["clipped", "tunnels", "pops_per_min", "worst_pop_m", "lurches_per_min", "jolts_per_min", "roughness",
  "stutter_pct", "hidden_pct", "lost_pct", "mean_distance"];
const SLOW_FRAMES = 40;
/** Frames that are timed together: few enough that some pass gets through them with no interrupt. */
const STRETCH = 20;
const MILLIMETRE = 0.001;

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

/** Plays the frames for their views, which also warms the camera up, and then again against the clock. */
async function play(runner, level, frames, passes) {
  const camera = createCamera();
  const { play, stop } = await runner.start(camera, level, frames[0]);
  const views = frames.map((frame) => {
    play(frame);
    const { x, y, z } = new Euler().setFromQuaternion(camera.quaternion, "YXZ");
    const [yaw, pitch, roll] = [y, x, z].map(MathUtils.radToDeg);
    return { eye: camera.position.toArray(), yaw, pitch, roll, fov: camera.fov, near: camera.near };
  });
  const last = frames.at(-1);
  const restart = { ...frames[0], turn: frames[0].yaw - last.yaw, tilt: frames[0].pitch - last.pitch };
  const best = new Array(Math.ceil(frames.length / STRETCH)).fill(Infinity);
  for (let pass = 0; pass < passes; pass++) {
    for (let stretch = 0; stretch < best.length; stretch++) {
      const start = performance.now();
      for (let i = stretch * STRETCH; i < (stretch + 1) * STRETCH && i < frames.length; i++) {
        play(i === 0 ? restart : frames[i]);
      }
      best[stretch] = Math.min(best[stretch], performance.now() - start);
    }
  }
  stop();
  return { views, microseconds: (1000 * mean(best) * best.length) / frames.length };
}

function requireSame(views, others, what) {
  const distance = departure(views, others);
  if (!(distance < MILLIMETRE)) {
    console.error(`${what} differ by ${distance} m`);
    process.exitCode = 1;
  }
}

async function race(paths, passes) {
  const rows = RUNNERS.map((runner) => ({ runner, times: {}, takes: [] }));
  const levels = new Map();
  for (const [index, path] of paths.entries()) {
    const walk = readWalk(path);
    const key = `${walk.header.level} ${walk.header.scale}`;
    levels.set(key, levels.get(key) ?? (await readLevel(walk.header)));
    const seen = {};
    for (const { runner, times, takes } of rows) {
      const frames = runner.twin ? walk.frames.slice(0, SLOW_FRAMES) : walk.frames;
      const { views, microseconds } = await play(runner, levels.get(key), frames, runner.twin ? 1 : passes);
      (times[basename(walk.header.level)] ??= []).push(microseconds);
      seen[runner.name] = views;
      if (runner.twin) {
        requireSame(views, seen[runner.twin], `${path}: ${runner.name} and ${runner.twin}`);
        continue;
      }
      takes.push(fileURLToPath(new URL(`${runner.name} ${index}.jsonl`, import.meta.url)));
      writeTake(takes.at(-1), walk, views);
      if (index === 0) {
        requireSame(views, replay(takes[0]), `${path}: ${runner.name} and what is scored of it`);
      }
    }
  }
  return rows.map(({ runner, times, takes }) => ({
    camera: runner.name,
    frame_us: Object.fromEntries(Object.entries(times).map(([level, list]) => [level, mean(list)])),
    score: runner.twin ? null : score(takes),
  }));
}

function print(rows) {
  const round = (number) => Number(number.toFixed(number < 10 ? 2 : 1));
  const scored = rows.filter((row) => row.score);
  console.log("Microseconds for a frame");
  console.table(Object.fromEntries(rows.map(({ camera, frame_us }) =>
    [camera, Object.fromEntries(Object.entries(frame_us).map(([level, time]) => [level, round(time)]))])));
  console.log("Score, over all the walks");
  console.table(Object.fromEntries(FIGURES.map((figure) =>
    [figure, Object.fromEntries(scored.map((row) => [row.camera, round(row.score[figure])]))])));
}

try {
  const options = { json: { type: "boolean" }, quick: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const shared = process.env.MOONCAM_LEVELS && `${process.env.MOONCAM_LEVELS}/../walks`;
  if (positionals.length === 0 && !shared) {
    throw new Error("Name some takes, or set MOONCAM_LEVELS to a folder with takes in ../walks.");
  }
  const paths = positionals.length > 0 ? positionals : readdirSync(shared).sort().map((name) => `${shared}/${name}`);
  const rows = await race(paths, values.quick ? 1 : 3);
  if (values.json) {
    rows.forEach((row) => console.log(JSON.stringify(row)));
  } else {
    print(rows);
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
