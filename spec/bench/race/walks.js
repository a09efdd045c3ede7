// Takes as frames for the runners, and the runners' views as takes for `mooncam score`.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { DoubleSide, MeshBasicMaterial } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { DT } from "./runners.js";

const RECORDED = ["--mod", fileURLToPath(new URL("recorded", import.meta.url)), "--mode", "recorded"];

globalThis.ProgressEvent ??= class {};

const parseLines = (text) => text.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
const mooncam = (...words) => execFileSync(process.env.MOONCAM, words, { encoding: "utf8", maxBuffer: 1 << 30 });

export function readWalk(path) {
  const [header, ...lines] = parseLines(readFileSync(path, "utf8"));
  if (!/\.(obj|gltf)$/i.test(header.level) || header.z_up || !lines.some((line) => line.at)) {
    throw new Error(`${path}: the race needs a take of \`at\` keys, in an OBJ or glTF level with +Y up`);
  }
  const trace = parseLines(mooncam("run", path, "--mode", "third_person", "--trace", "-"));
  const frames = trace.map(({ subject: [x, y, z], look: [yaw, pitch] }, i) => {
    const [lastYaw, lastPitch] = trace[Math.max(i - 1, 0)].look;
    return { x, y, z, yaw, pitch, turn: ((yaw - lastYaw + 540) % 360) - 180, tilt: pitch - lastPitch };
  });
  return { header: { ...header, level: resolve(dirname(path), header.level) }, lines, frames };
}

/** Node has no images, and fetches no files. */
async function readGltf(path) {
  const gltf = JSON.parse(readFileSync(path, "utf8"));
  gltf.materials = gltf.materials?.map(() => ({}));
  for (const buffer of gltf.buffers.filter(({ uri }) => !uri.startsWith("data:"))) {
    buffer.uri = `data:;base64,${readFileSync(resolve(dirname(path), decodeURIComponent(buffer.uri)), "base64")}`;
  }
  return (await new GLTFLoader().parseAsync(JSON.stringify(gltf), "")).scene;
}

export async function readLevel({ level: path, scale = 1 }) {
  const level = /\.obj$/i.test(path) ? new OBJLoader().parse(readFileSync(path, "utf8")) : await readGltf(path);
  // Rays then meet both sides of a triangle, as mooncam and the score do.
  const material = new MeshBasicMaterial({ side: DoubleSide });
  level.traverse((object) => object.isMesh && (object.material = material));
  level.scale.setScalar(scale);
  level.updateMatrixWorld(true);
  return level;
}

/** The greatest distance between the eyes of two lists of views, as far as the first goes. */
export const departure = (views, others) =>
  views.reduce((most, { eye }, i) => Math.max(most, Math.hypot(...eye.map((x, axis) => x - others[i].eye[axis]))), 0);

/** Writes the walk with each view as facts, half a frame before it is due. */
export function writeTake(path, { header, lines }, views) {
  const all = [...lines, ...views.map((facts, i) => ({ t: Math.max(0, (i - 0.5) * DT), facts }))];
  writeFileSync(path, [header, ...all.sort((a, b) => a.t - b.t)].map((line) => JSON.stringify(line)).join("\n"));
}

export const replay = (path) => parseLines(mooncam("run", path, ...RECORDED, "--trace", "-"));
export const score = (paths) => JSON.parse(mooncam("score", ...paths, ...RECORDED, "--json"));
