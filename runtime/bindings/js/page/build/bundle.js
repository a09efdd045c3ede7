// usage: node bundle.js LICENCES OUT
// Builds the page into the folder OUT. LICENCES is the npm package's folder of notices.
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { readClasses } from "./classes.js";

const [licences, out] = process.argv.slice(2);
const page = fileURLToPath(new URL("..", import.meta.url));
const root = join(page, "../../../..");

/** Each file's name without its ending, and its text. @param {string} folder @param {string} ending */
function readFolder(folder, ending) {
  const names = readdirSync(folder).filter((name) => name.endsWith(ending));
  return names.sort().map((name) => [basename(name, ending), readFileSync(join(folder, name), "utf8")]);
}

const content = {
  // The level has no animated camera to play.
  stockModes: Object.fromEntries(readFolder(join(root, "modes"), ".lua").filter(([name]) => name !== "animated")),
  starter: readFileSync(join(page, "my_camera.lua"), "utf8"),
  classes: readClasses(readFolder(join(root, "scripts/types"), ".lua").map(([, text]) => text)),
  garden: readFileSync(join(root, "samples/levels/cloister.glb"), "base64"),
  ranger: readFileSync(join(root, "samples/characters/ranger.glb"), "base64"),
};

// One classic script with everything inside it, so that the page need fetch nothing and can forbid itself to.
const { metafile } = await build({
  absWorkingDir: page,
  entryPoints: { page: "main.js" },
  outdir: out,
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  logLevel: "warning",
  plugins: [
    {
      name: "content",
      setup(builder) {
        builder.onResolve({ filter: /^page:content$/ }, ({ path }) => ({ path, namespace: "page" }));
        const contents = JSON.stringify(content);
        builder.onLoad({ filter: /./, namespace: "page" }, () => ({ contents, loader: "json" }));
      },
    },
  ],
});
for (const name of ["index.html", "page.css"]) {
  copyFileSync(join(page, name), join(out, name));
}

const PACKAGE = /.*node_modules\/(@[^/]+\/)?[^/]+/;
const bundled = Object.keys(metafile.inputs).flatMap((path) => PACKAGE.exec(path)?.[0] ?? []);
const notices = [
  ...readFolder(licences, ".txt"),
  ...[...new Set(bundled)].sort().map((folder) => {
    return [folder.replace(/.*node_modules\//, ""), readFileSync(join(page, folder, "LICENSE"), "utf8")];
  }),
];
writeFileSync(join(out, "licences.txt"), notices.map(([name, text]) => `==== ${name} ====\n\n${text}\n`).join(""));
