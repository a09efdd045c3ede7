/** What build/bundle.js gathers from the rest of the project. */
declare module "page:content" {
  /** The texts of the stock modes, by name. */
  export const stockModes: Record<string, string>;
  export const starter: string;
  export const classes: import("./build/classes.js").Classes;
  /** GLB files, in base64. */
  export const garden: string, ranger: string;
}
