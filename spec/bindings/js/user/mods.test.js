import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:http";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { createRuntime } from "mooncam";
import { assertNear, boom, FRAME, script, withMode } from "./kit.js";

const counter = (x) => script("mode", `self.state.n = self.state.n + 1 cam:place(mooncam.vec3(${x}, self.state.n, 9))`,
  "state = { n = 0 },");

test("a write reloads with state kept, and a bad one leaves the last good version playing", async () => {
  const { runtime, mod, camera } = await withMode(counter(1));
  camera.update(FRAME);
  assert.equal(mod.write("modes/probe.lua", counter(2)), null);
  assertNear(camera.update({ dt: 5, cut: true }).eye, [2, 2, 9]);
  assert.equal(camera.events()[0].type, "reloaded");
  for (const [i, bad] of [counter("2 +"), counter("nil + 1")].entries()) {
    assert.match(mod.write("modes/probe.lua", bad), /^test\/modes\/probe.lua:4: /);
    assertNear(camera.update({ ...FRAME, cut: true }).eye, [2, 3 + i, 9]);
    assert.equal(runtime.scripts().find(({ name }) => name === "probe").error, mod.error);
  }
  assert.equal(mod.write("modes/probe.lua", counter(2)), null);
  assert.match(mod.write("mod.lua", "return {"), /mod.lua:1/);
  assert.equal(mod.write("mod.lua", null), null);
  mod.write("modes/new.lua", boom(3));
  assertNear(runtime.createCamera({ mode: "new" }).update(FRAME).eye, [0, 1, 3]);
  mod.setEnabled(false);
  assert.throws(() => runtime.createCamera({ mode: "new" }), { code: "not_found" });
});

fs.mkdirSync("päck/modes", { recursive: true });
fs.writeFileSync("päck/mod.lua", 'return { name = "far", version = "2.0.0", api = 1, actions = { wave = {} } }');
fs.writeFileSync("päck/modes/даль.lua", boom(7));
const zip = (name, ...flags) => (execFileSync("zip", ["-qr", ...flags, name, "päck"]), name);

test("a mod comes from a folder, a file, a URL or bytes, whichever tool zipped it", async (t) => {
  execFileSync(process.env.MOONCAM, ["pack", "päck", "--output", "packed.zip"]);
  const server = createServer(({ url }, response) => url === "/latest"
    ? response.writeHead(302, { location: encodeURI("/päck/modes/даль.lua") }).end()
    : fs.readFile(`.${decodeURI(url)}`, (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes)));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const site = `http://127.0.0.1:${server.address().port}`;
  for (const source of [
    "päck", pathToFileURL("päck"), "päck/modes/даль.lua", `${site}/päck/modes/даль.lua`, `${site}/packed.zip`,
    zip("plain.zip"), zip("stored.zip", "-0"), zip("wide.zip", "-fz"), execFileSync("zip", ["-qr", "-", "päck"]),
    `${site}/latest`, new File([boom(7)], "даль.lua"), new Blob([fs.readFileSync("packed.zip")]),
  ]) {
    const runtime = await createRuntime();
    const mod = await runtime.addMod(source);
    assert.equal(mod.name, /(\.lua|latest)$/.test(source.name ?? source) ? "даль" : "far");
    assertNear(runtime.createCamera({ mode: "даль" }).update(FRAME).eye, [0, 1, 7]);
  }
  const runtime = await createRuntime();
  await assert.rejects(runtime.addMod(`${site}/none.zip`), { code: "file", message: /none.zip: .* 404/ });
  await Promise.all([runtime.addMod(`${site}/packed.zip`), runtime.addMod({ name: "later", files: {} })]);
  assert.deepEqual(runtime.mods().map(({ name }) => name), ["base", "far", "later"]);
  assert.ok(runtime.actions().some(({ name, mod }) => name === "wave" && mod === "far"));
});

