import type { Plugin } from "vite";

/**
 * Offers mod folders, named from Vite's root and in load order, as the module "virtual:mooncam". The dev server reloads
 * their .lua files on save and shows their errors. A build holds their text, and warns of those that do not load.
 */
export default function mooncam(...folders: string[]): Plugin;
