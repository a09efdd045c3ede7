/**
 * mooncam: a game camera that you write in Lua and edit while you play.
 *
 * Lengths are in the runtime's axes and unit: by default metres, right-handed, +Y up. Times are seconds. Angles are
 * degrees: yaw 0 looks along -Z, positive yaw turns left and positive pitch looks up.
 *
 * A call that fails throws a MooncamError. What is marked "reused" is overwritten by the next such call.
 */

/** [x, y, z] */
export type Vector = [x: number, y: number, z: number];
/** [yaw, pitch, roll] */
export type Angles = [yaw: number, pitch: number, roll: number];
/** [x, y, z, w] */
export type Quaternion = [x: number, y: number, z: number, w: number];
/** A vector, angles or a quaternion that you give: an array or a typed array of that length. */
export type Numbers = ArrayLike<number>;

/** Plain data. An array is a Lua list. {x, y, z} is a place or displacement, which scripts see as a vec3. */
export type Value = null | boolean | number | string | readonly Value[] | Fields;
export interface Fields {
  readonly [key: string]: Value | undefined;
}

export class MooncamError extends Error {
  private constructor();
  readonly code: "argument" | "stale_id" | "not_found" | "memory" | "file" | "script" | "limit" | "platform";
}

/** Makes a runtime that holds the stock modes. Runtimes share nothing. */
export function createRuntime(options?: RuntimeOptions): Promise<Runtime>;

export type LogLevel = "print" | "info" | "warning" | "error";

export interface RuntimeOptions {
  /** Takes scripts' prints and errors. The default is the console; null is silence. */
  log?: ((level: LogLevel, message: string) => void) | null;
  /** Unit vectors at right angles, of either handedness. */
  axes?: { right?: Numbers; up?: Numbers; forward?: Numbers; unitsPerMetre?: number };
  /** Your own collision, which then answers every query in place of bodies. */
  collision?: Collision;
  maxMods?: number;
  /** Of one file. Default 1 MiB. */
  maxScriptBytes?: number;
  /** Bytes of Lua memory for one mod. Default 32 MiB. */
  maxModMemory?: number;
  /** Of a zip unpacked, or of a mod's scripts. Default 64 MiB. */
  maxModBytes?: number;
  maxModFiles?: number;
  /** Of Lua in one call. Default 1,000,000. */
  maxInstructions?: number;
  /** A backstop on the clock for one call. Default 0.04. */
  maxCallSeconds?: number;
}

export interface Runtime {
  /** Call once a frame, before the cameras. */
  update(): void;
  createCamera(options?: CameraOptions): Camera;
  createMesh(options: MeshOptions): Mesh;
  createBody(options: BodyOptions): Body;
  createActor(options?: ActorOptions): Actor;
  createMarker(options: MarkerOptions): Marker;
  /** Moves a ray, sphere or capsule and gives its first hit, or null. */
  sweep(options: SweepOptions): Hit | null;
  /** Adds an offset to every place that the runtime holds. No view cuts. */
  shiftOrigin(offset: Numbers): void;
  /**
   * Adds a mod after those added before: a .zip or a .lua file as a URL or a File, a zip's bytes, or texts by their
   * paths. In Node it may be a path or a file: URL, of a folder too. A fault inside the mod does not reject: see
   * `mod.error`. Of two mods with one name, only the later runs.
   */
  addMod(source: string | URL | Blob | ArrayBuffer | Uint8Array | ModFiles): Promise<Mod>;
  /** In load order, `base` first. */
  mods(): ModInfo[];
  scripts(): ScriptInfo[];
  /** The inputs that mods declare, for you to bind. */
  actions(): ActionInfo[];
  /** Sets "SCRIPT.PARAM" for all cameras, through reloads. Null withdraws it. */
  setParam(name: string, value: Value): void;
  /** A script's params as all cameras share them. */
  params(script: string): ParamInfo[];
  /** Frees the runtime and everything in it. */
  destroy(): void;
}

export interface ModFiles {
  name: string;
  /** Such as { "modes/mine.lua": text }. A "mod.lua" is optional. */
  files: Readonly<Record<string, string>>;
}

export interface Mod {
  readonly name: string;
  /** Why it is kept out, or its scripts' last error, with file and line. */
  readonly error: string | null;
  /**
   * Replaces a file, adds it, or with null removes it, and reloads with state kept. A script with an error does not
   * throw: its last good version plays on. Gives `error`.
   */
  write(path: string, text: string | null): string | null;
  setEnabled(enabled: boolean): void;
}

