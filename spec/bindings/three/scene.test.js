// What the runtime holds is found by sweeping it, and is held to geometry or to three.js's own raycaster.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapSpaceStatistics } from "node:v8";
import { createRuntime } from "mooncam";
import { createControls } from "mooncam/three";
import * as THREE from "three";

const DT = 1 / 60;
const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const cube = new THREE.BoxGeometry();
const shift = (x, y, z) => new THREE.Matrix4().makeTranslation(x, y, z);

function near(actual, expected, tolerance = 0.001) {
  const [found, wanted] = [[actual].flat(), [expected].flat()];
  assert.ok(wanted.every((x, i) => Math.abs(found[i] - x) <= tolerance), `${actual} is not ${expected}`);
}

function box(x, y, z, geometry = cube) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(x, y, z);
  return mesh;
}

async function start(objects, options = {}) {
  const [scene, target, camera] = [new THREE.Scene(), new THREE.Group(), new THREE.PerspectiveCamera()];
  scene.add(target, ...objects);
  const runtime = await createRuntime();
  const meshes = { made: 0, live: 0 };
  const createMesh = runtime.createMesh.bind(runtime);
  runtime.createMesh = (def) => {
    const mesh = createMesh(def);
    const destroy = mesh.destroy.bind(mesh);
    meshes.made++;
    meshes.live++;
    return Object.assign(mesh, { destroy: () => (meshes.live--, destroy()) });
  };
  const controls = await createControls({ camera, target, level: scene, runtime, mode: "spring_arm", ...options });
  /** After one more frame, the z of the first surface on the line from (x, y, 0) along +Z. */
  const surface = (x = 0, y = 0) => {
    controls.update(DT);
    const hit = runtime.sweep({ centre: [x, y, 0], move: [0, 0, 100] });
    return hit ? Math.round(hit.point[2] * 1000) / 1000 : null;
  };
  return { scene, target, camera, runtime, controls, meshes, surface };
}

test("a wall that moves shortens the arm in that same frame", async () => {
  const wall = box(0, 2, 2.5, new THREE.BoxGeometry(10, 4, 1));
  const { controls, camera } = await start([new THREE.Group().add(wall)]);
  controls.update(DT);
  const before = camera.position.z;
  near(before, 1.9, 0.05);
  wall.parent.position.z = -0.5;
  controls.update(DT);
  near(camera.position.toArray(), [0, 1.7, before - 0.5]);
});

test("every layout of vertices gives the same wall", async () => {
  const { position } = cube.attributes;
  const padded = new Float32Array(5 * position.count).map((_, i) => position.array[i - 2 * Math.floor(i / 5) - 2]);
  const layouts = [
    new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, 5), 3, 2),
    new THREE.Int16BufferAttribute(position.array.map((x) => x * 32767), 3, true),
  ].map((attribute) => cube.clone().setAttribute("position", attribute));
  const { surface } = await start([...layouts, cube.toNonIndexed()].map((geometry, i) => box(2 * i, 0, 3, geometry)));
  assert.deepEqual([0, 2, 4].map((x) => surface(x)), [2.5, 2.5, 2.5]);
});

test("a draw range, new vertices and new geometry take effect", async () => {
  const mesh = box(0, 0, 3, cube.clone());
  const { surface, meshes } = await start([mesh]);
  mesh.geometry.setDrawRange(24, 6); // the face toward +Z
  assert.equal(surface(), 3.5);
  mesh.geometry.translate(0, 0, 1);
  assert.equal(surface(), 4.5);
  mesh.geometry = new THREE.BufferGeometry();
  assert.equal(surface(), null);
  assert.equal(meshes.live, 0);
});

