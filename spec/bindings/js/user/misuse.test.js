import assert from "node:assert/strict";
import test from "node:test";
import { createRuntime, MooncamError } from "mooncam";
import { assertNear, boom, FRAME, wallAt, withMode } from "./kit.js";

const ONES = [1, 1, 1];

const refusal = (code, pattern) => (error) => {
  assert.ok(error instanceof MooncamError, error.stack);
  assert.match(error.message, pattern);
  return error.code === code;
};

test("each mistake is named, and changes nothing", async () => {
  const { runtime, camera, mod } = await withMode(boom(4));
  const stranger = (await createRuntime()).createActor();
  const [gone, goneCamera] = [runtime.createActor(), runtime.createCamera()];
  const body = runtime.createBody({ position: [9, 9, 9], halfSize: [1, 1, 1] });
  goneCamera.update(FRAME);
  [gone, goneCamera].forEach((thing) => thing.destroy());
  runtime.createActor();
  const loop = {};
  loop.loop = loop;
  for (const [code, pattern, mistake] of [
    ["argument", /no field 'halfsize' \(did you mean 'halfSize'/, () => runtime.createBody({ halfsize: [1, 1, 1] })],
    ["argument", /did you mean 'position'/, () => camera.update({ dt: 0, positon: [0, 0, 0] })],
    ["argument", /did you mean 'blendIn'/, () => camera.requestMode("probe", { blend_in: 1 })],
    ["argument", /`dt` must be a number, not undefined/, () => camera.update({})],
    ["argument", /`dt` must be a number, not "1"/, () => camera.update({ dt: "1" })],
    ["argument", /dt/, () => camera.update({ dt: NaN })],
    ["argument", /`frame` must be an object/, () => camera.update(0.1)],
    ["argument", /`cut` must be true or false, not 1/, () => camera.update({ dt: 0, cut: 1 })],
    ["argument", /`position` must be an array of 3 numbers/, () => body.move({ x: 0, y: 0, z: 0 })],
    ["argument", /not \[0, null, 0\]/, () => body.move([0, null, 0])],
    ["argument", /`rotation` must be an array of 4/, () => body.move([0, 0, 0], [0, 0, 0])],
    ["argument", /one of "box", "capsule", "mesh"/, () => runtime.createBody({ shape: "cube" })],
    ["argument", /`scale` is for a mesh, and this is a box/, () => runtime.createBody({ shape: "box", scale: ONES })],
    ["argument", /`radius` is for a capsule/, () => runtime.createBody({ halfSize: ONES, radius: 1 })],
    ["argument", /`halfSize` is for a volume/, () => runtime.createMarker({ kind: "pose", halfSize: ONES })],
    ["argument", /`tags` must be an array/, () => runtime.createActor({ tags: "pawn" })],
    ["argument", /`seed` must be a whole number/, () => runtime.createCamera({ seed: -1 })],
    ["argument", /`indices`/, () => runtime.createMesh({ vertices: [0, 0, 0], indices: [0, 0, -1] })],
    ["argument", /uses vertex 1/, () => runtime.createMesh({ vertices: [0, 0, 0], indices: [0, 0, 1] })],
    ["argument", /`move`/, () => runtime.sweep({ centre: [0, 0, 0] })],
    ["argument", /`speed` must be .* not undefined/, () => camera.setFact("speed")],
    ["argument", /not an object \(Map\)/, () => camera.setFact("a", new Map([[1, 2]]))],
    ["argument", /no NUL/, () => camera.setFact("a\0b", 1)],
    ["argument", /surrogate/, () => camera.setFact("a", "\ud800")],
    ["argument", /`held` must be true or false/, () => camera.setAction("aim")],
    ["argument", /`pitch` must be a number/, () => camera.setLook(1)],
    ["argument", /`actor` must be an actor/, () => camera.update({ dt: 0, actor: body })],
    ["argument", /another runtime/, () => camera.ignoreActor(stranger)],
    ["argument", /`path`/, () => mod.write("../probe.lua", "")],
    ["limit", /holds itself/, () => camera.sendEvent("a", loop)],
    ["stale_id", /actor was destroyed/, () => camera.update({ dt: 0, actor: gone })],
    ["stale_id", /actor was destroyed/, () => gone.destroy()],
    ["stale_id", /camera was destroyed/, () => goneCamera.viewMatrix()],
    ["not_found", /did you mean 'orbit'/, () => runtime.createCamera({ mode: "orbitt" })],
    ["not_found", /no script 'nothing'/, () => camera.params("nothing")],
    ["not_found", /fov/, () => camera.setParam("spring_arm.fovv", 1)],
  ]) {
    assert.throws(mistake, refusal(code, pattern), `${mistake}`);
    assertNear(camera.update(FRAME).eye, [0, 1, 4]);
  }
  runtime.destroy();
  assert.throws(() => camera.update(FRAME), refusal("stale_id", /runtime was destroyed/));
});

test("a runtime's options are checked", async () => {
  await assert.rejects(createRuntime({ colision: {} }), refusal("argument", /did you mean 'collision'/));
  await assert.rejects(createRuntime({ collision: { sweep() {} } }), refusal("argument", /collision.overlap/));
  await assert.rejects(createRuntime({ log: null, axes: { up: [1, 0, 0] } }), refusal("argument", /axes/));
});

test("what goes wrong in a callback comes out of the call, and the runtime goes on", async () => {
  const wall = wallAt(2);
  const own = new Error("the host's own");
  let sweep = wall.sweep;
  const { runtime, camera, mod } = await withMode(boom(4, "cam:retract()"), {
    collision: { ...wall, sweep: (query, hit) => sweep(query, hit) },
    log(level) {
      if (level === "print") {
        throw own;
      }
    },
  });
  const stopped = [...camera.update(FRAME).eye];
  assert.ok(stopped[2] < 2);
  for (const [bad, expected] of [
    [() => assert.fail(own), own],
    [() => runtime.update(), refusal("argument", /inside its own/)],
    [() => runtime.destroy(), refusal("argument", /inside its own/)],
    [() => {}, refusal("argument", /must be true or false/)],
    [(query, hit) => Boolean((hit.fraction = 0.5)), refusal("argument", /`point` must be filled in/)],
    [wallAt(2, ["moss"]).sweep, refusal("not_found", /'moss' must be listed/)],
  ]) {
    sweep = bad;
    assert.throws(() => camera.update(FRAME), expected);
    sweep = wall.sweep;
    assertNear(camera.update({ ...FRAME, cut: true }).eye, stopped);
  }
  assert.throws(() => mod.write("modes/other.lua", `print "loading" ${boom(3)}`), own);
  assert.equal(mod.error, null);
});
