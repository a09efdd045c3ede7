// For a game's tsconfig.json: "types": ["mooncam/vite/client"].
declare module "virtual:mooncam" {
  /** Adds the plug-in's mods to a runtime. */
  export default function addMods(runtime: import("mooncam").Runtime): Promise<import("mooncam").Mod[]>;
}
