// The cameras in the race. Each `start` gives a function that plays one frame of a walk into a three.js camera.
import cameraControls from "camera-controls";
import { createRuntime } from "mooncam";
import { createControls } from "mooncam/three";
import * as THREE from "three";
import { acceleratedRaycast, MeshBVH } from "three-mesh-bvh";

export const DT = 1 / 60;
const DISTANCE = 3;
const PIVOT_HEIGHT = 1.7;
const { DEG2RAD } = THREE.MathUtils;

// Node loads its CommonJS build.
const CameraControls = cameraControls.default;
globalThis.DOMRect ??= class {};
CameraControls.install({ THREE });

const runtime = await createRuntime();

export const createCamera = () => new THREE.PerspectiveCamera(50.5, 16 / 9, 0.1, 1000);

/** The nearest hit is all that camera-controls uses, and three-mesh-bvh is quicker when told so. */
function raycastFirst(raycaster, hits) {
  raycaster.firstHitOnly = true;
  acceleratedRaycast.call(this, raycaster, hits);
}

function theirs({ smooth, bvh }) {
  return async (camera, level, first) => {
    const controls = new CameraControls(camera);
    level.traverse((mesh) => {
      if (mesh.isMesh) {
        mesh.geometry.boundsTree ??= new MeshBVH(mesh.geometry);
        mesh.raycast = bvh ? raycastFirst : THREE.Mesh.prototype.raycast;
        controls.colliderMeshes.push(mesh);
      }
    });
    controls.moveTo(first.x, first.y + PIVOT_HEIGHT, first.z, false);
    controls.rotateTo(first.yaw * DEG2RAD, (90 + first.pitch) * DEG2RAD, false);
    controls.dollyTo(DISTANCE, false);
    const play = (frame) => {
      controls.moveTo(frame.x, frame.y + PIVOT_HEIGHT, frame.z, smooth);
      controls.rotate(frame.turn * DEG2RAD, frame.tilt * DEG2RAD, smooth);
      // As its own drag does, so that the look has the shorter `draggingSmoothTime`.
      controls._isUserControllingRotate = true;
      controls.update(DT);
    };
    return { play, stop() {} };
  };
}

function ours(mode) {
  return async (camera, level, { yaw, pitch }) => {
    const target = new THREE.Object3D();
    const controls = await createControls({ camera, target, level, runtime, mode, yaw, pitch });
    const params = { right: 0, up: 0, back: DISTANCE, ...(mode === "follow" && { drop: 0 }) };
    for (const [name, value] of Object.entries(params)) {
      controls.camera.setParam(`${mode}.${name}`, value);
    }
    const play = (frame) => {
      target.position.set(frame.x, frame.y, frame.z);
      controls.frame.lookYaw = frame.turn;
      controls.frame.lookPitch = frame.tilt;
      controls.update(DT);
    };
    return { play, stop: () => controls.dispose() };
  };
}

/** One that has a `twin` is too slow to play whole walks. It plays their start, and must agree there with the twin. */
export const RUNNERS = [
  { name: "follow", start: ours("follow") },
  { name: "third_person", start: ours("third_person") },
  { name: "camera-controls, BVH", start: theirs({ smooth: true, bvh: true }) },
  { name: "camera-controls, BVH, no lag", start: theirs({ smooth: false, bvh: true }) },
  { name: "camera-controls", start: theirs({ smooth: true, bvh: false }), twin: "camera-controls, BVH" },
];