export interface CameraOptions {
  /** Runs when no rule asks for another. */
  mode?: string | null;
  /** Of its scripts' random streams. */
  seed?: number;
  yaw?: number;
  pitch?: number;
  /** For a snapshot that you restore along with your scene: origin shifts pass it by. */
  rollsBack?: boolean;
}

export interface Camera {
  /** Runs one frame. The view is reused. A script that fails does not throw: see `events`. */
  update(frame: Frame): View;
  /** Holds until it is set again. Null removes it. */
  setFact(name: string, value: Value): void;
  /** A press is seen once, even if released before the next update. */
  setAction(name: string, held: boolean): void;
  /** Queues an event for the next update. */
  sendEvent(type: string, fields?: Fields): void;
  /** The last update's: `reloaded`, `script_error`, `sequence_ended` and what scripts emitted. */
  events(): readonly CameraEvent[];
  /** Sets "SCRIPT.PARAM" for this camera, through reloads. Null withdraws it. */
  setParam(name: string, value: Value): void;
  params(script: string): ParamInfo[];
  setLook(yaw: number, pitch: number): void;
  /** Blends to the mode that runs when no rule asks for another. Null leaves it to the scripts. */
  setDefaultMode(mode: string | null): void;
  /** Asks for a mode over every rule, until the next call. Null withdraws. */
  requestMode(mode: string | null, options?: RequestOptions): void;
  /** How much of the view a mode has, 0 to 1. */
  modeShare(mode: string): number;
  /** A number that modes publish, such as "focus", blended with them. */
  channel(name: string, fallback?: number): number;
  /** Starts a sequence at the next update. Null stops the one that is playing. */
  playSequence(name: string | null, priority?: number): void;
  skipSequence(): void;
  /** What was playing in the last update. */
  sequence(): SequenceInfo | null;
  startShake(name: string, options?: ShakeOptions): Shake;
  /** 0 is no shake; the default is 1. */
  setShakeScale(scale: number): void;
  /** Passes through an actor's bodies, or stops doing so. */
  ignoreActor(actor: Actor, ignored?: boolean): void;
  /** What the last view aims at, for a weapon at `muzzle`. Needs the param `camera.aim_range` above 0. */
  findAim(muzzle: Numbers): Aim;
  /** A hit for each body tagged `ignore_camera` that hides the subject in the last view, for you to fade. */
  findOccluders(): readonly Hit[];
  /** The last view's, column-major. `into` is filled and returned if given. */
  viewMatrix(into?: Float32Array): Float32Array;
  projectionMatrix(farPlane: number, clipSpace?: "opengl" | "direct3d" | "vulkan", into?: Float32Array): Float32Array;
  /** Becomes the same as another camera of this runtime. One that is not updated is a snapshot. */
  copy(from: Camera): void;
  destroy(): void;
}

/** What a camera is told in each drawn frame. What is left out has its default, not its last value. */
export interface Frame {
  /** Game seconds since the last frame; 0 while paused. */
  dt: number;
  /** Seconds on the clock, if not the same. */
  realDt?: number;
  /** How far the player turned the look in this frame, to the left. */
  lookYaw?: number;
  lookPitch?: number;
  /** The stick, -1 to 1. */
  moveRight?: number;
  moveForward?: number;
  /** Width over height. Default 16:9. */
  aspect?: number;
  /** Of the subject's feet. */
  position?: Numbers;
  velocity?: Numbers;
  /** [yaw, pitch, roll] */
  rotation?: Numbers;
  /** Of its upright capsule. Defaults 0.3 m and 1.8 m. */
  radius?: number;
  height?: number;
  /** From the feet up to the capsule's bottom. */
  lift?: number;
  crouched?: boolean;
  /** It jumped here: the view cuts and keeps its pose relative to the subject. */
  teleported?: boolean;
  /** Start afresh: the view cuts, and blends and lag are settled. */
  cut?: boolean;
  /** Such as "walk" (the default), "fall" or "climb". */
  motion?: string | null;
  /** The subject, if it is an actor too: the camera passes through its bodies. */
  actor?: Actor | null;
  /** Start the arms inside this actor's capsule instead, such as a vehicle's. */
  safeActor?: Actor | null;
  /** Counts moved in this frame, which the settings `input` make into a turn. */
  mouseRight?: number;
  mouseUp?: number;
  /** The look stick, -1 to 1, with no dead zone taken out. */
  stickRight?: number;
  stickUp?: number;
  /** Notches; positive zooms in. */
  wheel?: number;
  /** The way that the subject stands. Left out, it stays as it was. */
  up?: Numbers;
  /** How far what the subject stands on turned it in this frame. */
  carriedYaw?: number;
}

