// Makes a level of a glTF scene: ground to stand on, shadows, and a place to start.
import * as THREE from "three";
import { Foliage } from "./foliage.js";
import { NOT_SOLID } from "./walker.js";

/** @typedef {{ place: THREE.Vector3, isCovered: boolean }} Floor */

const HEAD_ROOM = 1.9; // m
/** The names of meshes that are not drawn. */
const STAND_IN = /^(UCX|UBX|USP|UCP)_|[-_$](conv)?colonly[_\d]*$/i;
/** The tag of the ground that is laid under every model. */
const GROUND = "page_ground";

/** With those that it inherits. @param {THREE.Object3D | null} object @returns {string} */
function tagsOf(object) {
  return object ? `${object.userData.tags ?? ""},${tagsOf(object.parent)}` : "";
}

export class Level extends THREE.Group {
  /** @type {Foliage[]} */
  foliage = [];

  /** @param {THREE.Object3D} model */
  constructor(model) {
    super();
    this.bounds = new THREE.Box3().setFromObject(model);
    model.traverse((part) => {
      if (part instanceof THREE.Line) {
        part.material.visible = false; // a rail
      } else if (part instanceof THREE.Mesh) {
        part.castShadow = !part.material.transparent;
        part.receiveShadow = true;
        if (STAND_IN.test(part.name)) {
          part.material = new THREE.MeshBasicMaterial({ visible: false });
        } else if (/\bignore_camera\b/.test(tagsOf(part))) {
          this.foliage.push(new Foliage(part));
        }
      }
    });
    const radius = 300 + this.bounds.getSize(new THREE.Vector3()).length();
    const grass = new THREE.MeshLambertMaterial({ color: 0x66804a });
    const ground = new THREE.Mesh(new THREE.RingGeometry(0, radius, 16, 16).rotateX(-Math.PI / 2), grass);
    this.bounds.getCenter(ground.position).setY(this.bounds.min.y - 0.02);
    ground.receiveShadow = true;
    ground.userData.tags = GROUND;
    this.add(model, ground);
  }

  /** Scenery to see over the walls, in a spiral round the origin. */
  plantTrees() {
    const leaves = new THREE.MeshLambertMaterial({ color: 0x3f6b45, flatShading: true });
    const outline = [[0.5, 0], [1.5, 3], [1.1, 7], [0, 11]].map(([radius, y]) => new THREE.Vector2(radius, y));
    const trees = new THREE.InstancedMesh(new THREE.LatheGeometry(outline, 6), leaves, 60);
    for (let index = 0; index < trees.count; index++) {
      const place = new THREE.Vector3().setFromCylindricalCoords(24 + index / 2, 2.4 * index, this.bounds.min.y);
      const size = 1.05 + 0.35 * Math.sin(5 * index);
      trees.setMatrixAt(index, new THREE.Matrix4().makeScale(size, size, size).setPosition(place));
    }
    return this.add(trees);
  }

  /**
   * The node named spawn. With none, beside a small model, or on a large one's lowest floor, by choice under the sky.
   * @param {import("mooncam").Runtime} runtime which holds this level
   */
  findSpawn(runtime) {
    /** @type {THREE.Vector3[]} */
    const marked = [];
    this.traverse((node) => /^spawn$/i.test(node.name) && marked.push(node.getWorldPosition(new THREE.Vector3())));
    const { min, max } = this.bounds;
    const centre = this.bounds.getCenter(new THREE.Vector3());
    const reach = Math.min(max.x - min.x, max.z - min.z) / 2;
    /** @type {Floor[]} */
    const floors = [];
    for (let index = 0; index < 40 && reach > 2; index++) {
      const place = new THREE.Vector3().setFromCylindricalCoords((reach * index) / 45, 2.4 * index, 0).add(centre);
      floors.push(...this.#floorsAt(runtime, place));
    }
    const cost = (/** @type {Floor} */ floor) => Math.round(floor.place.y) + (floor.isCovered ? 1.5 : 0);
    const [best] = floors.sort((first, second) => cost(first) - cost(second));
    return marked[0] ?? best?.place ?? new THREE.Vector3(centre.x, min.y, max.z + 3);
  }

  /**
   * Each level surface with room to stand, from the top down.
   * @param {import("mooncam").Runtime} runtime
   * @param {THREE.Vector3} place
   */
  #floorsAt(runtime, { x, z }) {
    const floors = [];
    const { min, max } = this.bounds;
    const ignoredTags = [...NOT_SOLID, "pawn", GROUND];
    for (let top = max.y + 2 * HEAD_ROOM, layer = 0; top > min.y && layer < 16; layer++) {
      const hit = runtime.sweep({ centre: [x, top, z], move: [0, min.y - 1 - top, 0], ignoredTags });
      const y = hit?.point[1] ?? -Infinity;
      if (hit && hit.normal[1] > 0.7 && top - y > HEAD_ROOM) {
        floors.push({ place: new THREE.Vector3(x, y, z), isCovered: layer > 0 });
      }
      top = y - 0.05;
    }
    return floors;
  }

  /** Frees what it holds on the graphics card. */
  dispose() {
    this.traverse((part) => {
      if (part instanceof THREE.Mesh) {
        part.geometry.dispose();
        Object.values(part.material).forEach((value) => value instanceof THREE.Texture && value.dispose());
        part.material.dispose();
      }
    });
  }
}
