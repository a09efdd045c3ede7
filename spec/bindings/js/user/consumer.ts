import { createRuntime, MooncamError, type Collision, type ParamInfo, type Vector } from "mooncam";

const collision: Collision = {
  sweep(query, hit) {
    hit.fraction = query.radius;
    hit.normal[1] = 1;
    return !query.ignores(["pawn"]);
  },
  overlap: (_, contacts) => contacts.length,
};
const runtime = await createRuntime({ collision, log: (level, message) => console.log(level, message.length) });
const camera = runtime.createCamera({ mode: "spring_arm" });
const actor = runtime.createActor({ position: new Float32Array(3) });
const mod = await runtime.addMod({ name: "mine", files: {} });
camera.setFact("goal", { x: 1, y: 2, z: 3 });
export const eye: Vector = camera.update({ dt: 1 / 60, position: [0, 0, 0], actor }).eye;
export const error: string | null = mod.write("modes/mine.lua", "");
export const params: ParamInfo[] = camera.params("spring_arm");
export const isStale = (thrown: unknown) => thrown instanceof MooncamError && thrown.code === "stale_id";

// @ts-expect-error: a frame needs its dt
camera.update({});
// @ts-expect-error: misspelt
runtime.createBody({ halfsize: [1, 1, 1] });
// @ts-expect-error: no such shape
runtime.createBody({ shape: "cube" });