export interface View {
  readonly eye: Vector;
  readonly rotation: Angles;
  /** `rotation` again. In the default axes it is a three.js camera's quaternion. */
  readonly orientation: Quaternion;
  readonly right: Vector;
  readonly up: Vector;
  readonly forward: Vector;
  /** Vertical. */
  readonly fov: number;
  readonly nearPlane: number;
  readonly aspect: number;
  /** The view's height as a length, or 0 for perspective. */
  readonly orthographic: number;
  /** This frame does not follow from the last. */
  readonly cut: boolean;
  readonly lookYaw: number;
  readonly lookPitch: number;
  /** The yaw that the stick's forward should take. */
  readonly moveYaw: number;
  readonly moveYawHeld: boolean;
  /** The part of lookYaw that scripts added. */
  readonly steeredYaw: number;
  /** From the camera's own space, which lookYaw, lookPitch and moveYaw are in, to the world. */
  readonly space: Quaternion;
  readonly mode: string;
  /** How far to fade the subject out for nearness: 0 solid, 1 gone. */
  readonly fade: number;
  /** The eye is in the subject: hide it. */
  readonly tooClose: boolean;
  /** How fast scripts ask the game to run. */
  readonly timeScale: number;
  readonly pivot: Vector;
  /** Collision queries made in this frame. */
  readonly sweeps: number;
  /** A script asks that the player cannot move, as in a cutscene. */
  readonly holdsMove: boolean;
  readonly holdsLook: boolean;
}

export interface CameraEvent extends Fields {
  readonly type: string;
}

export interface RequestOptions {
  /** The mode's self.args. */
  args?: Fields | null;
  /** Requests for one mode with different keys blend like two modes. */
  key?: string | null;
  /** 0 cuts. Left out, the scripts decide. */
  blendIn?: number;
  blendOut?: number;
  ease?: "linear" | "in" | "out" | "in_out" | "smoothstep";
  /** The outgoing view stands still during the blend. */
  freeze?: boolean;
}

export interface ShakeOptions {
  scale?: number;
  /** 0 runs until stopped. Left out, the pattern's own. */
  duration?: number;
  space?: "camera" | "world" | "rotation";
  /** [yaw, pitch, roll] */
  rotation?: Numbers;
  /** Weakens with the eye's distance from here: full within `inner`, none beyond `outer`. */
  position?: Numbers;
  inner?: number;
  outer?: number;
  falloff?: number;
}

export interface Shake {
  stop(atOnce?: boolean): void;
}

export interface Aim {
  point: Vector;
  /** Where to draw the reticle, -1 to 1. */
  screenX: number;
  screenY: number;
  target: Hit | null;
  /** What is in the weapon's way. */
  obstacle: Hit | null;
}

export interface MeshOptions {
  /** x, y, z, x, y, z... */
  vertices: Numbers;
  /** Three a triangle. Left out, the vertices are taken three at a time. */
  indices?: Numbers | null;
}

export interface Mesh {
  /** The mesh itself lasts until no body uses it. */
  destroy(): void;
}

export interface BodyOptions {
  /** Left out, the one whose fields are given, or else "box". Another shape's field is refused. */
  shape?: "box" | "capsule" | "mesh";
  position?: Numbers;
  /** [x, y, z, w] */
  rotation?: Numbers;
  /** Of a box. */
  halfSize?: Numbers;
  /** Of a capsule, caps included. */
  radius?: number;
  halfHeight?: number;
  mesh?: Mesh;
  /** Of a mesh. */
  scale?: Numbers;
  /** "pawn", "ignore_camera", "camera_only", "no_climb" or your own. */
  tags?: readonly string[];
  /** Whose body it is. */
  actor?: Actor | null;
}

export interface Body {
  /** `rotation` is [x, y, z, w]. Left out, it stays as it was. */
  move(position: Numbers, rotation?: Numbers): void;
  destroy(): void;
}

export interface ActorOptions {
  name?: string;
  tags?: readonly string[];
  /** Of the feet. */
  position?: Numbers;
  /** [yaw, pitch, roll] */
  rotation?: Numbers;
  radius?: number;
  height?: number;
}