test("walls under random scales, mirrors and shears are where three.js finds them", async () => {
  THREE.MathUtils.seededRandom(7);
  const random = () => 2 * THREE.MathUtils.seededRandom() - 1;
  const mesh = box(0, 0, 0, new THREE.TetrahedronGeometry());
  const parent = new THREE.Group().add(mesh);
  const { controls, runtime, meshes } = await start([parent]);
  for (let i = 0; i < 200; i++) {
    for (const object of i % 2 ? [mesh, parent] : [parent]) {
      object.position.set(random(), random(), random());
      object.rotation.set(3 * random(), 3 * random(), 3 * random());
      if (i % 4 > 0) {
        object.scale.fromArray([0, 0, 0].map(() => Math.sign(random()) * (1.2 + random())));
      }
    }
    if (i % 5 === 0) {
      mesh.rotation.set(0, 0, 0);
    }
    controls.update(DT);
    const move = new THREE.Vector3(random(), random(), random()).setLength(20);
    const from = mesh.getWorldPosition(new THREE.Vector3()).sub(move);
    const [expected] = new THREE.Raycaster(from, move.clone().normalize()).intersectObject(mesh);
    near(runtime.sweep({ centre: from.toArray(), move: move.toArray() }).point, expected.point.toArray());
  }
  assert.equal(meshes.live, 1);
});

test("copies share one mesh at any scale, and a flattened one is still a wall", async () => {
  const boxes = [box(0, 0, 3), box(4, 0, 3), box(8, 0, 3)];
  boxes[1].scale.set(-1, 2, 3);
  boxes[2].rotation.x = Math.PI / 2;
  boxes[2].scale.y = 2;
  const { surface, meshes } = await start(boxes);
  assert.deepEqual([surface(0), surface(4), surface(8), meshes.made], [2.5, 1.5, 2, 1]);
  boxes[0].scale.z = 0;
  assert.equal(surface(), 3);
});

test("instances move, hide at scale zero, and come and go with the count", async () => {
  const row = new THREE.InstancedMesh(cube, material, 3);
  [0, 1, 2].forEach((i) => row.setMatrixAt(i, shift(0, 0, 50 + 10 * i)));
  const { surface, meshes } = await start([row]);
  assert.equal(surface(), 49.5);
  row.setMatrixAt(0, new THREE.Matrix4().makeScale(0, 0, 0));
  row.setMatrixAt(2, shift(0, 0, 4));
  row.instanceMatrix.needsUpdate = true;
  assert.equal(surface(), 3.5);
  row.count = 2;
  assert.equal(surface(), 59.5);
  row.count = 3;
  row.position.z = 1;
  assert.deepEqual([surface(), meshes.made], [4.5, 1]);
});

test("a batch's instances move, hide, change geometry and are deleted", async () => {
  const batch = new THREE.BatchedMesh(4, 100, 100, material);
  const [small, large] = [cube, new THREE.BoxGeometry(2, 2, 2)].map((geometry) => batch.addGeometry(geometry));
  const [first, second] = [small, large].map((id) => batch.addInstance(id));
  batch.setMatrixAt(first, shift(0, 0, 3)).setMatrixAt(second, shift(0, 0, 6));
  const { surface } = await start([batch]);
  assert.equal(surface(), 2.5);
  batch.setVisibleAt(first, false);
  assert.equal(surface(), 5);
  batch.setGeometryIdAt(second, small);
  assert.equal(surface(), 5.5);
  batch.deleteInstance(second);
  assert.equal(surface(), null);
  batch.setMatrixAt(batch.addInstance(large), shift(0, 0, 9));
  assert.equal(surface(), 8);
});

test("objects are added, hidden, given another parent and removed", async () => {
  const [room, other, wall] = [new THREE.Group(), new THREE.Group().translateZ(2), box(0, 0, 0)];
  const { surface, meshes, scene } = await start([room]);
  room.add(wall);
  wall.position.z = 3;
  assert.equal(surface(), 2.5);
  room.visible = false;
  assert.equal(surface(), null);
  scene.add(other.add(wall));
  assert.deepEqual([surface(), meshes.made], [4.5, 1]);
  other.removeFromParent();
  assert.deepEqual([surface(), meshes.live], [null, 0]);
});

test("the target, the camera's children, skins and what opts out are no walls", async () => {
  const [skin, grass, next] = [new THREE.SkinnedMesh(cube, material).translateZ(2), box(0, 0, 3), box(0, 0, 9)];
  grass.userData.mooncam = false;
  const { surface, target, camera, scene, controls } = await start([skin, grass, next]);
  target.add(box(0, 0, 4));
  scene.add(camera.add(box(0, -1.7, 2)));
  surface();
  assert.equal(surface(), 8.5);
  controls.target = next;
  assert.equal(surface(), 3.5);
  grass.userData.mooncam = true;
  controls.refresh(grass);
  assert.equal(surface(), 2.5);
});

