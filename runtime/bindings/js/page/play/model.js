// Reads a glTF from files that the visitor chose. Whatever it names is looked for among those files, and nowhere else.
import { Box3, LoadingManager, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { messageOf } from "../dom.js";

/** The file's name at the end of a URL, which not every exporter escapes. @param {string} url */
function nameIn(url) {
  try {
    url = decodeURIComponent(url);
  } catch {
    // It has a bare percent sign.
  }
  return url.replace(/.*[/\\]/, "");
}

/** @param {unknown} error @param {string[]} missing */
function explain(error, missing) {
  const message = messageOf(error);
  if (missing.length > 0) {
    return `it needs ${missing.join(", ")}. Choose all of its files together, or export one .glb`;
  }
  return /draco|ktx2|meshopt/i.test(message)
    ? "it is compressed with Draco, meshopt or KTX2. Export it without compression"
    : `it is damaged, or is not glTF 2.0 (${message.slice(0, 120)})`;
}

/** Gives the scene, and the names of any textures that were not among the files. @param {File[]} files */
export async function readModel(files) {
  const main = files.find((file) => /\.(glb|gltf)$/i.test(file.name));
  if (!main) {
    throw new Error(`${files[0].name} cannot be opened: a level must be a .glb or .gltf file.`);
  }
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  /** @type {string[]} */
  const missing = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    const name = nameIn(url);
    const local = /^(data|blob):/.test(url) ? url : urls.get(name);
    if (!local) {
      missing.push(name);
    }
    return local ?? "blob:missing";
  });
  try {
    const { scene } = await new GLTFLoader(manager).parseAsync(await main.arrayBuffer(), "").catch((error) => {
      throw new Error(explain(error, missing));
    });
    const size = scene ? new Box3().setFromObject(scene).getSize(new Vector3()).length() : 0;
    if (!(size > 0 && size < 1e5)) {
      throw new Error(size === 0 ? "it has no meshes" : "its size is not a number of metres under 100,000");
    }
    return { name: main.name, scene, missing };
  } catch (cause) {
    throw new Error(`${main.name} cannot be opened: ${messageOf(cause)}.`, { cause });
  } finally {
    urls.forEach((url) => URL.revokeObjectURL(url));
  }
}
