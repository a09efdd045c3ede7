// An ordinary three.js scene. Only the coins say anything to mooncam.
import * as THREE from "three";

export const scene = new THREE.Scene();
scene.background = new THREE.Color(0x9cc4e4);
const sun = new THREE.DirectionalLight(0xffffff, 1.8);
sun.position.set(2, 5, 3);
scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x606070, 1.5));

const paint = (color) => new THREE.MeshLambertMaterial({ color });
const cube = new THREE.BoxGeometry();

function addBox(color, size, position, parent = scene) {
  const box = new THREE.Mesh(cube, paint(color));
  box.scale.set(...size);
  box.position.set(...position);
  parent.add(box);
  return box;
}

addBox(0x7fa06a, [30, 1, 30], [0, -0.5, 0]);
for (const side of [-1, 1]) {
  addBox(0xb8a890, [1, 3, 30], [15 * side, 1.5, 0]);
  addBox(0xb8a890, [30, 3, 1], [0, 1.5, 15 * side]);
  addBox(0xc9bba5, [13, 3, 0.6], [8 * side, 1.5, -9]);
}
export const door = addBox(0x8a5a36, [3, 3, 0.3], [0, 1.5, -9]);

const pillars = new THREE.InstancedMesh(new THREE.CylinderGeometry(0.4, 0.4, 4), paint(0xe6e0d4), 10);
for (let i = 0; i < pillars.count; i++) {
  pillars.setMatrixAt(i, new THREE.Matrix4().makeTranslation(i % 2 ? 3 : -3, 2, 3 * (i >> 1) - 6));
}

export const coins = new THREE.Group();
coins.userData.mooncam = false; // they are no walls
const disc = new THREE.CylinderGeometry(0.3, 0.3, 0.06).rotateX(Math.PI / 2);
for (const [x, z] of [[0, -3], [-12, -12], [12, -12], [13, 13], [-8, 4]]) {
  coins.add(new THREE.Mesh(disc, paint(0xffc61a)).translateX(x).translateY(1).translateZ(z));
}

// Its origin is at its feet, and it faces +Z.
export const player = new THREE.Group();
player.add(new THREE.Mesh(new THREE.CapsuleGeometry(0.3, 1.2).translate(0, 0.9, 0), paint(0xd9533f)));
addBox(0x222233, [0.4, 0.12, 0.2], [0, 1.55, 0.22], player);
player.rotation.y = Math.PI;

scene.add(pillars, coins, player);
