import { createRuntime } from "mooncam";

async function play() {
  const runtime = await createRuntime({ log: null, maxInstructions: 2 ** 32 - 1 });
  runtime.createBody({ shape: "box", position: [0, 2, 2.5], halfSize: [5, 2, 0.5] });
  const { eye } = runtime.createCamera({ mode: "spring_arm" }).update({ dt: 1 / 60, position: [0, 0, 0] });
  const mod = await runtime.addMod("/recoil.zip");
  return { eye, name: mod.name, error: mod.write("modes/spin.lua", "while true do end") };
}
globalThis.played = play();