test("a bad mesh is named once, and the rest play on", async (context) => {
  const warn = context.mock.method(console, "warn", () => {});
  const lost = Object.assign(box(NaN, 0, 2), { name: "lost" });
  const { surface } = await start([lost, box(0, 0, 3)]);
  assert.deepEqual([surface(), surface(), warn.mock.callCount()], [2.5, 2.5, 1]);
  assert.match(warn.mock.calls[0].arguments[0], /Mesh "lost"/);
  lost.position.x = 0;
  assert.equal(surface(), 1.5);
});

test("userData gives tags, a placed camera, its trigger and a rail", async () => {
  const hedge = new THREE.Group().add(box(0, 0, 3));
  hedge.userData.tags = "ignore_camera, leaves";
  const corner = Object.assign(new THREE.PerspectiveCamera(33), { name: "corner" });
  corner.position.set(25, 4, 5);
  const trigger = box(20, 0, 0);
  trigger.scale.setScalar(6);
  trigger.userData = { tags: ["camera_trigger"], camera: "corner", time: 0, owner: trigger };
  const ends = [[40, 2, 5], [45, 2, 5], [40, 2, 5], [35, 2, 5]].map((point) => new THREE.Vector3(...point));
  const rail = new THREE.LineSegments(new THREE.BufferGeometry().setFromPoints(ends));
  rail.userData.tags = "rail";
  const { controls, runtime, target, camera, surface } = await start([hedge, corner, trigger, rail]);
  assert.deepEqual(runtime.sweep({ centre: [0, 0, 0], move: [0, 0, 9] }).tags.toSorted(), ["ignore_camera", "leaves"]);
  target.position.x = 22;
  assert.equal(surface(20), null);
  near([...camera.position, camera.fov], [25, 4, 5, 33]);
  controls.camera.requestMode("rail", { blendIn: 0 });
  target.position.x = 38;
  controls.frame.cut = true;
  controls.camera.setParam("rail.lead", 0);
  near(controls.update(DT).eye, [38, 2, 5], 0.05);
});

test("volumes, rails and camera_only meshes are not drawn while they are in the level", async () => {
  const tagged = (object, tags) => Object.assign(object, { userData: { tags } });
  const line = () => new THREE.Line(new THREE.BoxGeometry());
  const [lamp, face, screen] = [box(0, 9, 0), box(30, 0, 0), tagged(box(0, 0, 3), "camera_only")];
  const trigger = tagged(box(20, 0, 0), "volume").add(lamp);
  const [rail, rope] = [tagged(line(), "rail"), tagged(line(), "rope")];
  trigger.layers.set(3);
  const room = tagged(new THREE.Group(), "confine").add(face);
  const { controls, runtime } = await start([trigger, room, screen, rail, rope]);
  const masks = () => [trigger, face, screen, rail, lamp, rope].map(({ layers }) => layers.mask);
  assert.deepEqual(masks(), [0, 0, 0, 0, 1, 1]);
  assert.deepEqual(runtime.sweep({ centre: [0, 0, 0], move: [0, 0, 9] }).tags, ["camera_only"]);
  screen.userData.tags = "";
  controls.refresh(controls.level);
  controls.update(DT);
  assert.deepEqual(masks(), [0, 0, 1, 0, 1, 1]);
  controls.level = null;
  assert.deepEqual(masks(), [8, 1, 1, 1, 1, 1]);
});

test("a camera under a moved, turned and scaled parent shows the view", async () => {
  const { controls, camera, target } = await start([], { yaw: 30, pitch: -20 });
  target.add(camera).position.set(1, 2, 3);
  target.rotation.set(0.2, 1, 0);
  target.scale.setScalar(2);
  camera.aspect = 2;
  const view = controls.update(DT);
  near(camera.getWorldPosition(new THREE.Vector3()).toArray(), view.eye);
  near(camera.getWorldDirection(new THREE.Vector3()).toArray(), view.forward);
  near(camera.projectionMatrix.elements, [...controls.camera.projectionMatrix(camera.far)]);
  assert.equal(view.aspect, 2);
});

