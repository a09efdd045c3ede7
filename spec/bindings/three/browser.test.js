// The sample and the manual's examples, under real Vite and Chromium.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";

const ROOT = process.env.MOONCAM_ROOT;
const LOCAL = { host: "127.0.0.1", port: 0 };
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.05, `${actual} is not ${expected}`);

const { launchChromium } = await import(`${ROOT}/spec/bindings/chromium.mjs`);
const browser = await launchChromium(["--enable-unsafe-swiftshader"]);
after(() => browser.close());

async function open(context, server) {
  const page = await browser.newPage({ viewport: { width: 400, height: 300 }, hasTouch: true });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  context.after(async () => {
    await page.close();
    await server.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

/** The manual's examples as one game. It draws nothing, and the test steps it a tenth of a second at a time. */
function writeManual() {
  const manual = readFileSync(`${ROOT}/docs/three.md`, "utf8");
  const [first, facts, config, mods] = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);
  mkdirSync("manual/camera/modes", { recursive: true });
  writeFileSync("manual/vite.config.js", config);
  writeFileSync("manual/index.html", `<body style="margin: 0"><canvas width="400" height="250"></canvas><input>
    <script type="module" src="main.js"></script>`);
  writeFileSync("manual/main.js", `import * as THREE from "three";
    const [scene, player, camera] = [new THREE.Scene(), new THREE.Group(), new THREE.PerspectiveCamera()];
    const timer = { update: () => timer, getDelta: () => 0.1 };
    const renderer = {
      domElement: document.querySelector("canvas"), setAnimationLoop: (loop) => (renderer.loop = loop), render() {},
    };
    ${first}${mods}
    Object.assign(window, { controls, player, camera, createControls });
    window.tell = () => { ${facts} };
    window.step = (frames = 1) => {
      while (--frames >= 0) renderer.loop();
      return { ...window.controls.update(0), move: window.controls.move.toArray() };
    };`);
}

async function openManual(context) {
  writeManual();
  const server = await createServer({ root: "manual", server: LOCAL, logLevel: "error" });
  const page = await open(context, await server.listen());
  await page.waitForFunction("window.step");
  return page;
}

test("the mouse, keys, fingers and a gamepad steer the manual's camera", async (context) => {
  const page = await openManual(context);
  const step = (frames) => page.evaluate((count) => window.step(count), frames);
  const yaw = async () => (await step()).lookYaw;
  const arm = async () => (await step(20)).eye.reduce((sum, x, i) => sum + (i === 1 ? 0 : x * x), 0) ** 0.5;
  const drag = async () => {
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(200, 100);
    await page.mouse.up();
  };
  const devtools = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await devtools.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  };

  // A drag of 100 counts at 0.12 degrees each, where the lock is refused.
  await page.evaluate("void (Element.prototype.lock = Element.prototype.requestPointerLock)");
  await page.evaluate("void (Element.prototype.requestPointerLock = () => Promise.reject(new Error('refused')))");
  await step();
  await drag();
  near(await yaw(), -12);
  await page.mouse.move(300, 100);
  near(await yaw(), -12);

  const before = await arm();
  await page.mouse.wheel(0, -200);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  near(await arm(), before / 1.12 ** 2);
  await touch("Start", [100, 100], [300, 100]);
  await touch("Move", [120, 100], [120 + 200 / 1.12 ** 2, 100]);
  await touch("End");
  near(await arm(), before);
  await touch("Start", [200, 100]);
  await touch("Move", [160, 100]);
  await touch("End");
  near(await yaw(), 0);

  await page.keyboard.down("w");
  await step(6);
  await page.keyboard.up("w");
  near(await page.evaluate("player.position.z"), -2);
  await page.focus("input");
  await page.keyboard.down("d");
  near(Math.hypot(...(await step()).move), 0);
  await page.keyboard.up("d");

  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { mapping: "standard", axes: [1, 0, -1, 0] }];
    dispatchEvent(new Event("gamepadconnected"));
  });
  const { lookYaw, move } = await step();
  near(lookYaw, 20);
  near(move[0], Math.cos(Math.PI / 9));
  await page.evaluate("navigator.getGamepads = () => []; controls.enabled = false");
  await drag();
  near(await yaw(), 20);

  await page.evaluate("controls.enabled = true; void (Element.prototype.requestPointerLock = Element.prototype.lock)");
  await page.mouse.click(200, 100);
  await page.waitForFunction("document.pointerLockElement");
  const locked = await yaw();
  await page.evaluate("dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', movementX: 50 }))");
  near(await yaw(), locked - 6);

  await page.evaluate("tell()");
  assert.equal((await step(10)).mode, "aim");
  await page.evaluate("controls.dispose()");
  await page.waitForFunction("!document.pointerLockElement && !document.querySelector('canvas').style.touchAction");

  await page.evaluate(`createControls({ camera, target: player, element: document.querySelector("canvas"),
    touchStick: 0.4 }).then((made) => void (window.controls = made))`);
  await touch("Start", [50, 100]);
  await touch("Move", [50, 75]);
  near((await step(0)).move[2], -0.5);
});

