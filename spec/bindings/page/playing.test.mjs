// The garden's spawn is at 0, 0, 4, facing -Z. Its walls are at ±11, and its terrace is 1 m up, beyond z = -8.
import assert from "node:assert/strict";
import { test } from "node:test";
import { address, frames, launch, reads, shows } from "./kit.mjs";

const visit = await launch(["--disable-3d-apis", "--disable-gpu"]);

/** A glTF of a 20 m square at this height, whose buffer is at `uri` if one is given. */
function floor(height, uri) {
  const corners = [[-10, -10], [-10, 10], [10, 10], [-10, -10], [10, 10], [10, -10]];
  const bytes = Buffer.from(new Float32Array(corners.flatMap(([x, z]) => [x + 50, height, z])).buffer);
  const bounds = { min: [40, height, -10], max: [60, height, 10] };
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", ...bounds }],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: uri ?? `data:;base64,${bytes.toString("base64")}` }],
  };
  return { gltf, bytes };
}

function file(name, content) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

test("plays by keyboard: aims, locks on, jumps, climbs steps to a placed camera and stops at a wall", async (t) => {
  const page = await visit(t);
  const { keyboard } = page;
  await keyboard.down("f");
  await shows(page, "#readout", /^aim /);
  await keyboard.up("f");
  await keyboard.down("Space");
  await reads(page, ({ y }) => y > 0.8);
  await keyboard.up("Space");
  await reads(page, ({ y }) => y === 0);
  await keyboard.down("w");
  await shows(page, "#readout", /^placed .* at 0.0, 1.0, -10.7$/);
  await keyboard.up("w");
  await page.reload();
  await shows(page, "#readout", /^my_camera/);
  await keyboard.press("q");
  await shows(page, "#readout", /^lock_on /);
  await keyboard.press("q");
  // The rail is the garden's, 5 m to the side, where a mode that found none would be 4 m behind.
  await page.selectOption("#gallery", "rail");
  await reads(page, ({ distance, fov }) => fov === 45 && distance > 5);
});

test("takes taps in two frames running as two presses", async (t) => {
  const page = await visit(t);
  await page.evaluate(async () => {
    for (let tap = 0; tap < 2; tap++) {
      ["keydown", "keyup"].forEach((type) => dispatchEvent(new KeyboardEvent(type, { code: "KeyQ" })));
      await new Promise(requestAnimationFrame);
    }
  });
  await frames(page, 10);
  await shows(page, "#readout", /^my_camera/);
  await page.keyboard.press("q");
  await shows(page, "#readout", /^lock_on /);
});

test("plays by gamepad", async (t) => {
  const page = await visit(t, {
    before: () => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      window.pad = { index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
      navigator.getGamepads = () => [window.pad];
    },
  });
  await page.evaluate(() => (window.pad.axes[0] = 1));
  await reads(page, ({ x, z }) => x > 1 && z === 4);
  await page.evaluate(() => (window.pad.buttons[6].pressed = true));
  await shows(page, "#readout", /^aim /);
});

test("plays by touch at a phone's width, where nothing overflows", async (t) => {
  const page = await visit(t, { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
  await page.getByRole("button", { name: "Lock" }).tap();
  await shows(page, "#readout", /^lock_on /);
  const screen = await page.context().newCDPSession(page);
  const { x, y } = await page.locator("#stick").boundingBox();
  for (const [type, up] of [["touchStart", 0], ["touchMove", 30], ["touchMove", 80]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 40, y: y + 40 - up }] });
  }
  await reads(page, ({ z }) => z < 3);
  const overflowing = await page.locator("html, header, main, #play").evaluateAll((parts) => {
    return parts.filter((part) => part.scrollWidth > 320).map((part) => part.localName);
  });
  assert.deepEqual(overflowing, []);
});

test("opens a glTF that is dropped or chosen, says when one is bad, and never fetches for it", async (t) => {
  const page = await visit(t);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "<b>.gltf"));
    return transfer;
  }, JSON.stringify(floor(7).gltf));
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await shows(page, "#notice", "You are in <b>.gltf");
  await shows(page, "#readout", "at 50.0, 7.0, 0.0");
  assert.doesNotMatch(await page.textContent("#editor"), /accessors/);

  const { gltf, bytes } = floor(-3, `${address}far%20away.bin`);
  const named = file("a.gltf", JSON.stringify(gltf));
  const compressed = { ...floor(0).gltf, extensionsUsed: ["KHR_draco_mesh_compression"] };
  for (const [bad, message] of [
    [file("a.png", "x"), "must be a .glb or .gltf"],
    [file("a.glb", "glTF\x02\0\0\0 cut short"), "a.glb cannot be opened: it is damaged"],
    [file("b.glb", ""), "b.glb cannot be opened: it is damaged"],
    [file("a.gltf", '{ "asset": { "version": "2.0" } }'), "it has no meshes"],
    [file("a.gltf", JSON.stringify(compressed)), "compressed with Draco"],
    [named, "it needs far away.bin"],
  ]) {
    await page.setInputFiles("#files", bad);
    await shows(page, "#notice", message);
  }
  await shows(page, "#readout", "at 50.0, 7.0, 0.0");

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  await chooser.setFiles([named, file("far away.bin", bytes)]);
  await shows(page, "#readout", "at 50.0, -3.0, 0.0");

  // The floor is 9 m above the model's lowest point, where a small copy of it lies off to one side.
  const raised = { ...floor(9).gltf, scenes: [{ nodes: [0, 1] }] };
  raised.nodes.push({ mesh: 0, translation: [40.5, 0, -9.9], scale: [0.001, 0.001, 0.001] });
  await page.setInputFiles("#files", file("raised.gltf", JSON.stringify(raised)));
  await shows(page, "#readout", "at 50.0, 9.0, 0.0");
  await page.click("#garden");
  await shows(page, "#readout", "at 0.0, 0.0, 4.0");
});