export interface Actor {
  /** Left out, `velocity` is zero and `rotation`, [yaw, pitch, roll], stays as it was. */
  move(position: Numbers, velocity?: Numbers, rotation?: Numbers): void;
  setTags(tags: readonly string[]): void;
  /** Names a point, such as "head", by its offset from the feet. */
  setPoint(name: string, offset: Numbers): void;
  destroy(): void;
}

export interface MarkerOptions {
  /** Left out, the one whose fields are given, or else "pose". Another kind's field is refused. */
  kind?: "pose" | "path" | "volume";
  name?: string;
  tags?: readonly string[];
  position?: Numbers;
  /** [yaw, pitch, roll] */
  rotation?: Numbers;
  /** Of a volume. */
  halfSize?: Numbers;
  /** Of a path: two or more vectors. */
  points?: readonly Numbers[];
  closed?: boolean;
  /** Scripts' marker.data. */
  data?: Fields | null;
}

export interface Marker {
  destroy(): void;
}

export interface SweepOptions {
  centre: Numbers;
  move: Numbers;
  /** 0, the default, for a ray. */
  radius?: number;
  /** From a capsule's centre to that of one cap. */
  halfAxis?: Numbers;
  ignoredTags?: readonly string[];
  ignoredBody?: Body | null;
  ignoredActors?: readonly Actor[];
}

export interface Hit {
  /** Of the move, 0 to 1. */
  fraction: number;
  point: Vector;
  /** Unit, from the surface toward the shape. */
  normal: Vector;
  body: Body | null;
  actor: Actor | null;
  tags: readonly string[];
}

/** One surface that a shape overlaps. */
export interface Contact {
  point: Vector;
  normal: Vector;
  /** How far the shape must move along `normal` to be clear. */
  depth: number;
  actor: Actor | null;
  tags: readonly string[];
}

/** What your collision is asked about: all within `radius` of the segment centre ± halfAxis. */
export interface Query {
  readonly centre: Vector;
  readonly halfAxis: Vector;
  readonly radius: number;
  /** Zero in an overlap. */
  readonly move: Vector;
  /** Whether to pass through a thing with these tags and this actor. Give the `point` touched for `camera_only`. */
  ignores(tags: readonly string[], actor?: Actor | null, point?: Numbers): boolean;
}

/**
 * Both calls must see surfaces from both sides, be right to 1 mm, and not call the runtime. Their arguments are reused.
 * What they throw comes out of the call that asked, once that has finished.
 */
export interface Collision {
  /** The names of your own that you give in `tags`. */
  tags?: readonly string[];
  /** For the first hit, fill in `fraction`, `point` and `normal` and return true. */
  sweep(query: Query, hit: Omit<Hit, "body">): boolean;
  /** Fill in `point`, `normal` and `depth` of up to `contacts.length` and return how many. */
  overlap(query: Query, contacts: readonly Contact[]): number;
}

export interface ModInfo {
  name: string;
  version: string;
  enabled: boolean;
  loaded: boolean;
  error: string | null;
  /** Bytes in its Lua state. */
  memory: number;
}

export interface ScriptInfo {
  kind: "mode" | "rule" | "layer" | "shake" | "chooser" | "montage" | "settings" | "sequence";
  name: string;
  /** What `params` and `setParam` know it by. */
  key: string;
  mod: string;
  /** Its file, as messages name it. */
  path: string;
  help: string;
  extends: string | null;
  replacedBy: string | null;
  /** "PATH:LINE: cause": why its text is not what runs, or why its last call failed. */
  error: string | null;
  /** Some version of it runs. */
  usable: boolean;
}

export interface ActionInfo {
  name: string;
  mod: string;
  help: string;
  /** Suggestions, which may be empty. */
  key: string;
  button: string;
}

export interface ParamInfo {
  name: string;
  help: string;
  /** The script that gives its default. */
  owner: string;
  /** A vector is [x, y, z] in the scripts' own axes, and a curve is a list of [x, y]. */
  type: "number" | "boolean" | "choice" | "vector" | "curve";
  source: "script" | "tuning" | "host";
  value: Value;
  defaultValue: Value;
  /** Infinite when not declared. */
  min: number;
  max: number;
  choices: string[] | null;
  /** What a curve's x is. */
  over: string;
  /** Few people need it. */
  advanced: boolean;
}

export interface SequenceInfo {
  name: string;
  /** From 0. */
  shot: number;
  time: number;
  shotTime: number;
  skippable: boolean;
}
