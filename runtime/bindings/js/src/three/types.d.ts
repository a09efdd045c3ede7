/** mooncam for three.js: it drives your camera from a target, a level and the player's input. */
import type { Object3D, OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import type { Camera, CameraOptions, Frame, Runtime, View } from "../types.js";

export function createControls(options: ControlsOptions): Promise<Controls>;

export interface ControlsOptions extends CameraOptions {
  /**
   * Its place, turn, `near` and lens are set. Its aspect stays yours. It may have a parent. An orthographic one takes
   * its height from the mode, and a perspective one stays so in every mode.
   */
  camera: PerspectiveCamera | OrthographicCamera;
  /** The subject. Its origin is the feet and it faces +Z, as a glTF character does. It is never a wall. */
  target: Object3D;
  /** Its visible meshes are walls. It may be the whole scene. `userData.mooncam = false` leaves a branch out. */
  level?: Object3D | null;
  /**
   * Usually the canvas. Without one, no input is read. The mouse, a finger and the right stick look; the wheel and a
   * pinch zoom.
   */
  element?: HTMLElement | null;
  /** Whether a click captures the mouse. Default true. Until then, or where that is refused, a drag looks. */
  pointerLock?: boolean;
  /** The share of the element, from the left, in which a finger is the move stick. Default 0. */
  touchStick?: number;
  /** The index of the gamepad to read, or null for none. Left out, the first that is connected. */
  gamepad?: number | null;
  /** One of your own, in the default axes, which `dispose` leaves alive. */
  runtime?: Runtime;
}

export interface Controls {
  readonly runtime: Runtime;
  /** For facts, events, params and sequences. */
  readonly camera: Camera;
  /** Setting another cuts to it. */
  target: Object3D;
  /** Setting another replaces the walls and markers. */
  level: Object3D | null;
  /** False ignores the player's input. */
  enabled: boolean;
  /**
   * What else the camera is told. `teleported`, `cut`, `lookYaw`, `lookPitch` and `carriedYaw` last for one update, and
   * the rest until you change them. `moveRight` and `moveForward` add to the keys and sticks.
   */
  readonly frame: Omit<
    Frame,
    "dt" | "position" | "velocity" | "rotation" | "aspect" | "mouseRight" | "mouseUp" | "stickRight" | "stickUp" | "wheel"
  >;
  /** Where WASD, the arrows and the move stick pointed in the last update: in the world, and no longer than 1. */
  readonly move: Vector3;
  /** Call once a frame, after the game has moved and before it draws. `dt` is in seconds. The view is reused. */
  update(dt: number): View;
  /** Reads an object and its children afresh at the next update, as after a change of `userData`. */
  refresh(object: Object3D): void;
  dispose(): void;
}
