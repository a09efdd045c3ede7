// The sky, the light and the renderer.
import * as THREE from "three";

const HAZE = "#e9c9a8";
const SUN = new THREE.Vector3(-14, 24, 17);
const SHADOW_REACH = 20; // m

function paintSky() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 256 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = pen.createLinearGradient(0, 0, 0, 128);
  for (const [at, colour] of Object.entries({ 0: "#1f3a7a", 0.6: "#4f7fc4", 0.85: "#a9bcd8", 1: HAZE })) {
    pen.fillStyle.addColorStop(Number(at), colour);
  }
  pen.fillRect(0, 0, 2, 256);
  const map = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
  const flat = { fog: false, toneMapped: false };
  const dome = new THREE.MeshBasicMaterial({ ...flat, map, side: THREE.BackSide });
  const moon = new THREE.Mesh(new THREE.SphereGeometry(22), new THREE.MeshBasicMaterial({ ...flat, color: 0xfff8e8 }));
  moon.position.set(85, 205, -780);
  return new THREE.Mesh(new THREE.SphereGeometry(900), dome).add(moon);
}

/** @param {HTMLCanvasElement} canvas */
function createRenderer(canvas) {
  const context = canvas.getContext("webgl2", { antialias: true });
  if (!context) {
    return null;
  }
  const renderer = new THREE.WebGLRenderer({ canvas, context });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;
  return renderer;
}

/** @param {HTMLCanvasElement} canvas */
export function createStage(canvas) {
  const renderer = createRenderer(canvas);
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 1000);
  const flatCamera = new THREE.OrthographicCamera();
  const sky = paintSky();
  const sun = new THREE.DirectionalLight(0xffe2b8, 2.8);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.04;
  sun.shadow.radius = 2;
  sun.shadow.camera = new THREE.OrthographicCamera(-SHADOW_REACH, SHADOW_REACH, SHADOW_REACH, -SHADOW_REACH, 1, 80);
  const scene = new THREE.Scene().add(sky, sun, sun.target, new THREE.HemisphereLight(0xb4ccff, 0xa08a6a, 1.5));
  scene.background = new THREE.Color(HAZE);
  scene.fog = new THREE.Fog(HAZE, 30, 260);

  new ResizeObserver(() => {
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    camera.aspect = width / height;
    renderer?.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
  }).observe(canvas);

  return {
    scene,
    camera,
    /** False with no WebGL, or while the browser has taken it away. */
    canDraw: () => renderer !== null && !renderer.getContext().isContextLost(),

    /** @param {import("mooncam").View} view @param {THREE.Vector3} subject @param {number} near m */
    draw(view, subject, near) {
      // The shadows move in whole steps, or their edges would crawl.
      sun.target.position.copy(subject).divideScalar(8).round().multiplyScalar(8);
      sun.position.addVectors(sun.target.position, SUN);
      sky.position.copy(camera.position);

      const [top, right] = [view.orthographic / 2, (view.orthographic / 2) * camera.aspect];
      const lens = top > 0 ? Object.assign(flatCamera, { top, bottom: -top, right, left: -right }) : camera;
      lens.position.copy(camera.position);
      lens.quaternion.copy(camera.quaternion);
      lens.near = near;
      lens.updateProjectionMatrix();
      renderer?.render(scene, lens);
    },
  };
}
