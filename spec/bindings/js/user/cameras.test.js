import assert from "node:assert/strict";
import test from "node:test";
import { createRuntime } from "mooncam";
import { assertNear, boom, FRAME, script, wallAt, withMode } from "./kit.js";

const WALL = { position: [0, 2, 2.5], halfSize: [5, 2, 0.5] };
const RAY = { centre: [0, 1, 0], move: [0, 0, 10] };

test("a view has the mode's pose, as angles, a quaternion and matrices", async () => {
  const { camera } = await withMode(script("mode", "cam:place(mooncam.vec3(1, 2, 3)) cam:turn(90, 0) cam:lens(90)"));
  const view = camera.update({ ...FRAME, aspect: 2 });
  assertNear([...view.eye, ...view.rotation, ...view.forward, view.fov], [1, 2, 3, 90, 0, 0, -1, 0, 0, 90]);
  assertNear(view.orientation, [0, Math.SQRT1_2, 0, Math.SQRT1_2]);
  assertNear(camera.viewMatrix().subarray(12), [3, -2, -1, 1]);
  assertNear([0, 5].map((i) => camera.projectionMatrix(100, "vulkan")[i]), [0.5, -1]);
  assert.equal(view.mode, "probe");
  assert.equal(camera.update(FRAME), view);
});

test("a sweep names the body, actor and tags that it hits, and passes what it ignores", async () => {
  const runtime = await createRuntime();
  const actor = runtime.createActor();
  const tags = Array.from({ length: 40 }, (_, i) => `tag ${i}`);
  const body = runtime.createBody({ ...WALL, actor, tags });
  const hit = runtime.sweep({ ...RAY, radius: 0.5 });
  assertNear([hit.fraction, ...hit.point, ...hit.normal], [0.15, 0, 1, 2, 0, 0, -1]);
  assert.ok(hit.body === body && hit.actor === actor);
  assert.deepEqual(hit.tags, tags);
  for (const filter of [{ ignoredTags: ["tag 39"] }, { ignoredBody: body }, { ignoredActors: [actor] }]) {
    assert.equal(runtime.sweep({ ...RAY, ...filter }), null);
  }
  body.move([0, 2, 7], [0, Math.SQRT1_2, 0, Math.SQRT1_2]);
  body.move(new Float64Array([0, 2, 8]));
  assertNear(runtime.sweep(RAY).fraction, 0.3);
  runtime.shiftOrigin([0, 0, 1]);
  assertNear(runtime.sweep(RAY).fraction, 0.4);
  body.destroy();
  assert.equal(runtime.sweep(RAY), null);
});

test("a body's or a marker's fields say what it is", async () => {
  const where = 'local rail = mooncam.marker "rail" cam:place(mooncam.vec3(rail.length, 0, 0))';
  const { runtime, camera } = await withMode(script("mode", where));
  runtime.createMarker({ name: "rail", points: [[0, 0, 0], [7, 0, 0]] });
  assertNear(camera.update(FRAME).eye, [7, 0, 0]);
  runtime.createBody({ position: [0, 1, 6], radius: 2, halfHeight: 3 });
  const hit = runtime.sweep(RAY);
  assertNear(JSON.parse(JSON.stringify(hit)).point, [0, 1, 4]);
});

test("a view outlasts the growth of memory for a large mesh", async () => {
  const { runtime, camera } = await withMode(boom(4));
  const view = camera.update(FRAME);
  const vertices = new Float32Array(900000).map((_, i) => 100 + ((i * 7919) % 1009) / 1009 + Math.floor(i / 9) / 100);
  vertices.set([-9, -9, 3, 9, -9, 3, 0, 9, 3]);
  runtime.createBody({ mesh: runtime.createMesh({ vertices }), scale: [1, 1, 2] });
  assertNear(runtime.sweep(RAY).fraction, 0.6);
  assertNear([...view.eye, camera.viewMatrix()[14], ...camera.update(FRAME).eye], [0, 1, 4, -4, 0, 1, 4]);
  runtime.createBody({ mesh: runtime.createMesh({ vertices: [-9, -9, 1, 0, 9, 1, 9, -9, 1], indices: [0, 2, 1] }) });
  assertNear(runtime.sweep(RAY).fraction, 0.1);
});

test("facts, actions and events reach scripts whole, in any alphabet", async () => {
  const echo = script("rule", 'mooncam.emit("seen", { fact = frame.facts["été 🌙"], held = frame.held.aim })',
    'on = { ["привет"] = function(self, director, event) mooncam.emit("heard", { what = event.what }) end },');
  const { camera } = await withMode(boom(4), {}, { "scripts/rules/echo.lua": echo });
  for (const fact of [0.1, false, "\uFEFF月 🌙", "x".repeat(50000), { x: 1, y: 2, z: 3 }, [1, [2]], { a: { 鍵: true } }]) {
    camera.setFact("été 🌙", fact);
    camera.update(FRAME);
    assert.deepEqual(camera.events()[0].fact, fact);
  }
  camera.setFact("été 🌙", null);
  camera.setAction("aim", true);
  camera.sendEvent("привет", { what: ["a", "b"] });
  camera.update(FRAME);
  assert.deepEqual(camera.events(), [{ type: "heard", what: ["a", "b"] }, { type: "seen", held: true }]);
});

