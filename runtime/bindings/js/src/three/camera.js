// Shows a view through a three.js camera.
import { MathUtils, Matrix4 } from "three";

/** @import { OrthographicCamera, PerspectiveCamera } from "three" */
/** @import { Frame, View } from "../types.js" */

const [pose, inverse] = [new Matrix4(), new Matrix4()];

/** @param {PerspectiveCamera | OrthographicCamera} camera @param {Required<Frame>} frame */
export function readAspect(camera, frame) {
  const aspect = "aspect" in camera ? camera.aspect : (camera.right - camera.left) / (camera.top - camera.bottom);
  // A canvas that is hidden has no size.
  if (aspect > 0 && aspect < Infinity) {
    frame.aspect = aspect;
  }
}

/** @param {PerspectiveCamera | OrthographicCamera} camera @param {View} view */
export function showView(camera, view) {
  const elements = pose.elements;
  for (let i = 0; i < 3; i++) {
    elements[i] = view.right[i];
    elements[4 + i] = view.up[i];
    elements[8 + i] = -view.forward[i];
    elements[12 + i] = view.eye[i];
  }
  if (camera.parent) {
    camera.parent.updateWorldMatrix(true, false);
    camera.matrix.multiplyMatrices(inverse.copy(camera.parent.matrixWorld).invert(), pose);
    camera.matrix.decompose(camera.position, camera.quaternion, camera.scale);
  } else {
    camera.position.setFromMatrixPosition(pose);
    camera.quaternion.fromArray(view.orientation);
  }
  if (!camera.matrixAutoUpdate) {
    camera.updateMatrix();
  }
  // For a game that picks or projects before it draws.
  camera.updateMatrixWorld(true);
  if ("fov" in camera) {
    showPerspective(camera, view);
  } else {
    showOrthographic(camera, view);
  }
}

/** @param {PerspectiveCamera} camera @param {View} view */
function showPerspective(camera, view) {
  if (camera.fov !== view.fov || camera.near !== view.nearPlane) {
    camera.fov = view.fov;
    camera.near = view.nearPlane;
    camera.updateProjectionMatrix();
  }
}

/**
 * Under a mode with a perspective lens, it shows as much as that would at the pivot.
 * @param {OrthographicCamera} camera
 * @param {View} view
 */
function showOrthographic(camera, view) {
  const { eye, pivot } = view;
  const distance = Math.sqrt((eye[0] - pivot[0]) ** 2 + (eye[1] - pivot[1]) ** 2 + (eye[2] - pivot[2]) ** 2);
  const top = view.orthographic / 2 || Math.max(distance, 1) * Math.tan((view.fov / 2) * MathUtils.DEG2RAD);
  if (camera.top !== top || camera.near !== view.nearPlane) {
    camera.top = top;
    camera.bottom = -top;
    camera.right = top * view.aspect;
    camera.left = -camera.right;
    camera.near = view.nearPlane;
    camera.updateProjectionMatrix();
  }
}
