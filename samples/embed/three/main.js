// Five coins to find. Save a file in camera/ while you play.
import { createControls } from "mooncam/three";
import * as THREE from "three";
import addMods from "virtual:mooncam";
import { coins, door, player, scene } from "./scene.js";

const SPEED = 4.5; // m/s
const RADIUS = 0.35; // m

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera();
const controls = await createControls({
  camera, target: player, level: scene, element: renderer.domElement, touchStick: 0.4, pitch: -15,
});
await addMods(controls.runtime);
controls.camera.setDefaultMode("explorer");

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

/** The camera's walls stop the player too, who slides along them. */
function walk(step) {
  for (let tries = 0; tries < 3 && step.lengthSq() > 0; tries++) {
    const { x, z } = player.position;
    const hit = controls.runtime.sweep({ centre: [x, 0.9, z], radius: RADIUS, move: step.toArray() });
    player.position.addScaledVector(step, hit?.fraction ?? 1);
    if (!hit) {
      return;
    }
    const normal = new THREE.Vector3(hit.normal[0], 0, hit.normal[2]).normalize();
    player.position.addScaledVector(normal, 0.005);
    step.multiplyScalar(1 - hit.fraction).projectOnPlane(normal);
  }
}

function collect(dt) {
  for (const coin of [...coins.children]) {
    coin.rotation.y += 3 * dt;
    if (coin.position.distanceTo(player.position) < 1.3) {
      coin.removeFromParent();
      controls.camera.sendEvent("coin");
    }
  }
  const left = coins.children.length;
  document.getElementById("score").textContent = left > 0 ? `Coins left: ${left}` : "You have them all!";
}

let last;
resize();
addEventListener("resize", resize);
renderer.setAnimationLoop((now) => {
  const dt = Math.min((now - (last ?? now)) / 1000, 0.1);
  last = now;
  if (controls.move.lengthSq() > 0) {
    player.rotation.y = Math.atan2(controls.move.x, controls.move.z);
    walk(controls.move.clone().multiplyScalar(SPEED * dt));
  }
  const isAtDoor = door.position.distanceTo(player.position) < 6;
  door.position.y = THREE.MathUtils.damp(door.position.y, isAtDoor ? 4 : 1.5, 4, dt);
  collect(dt);
  player.visible = !controls.update(dt).tooClose;
  renderer.render(scene, camera);
});