test("an orthographic camera takes the mode's height and keeps its aspect", async () => {
  const camera = new THREE.OrthographicCamera(-3, 3, 1, -1);
  const { controls, runtime } = await start([], { camera });
  const text = 'return require("mooncam").mode { update = function(_, cam) cam:lens(50, { orthographic = 8 }) end }';
  await runtime.addMod({ name: "flat", files: { "modes/flat.lua": text } });
  controls.camera.requestMode("flat", { blendIn: 0 });
  controls.update(DT);
  near([camera.left, camera.right, camera.top, camera.bottom], [-12, 12, 4, -4]);
});

test("scripts see the target's speed and facing, and the move follows the look", async () => {
  const { controls, runtime, target } = await start([], { yaw: 90 });
  const text = `return require("mooncam").mode { update = function(_, cam, frame)
    cam:channel("speed", frame.subject.velocity.x) cam:channel("yaw", frame.subject.yaw) end }`;
  await runtime.addMod({ name: "spy", files: { "modes/spy.lua": text } });
  controls.camera.requestMode("spy", { blendIn: 0 });
  controls.update(DT);
  target.position.x = 0.1;
  target.lookAt(5, 0, 0);
  controls.frame.moveForward = 3;
  controls.update(DT);
  near([controls.camera.channel("speed"), controls.camera.channel("yaw"), ...controls.move], [6, -90, -1, 0, 0]);
  target.position.x = 50;
  controls.frame.teleported = true;
  assert.deepEqual([controls.update(DT).cut, controls.camera.channel("speed")], [true, 0]);
  assert.equal(controls.update(DT).cut, false);
});

test("a frame reads few objects of a large level, yet sees a door when the subject comes to it", async () => {
  const boxes = Array.from({ length: 10000 }, (_, i) => box(5 * (i % 100), 0, 3 + 5 * Math.floor(i / 100)));
  const { controls, target, surface } = await start(boxes);
  controls.update(DT);
  let reads = 0;
  for (const mesh of boxes) {
    mesh.updateMatrix = () => (reads++, THREE.Mesh.prototype.updateMatrix.call(mesh));
  }
  controls.update(DT);
  assert.ok(reads > 0 && reads < 60, `${reads} were read`);
  target.position.x = 400;
  controls.frame.teleported = true;
  boxes[80].position.z = 2;
  assert.equal(surface(400), 1.5);
  boxes[9999].position.set(2.5, 0, 7);
  for (let i = 0; i < 10000 / 32; i++) {
    controls.update(DT);
  }
  assert.equal(surface(2.5), 6.5);
});

test("a steady frame makes no garbage", async (context) => {
  const [door, row] = [box(0, 1, 2), new THREE.InstancedMesh(cube, material, 2).translateX(4)];
  const { controls, target } = await start([door, row, box(3, 0, 0)], { mode: "third_person" });
  const play = (frames) => {
    for (let i = 0; i < frames; i++) {
      target.position.x = Math.sin(i / 50);
      door.position.x = Math.cos(i / 50);
      controls.frame.lookYaw = 0.5;
      controls.update(DT);
    }
  };
  const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  // The compiler needs a while to take the boxes off numbers. One box in each frame would be 12 bytes or more.
  let bytes = Infinity;
  for (let tries = 0; tries < 100 && !(bytes >= 0 && bytes < 8); tries++) {
    play(2000);
    const before = young();
    play(1000);
    bytes = (young() - before) / 1000;
  }
  context.diagnostic(`${bytes} bytes a frame`);
  assert.ok(bytes >= 0 && bytes < 8, `${bytes} bytes a frame`);
});

test("another level replaces the walls, and dispose leaves a shared runtime empty", async () => {
  const { controls, runtime, meshes, surface } = await start([box(0, 0, 3)]);
  controls.level = box(0, 0, 5);
  assert.equal(surface(), 4.5);
  controls.dispose();
  controls.dispose();
  assert.deepEqual([runtime.sweep({ centre: [0, 0, 0], move: [0, 0, 9] }), meshes.live], [null, 0]);
  assert.throws(() => controls.update(DT), /destroyed/);
});

test("wrong arguments are named", async () => {
  await assert.rejects(createControls({}), /camera must be a three.js Camera/);
  await assert.rejects(start([], { target: [0, 0, 0] }), /target must be/);
  await assert.rejects(start([], { scene: new THREE.Scene() }), /no option 'scene'; there are camera, target, level/);
  await assert.rejects(start([], { level: { scene: {} } }), /level must be/);
  const { controls } = await start([]);
  assert.throws(() => controls.update(), /seconds since the last frame/);
});
