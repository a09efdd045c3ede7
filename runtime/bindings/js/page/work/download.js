import { strToU8, zipSync } from "fflate";
import { MOD } from "./draft.js";

/** Saves a mod's files as a zip, and gives its name. @param {Map<string, string>} files */
export function download(files) {
  const zip = zipSync(Object.fromEntries([...files].map(([path, text]) => [path, strToU8(text)])));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(zip)], { type: "application/zip" }));
  link.download = `${MOD}.zip`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}
