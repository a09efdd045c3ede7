// Plays parity_spec.lua's calls with a mod's zip, and gives each frame's eye as a line. It runs in Node and in a page.
import { createRuntime } from "./node_modules/mooncam/src/index.js";

export async function play(calls, zip) {
  const words = calls.trim().split(/\s+/).reverse();
  const number = () => Number(words.pop());
  const numbers = (length) => Array.from({ length }, number);

  const runtime = await createRuntime();
  await runtime.addMod(zip);
  const camera = runtime.createCamera();
  const lines = [];
  while (words.length > 0) {
    const call = words.pop();
    if (call === "mesh") {
      runtime.createBody({ mesh: runtime.createMesh({ vertices: numbers(3 * number()) }) });
    } else if (call === "box") {
      runtime.createBody({ position: numbers(3), halfSize: numbers(3), rotation: numbers(4) });
    } else if (call === "frame") {
      runtime.update();
      const [dt, lookYaw, lookPitch] = numbers(3);
      const frame = { dt, lookYaw, lookPitch, position: numbers(3), velocity: numbers(3) };
      lines.push(JSON.stringify(camera.update(frame).eye));
    } else {
      const holds = number() !== 0;
      camera[call === "fact" ? "setFact" : "setAction"](words.pop(), holds);
    }
  }
  return lines.join("\n");
}
