import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test, { after } from "node:test";

const { TOOLS, CHECKOUT } = process.env;
const { launchChromium, serve } = await import(`${CHECKOUT}/spec/bindings/chromium.mjs`);
const esbuild = await import(`${TOOLS}/esbuild/lib/main.js`);
const vite = await import(`${TOOLS}/vite/dist/node/index.js`);

const html = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;
execFileSync("zip", ["-qr", `${process.cwd()}/recoil.zip`, "recoil"], { cwd: `${CHECKOUT}/samples/mods` });
fs.writeFileSync("index.html", html("./page.js"));

const site = await serve(process.cwd());
const browser = await launchChromium();
after(() => browser.close());

async function assertPlays(url) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => ["warning", "error"].includes(message.type()) && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  await page.goto(url);
  const played = await page.evaluate(() => globalThis.played);
  await page.close();
  assert.deepEqual(faults, []);
  assert.ok(played.eye[2] > 1.8 && played.eye[2] < 2, `${played.eye}`);
  assert.equal(played.name, "recoil");
  assert.match(played.error, /spin.lua:1: stopped at the time budget/);
}

test("with no bundler and no import map", async () => {
  const code = fs.readFileSync("page.js", "utf8").replace('"mooncam"', '"./node_modules/mooncam/src/index.js"');
  fs.writeFileSync("bare.js", code);
  fs.writeFileSync("bare.html", html("bare.js"));
  await assertPlays(`${site}/bare.html`);
});

test("bundled by esbuild", async () => {
  const options = { entryPoints: ["page.js"], bundle: true, minify: true, outfile: "bundle.js" };
  assert.deepEqual((await esbuild.build(options)).warnings, []);
  fs.writeFileSync("bundle.html", html("bundle.js"));
  await assertPlays(`${site}/bundle.html`);
});

test("built by Vite", async () => {
  await vite.build({ base: "./", logLevel: "error" });
  await assertPlays(`${site}/dist/index.html`);
});

test("served by Vite", async (t) => {
  const server = { host: "127.0.0.1", port: 0 };
  const options = { logLevel: "error", server, optimizeDeps: { entries: "index.html" } };
  const live = await (await vite.createServer(options)).listen();
  t.after(() => live.close());
  await assertPlays(live.resolvedUrls.local[0]);
});