test("saved, broken, new and deleted scripts reach the page with state kept and no reload", async (context) => {
  const path = "manual/camera/modes/counter.lua";
  const counter = (fov, more = "") => `return require("mooncam").mode { state = { time = 0 },
    update = function(self, cam, frame) self.state.time = self.state.time + frame.dt
      cam:channel("time", self.state.time) cam:channel("version", ${fov}) ${more} end }`;
  const page = await openManual(context);
  const version = (number) => page.waitForFunction(`step(0) && controls.camera.channel("version") === ${number}`);
  const exists = "controls.runtime.scripts().some(({ name }) => name === 'counter')";
  writeFileSync(path, counter(1));
  await page.waitForFunction(exists);
  await page.evaluate("controls.camera.requestMode('counter', { blendIn: 0 }); step(0); step(30)");
  writeFileSync(path, counter(2));
  await version(2);

  writeFileSync(path, counter(3, "do '<b>bold</b>' end"));
  assert.match(await page.textContent("#mooncam-error"), /modes\/counter\.lua:3: .*<b>bold<\/b>/);
  await version(2);
  writeFileSync(path, counter(4, "if frame.facts.late then error('too late') end"));
  await page.waitForSelector("#mooncam-error", { state: "detached" });
  await version(4);
  near(await page.evaluate("controls.camera.channel('time')"), 3);
  await page.evaluate("controls.camera.setFact('late', true); step()");
  assert.match(await page.textContent("#mooncam-error"), /counter\.lua:3: too late/);

  await page.reload();
  await page.waitForFunction(`window.step && ${exists}`);
  rmSync(path);
  await page.waitForFunction(`!${exists}`);
});

test("a folder that is not there is named", async () => {
  const { default: mooncam } = await import("mooncam/vite");
  await assert.rejects(build({ plugins: [mooncam("nowhere")], logLevel: "silent" }), /no mod folder .*nowhere/);
});

test("a build warns of a script that does not load, and of no other", async () => {
  const { default: mooncam } = await import("mooncam/vite");
  mkdirSync("warned/lenses/modes", { recursive: true });
  writeFileSync("warned/main.js", 'import addMods from "virtual:mooncam"; addMods();');
  const warnings = async (text) => {
    const seen = [];
    writeFileSync("warned/lenses/modes/wide.lua", text);
    const rollupOptions = { input: "warned/main.js", onwarn: ({ message }) => seen.push(message) };
    await build({ root: "warned", plugins: [mooncam("lenses")], logLevel: "warn", build: { rollupOptions } });
    return seen.join("\n");
  };
  assert.equal(await warnings('return require("mooncam").mode { extends = "orbit" }'), "");
  assert.match(await warnings("\nreturn {"), /lenses\/modes\/wide\.lua:2: /);
});

test("the sample's production build holds its mod, and a coin can be won", async (context) => {
  cpSync(`${ROOT}/samples/embed/three`, "sample", { recursive: true, filter: (path) => !/node_modules$/.test(path) });
  appendFileSync("sample/main.js", "window.controls = controls;");
  await build({ root: "sample", logLevel: "error", build: { minify: false } });
  rmSync("sample/camera/modes", { recursive: true });
  const page = await open(context, await preview({ root: "sample", preview: LOCAL, logLevel: "error" }));
  await page.getByText("Coins left: 5").waitFor();
  await page.keyboard.down("w");
  await page.getByText("Coins left: 4").waitFor();
  assert.equal(await page.evaluate("controls.camera.modeShare('explorer')"), 1);
  assert.deepEqual(await page.evaluate("controls.runtime.mods().map(({ error }) => error)"), [null, null]);
});