test("scripts see actors and markers", async () => {
  const { runtime, camera } = await withMode(script("mode", `
    local guard = mooncam.actor("guard")
    cam:place(guard:point("head") + guard.velocity)
    cam:channel("size", mooncam.marker("rail").data.size)`));
  const guard = runtime.createActor({ name: "guard", rotation: [90, 0, 0] });
  guard.setPoint("head", [0, 2, -1]);
  guard.setTags(["pawn"]);
  guard.move([10, 0, 0], [0, 0, 5]);
  runtime.createMarker({ kind: "path", name: "rail", points: [[0, 0, 0], [1, 0, 0]], data: { size: 7 } });
  assertNear(camera.update(FRAME).eye, [9, 2, 5]);
  assertNear([camera.channel("size"), camera.channel("other", 3)], [7, 3]);
});

test("a param is described, set for all or for one camera, and withdrawn", async () => {
  const { runtime, camera } = await withMode(script("mode", "cam:place(mooncam.vec3(self.params.far, 0, 9))",
    'params = { far = { default = 4, min = 1, max = 20, help = "m" }, way = mooncam.vec3(1, 2, 3) },'));
  const [far, way] = camera.params("probe");
  assert.deepEqual([far.name, far.type, far.value, far.min, far.max, far.help], ["far", "number", 4, 1, 20, "m"]);
  assert.deepEqual(way.value, [1, 2, 3]);
  runtime.setParam("probe.far", 5);
  camera.setParam("probe.far", 6);
  assert.deepEqual([runtime.params("probe")[0].value, camera.update(FRAME).eye[0]], [5, 6]);
  camera.setParam("probe.far", null);
  assert.equal(camera.update(FRAME).eye[0], 5);
});

test("a request blends, and a copy goes on as its source does", async () => {
  const { runtime, camera } = await withMode(boom(4), {}, { "modes/даль.lua": boom("self.args.z") });
  camera.update(FRAME);
  camera.requestMode("даль", { args: { x: 0, y: 0, z: 8 }, blendIn: 1, blendOut: 0, ease: "linear" });
  const early = camera.update({ dt: 0.1 }).eye[2];
  const copy = runtime.createCamera();
  copy.copy(camera);
  assertNear(camera.update({ dt: 0.1 }).eye[2] - early, 0.4);
  assertNear(camera.update({ dt: 0.1 }).eye[2], 4 + 4 * camera.modeShare("даль"));
  copy.update({ dt: 0.1 });
  copy.update({ dt: 0.1 });
  assert.deepEqual(copy.update(FRAME), camera.update(FRAME));
  assert.equal(copy.update(FRAME).mode, "даль");
  camera.requestMode(null);
  assertNear(camera.update(FRAME).eye[2], 4);
});

test("a sequence plays until it is skipped, and a shake until it is stopped", async () => {
  const sequence = 'return require("mooncam").sequence { shots = { { time = 9, mode = "far", blend = 0 } } }';
  const { camera } = await withMode(boom(4), {}, { "modes/far.lua": boom(8), "scripts/sequences/intro.lua": sequence });
  const shake = camera.startShake("explosion", { duration: 0 });
  camera.update({ dt: 0.05 });
  assert.notDeepEqual(camera.update({ dt: 0.05 }).rotation, [0, 0, 0]);
  shake.stop(true);
  assertNear(camera.update(FRAME).rotation, [0, 0, 0]);
  camera.playSequence("intro");
  assertNear(camera.update(FRAME).eye[2], 8);
  assert.equal(camera.sequence().name, "intro");
  camera.skipSequence();
  camera.update(FRAME);
  assert.deepEqual([camera.events().map(({ type }) => type), camera.sequence()], [["sequence_ended"], null]);
});

test("the aim and the occluders name their bodies", async () => {
  const { runtime, camera } = await withMode(boom(4));
  const target = runtime.createBody({ position: [0, 1, -11], halfSize: [1, 1, 1] });
  const bush = runtime.createBody({ ...WALL, tags: ["ignore_camera"] });
  camera.setParam("camera.aim_range", 50);
  camera.update(FRAME);
  const aim = camera.findAim([0.2, 1, 0]);
  assertNear(aim.point, [0, 1, -10]);
  assert.ok(aim.target.body === target && aim.obstacle === null);
  assert.deepEqual(camera.findOccluders().map(({ body }) => body === bush), [true]);
});

test("a host's axes and unit hold both ways", async () => {
  const axes = { right: [0, 1, 0], up: [0, 0, 1], forward: [1, 0, 0], unitsPerMetre: 100 };
  const { camera } = await withMode(boom(4), { axes });
  assertNear(camera.update({ dt: 0, position: [0, 50, 0] }).eye, [-400, 50, 100]);
});

test("a host's own wall stops the arm where a body does, unless the camera ignores its tag", async () => {
  const eyeWith = async (collision) => {
    const runtime = await createRuntime({ collision });
    if (!collision) {
      runtime.createBody(WALL);
    }
    return runtime.createCamera({ mode: "spring_arm" }).update(FRAME).eye;
  };
  assertNear(await eyeWith(wallAt(2, ["stone"])), await eyeWith());
  assert.ok((await eyeWith())[2] < 2 && (await eyeWith(wallAt(2, ["ignore_camera"])))[2] > 2);
  const runtime = await createRuntime({ collision: wallAt(2, ["stone"]) });
  assert.deepEqual(runtime.sweep(RAY).tags, ["stone"]);
  assert.equal(runtime.sweep({ ...RAY, ignoredTags: ["stone"] }), null);
});