test("zips that come with no name do not put each other out", async () => {
  const runtime = await createRuntime();
  for (const back of [2, 3]) {
    fs.mkdirSync(`bare${back}/modes`, { recursive: true });
    fs.writeFileSync(`bare${back}/modes/back${back}.lua`, boom(back));
    await runtime.addMod(execFileSync("zip", ["-qr", "-", "modes"], { cwd: `bare${back}` }));
  }
  for (const back of [2, 3]) {
    assertNear(runtime.createCamera({ mode: `back${back}` }).update(FRAME).eye, [0, 1, back]);
  }
});

test("a zip that is damaged, locked or too large is refused", async () => {
  const runtime = await createRuntime({ log: null, maxModBytes: 1000 });
  const good = fs.readFileSync(zip("good.zip"));
  await assert.rejects(runtime.addMod(good.subarray(0, 200)), { code: "file", message: /cut short/ });
  await assert.rejects(runtime.addMod(zip("locked.zip", "-Pword")), /needs a password/);
  await assert.rejects((await createRuntime({ maxModBytes: 100 })).addMod(good), /limit of 100 bytes/);
  await assert.rejects(runtime.addMod("nowhere"), { code: "file", message: /nowhere/ });
  for (let at = 0; at < good.length; at += 7) {
    const bad = Uint8Array.from(good, (byte, i) => (i === at ? byte ^ 0xff : byte));
    await runtime.addMod(bad).catch((error) => assert.equal(error.code, "file", `${at}: ${error.stack}`));
  }
});

for (const [name, body, cause, options] of [
  ["an endless loop", "while true do pcall(function() while true do end end) end", /1000000 instructions/],
  ["a slow loop", "while true do end", /time budget of 40 ms/, { maxInstructions: 2 ** 32 - 1, maxCallSeconds: 0.04 }],
  ["a loop of slow steps", 'local a, b = ("x"):rep(250000), ("x"):rep(250000) while a <= b do end', /time budget/,
    { maxCallSeconds: 0.04 }],
  ["deep recursion", "local function f() return f() + 1 end f()", /stack|instructions/],
  ["recursion through C", 'local function f() string.gsub("a", "a", f) end f()', /stack/],
  ["recursion through pcall", "local function f() error(select(2, pcall(f)), 0) end f()", /stack/],
  ["a memory bomb", 'local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1e5) .. i end', /memory/,
    { maxInstructions: 2 ** 32 - 1 }],
]) {
  test(`${name} is stopped, again and again, and the camera goes on`, async () => {
    const logged = [];
    const log = (level, message) => logged.push(`${level} ${message}`);
    const { mod, camera } = await withMode(boom(4), { log, maxCallSeconds: 60, ...options });
    for (let i = 0; i < 2; i++) {
      camera.setFact("go", false);
      mod.write("modes/probe.lua", boom(4, `if frame.facts.go then ${body} end -- ${i}`));
      assertNear(camera.update({ dt: 5, cut: true }).eye, [0, 1, 4]);
      camera.setFact("go", true);
      assert.ok(camera.update(FRAME).eye.every(Number.isFinite));
      assert.match(camera.events().find(({ type }) => type === "script_error").message, cause);
    }
    assert.match(logged.join("\n"), /^error test\/modes\/probe.lua:\d: /m);
  });
}

test("a stall of the machine does not stop a good script", async () => {
  const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  const work = "for i = 1, 9000 do end";
  const { camera, mod } = await withMode(boom(4, `${work} print "stall" ${work}`), { log: stall });
  camera.update(FRAME);
  assert.equal(mod.error, null);
});

test("errors that a script catches use up no stack", async () => {
  const { camera, mod } = await withMode(boom(4, "for i = 1, 200 do pcall(string.rep) end"), { maxCallSeconds: 60 });
  for (let i = 0; i < 100; i++) {
    assertNear(camera.update(FRAME).eye, [0, 1, 4]);
  }
  assert.equal(mod.error, null);
});
