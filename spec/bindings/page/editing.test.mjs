// With no WebGL the page plays unseen, which is far quicker than drawing in software.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { address, frames, launch, openTab, script, shows, slider, write } from "./kit.mjs";

const visit = await launch(["--disable-3d-apis", "--disable-gpu"]);
const linkTo = (data) => `${address}#mod=${deflateSync(JSON.stringify(data)).toString("base64url")}`;

test("says when there is no WebGL, and typing still changes the camera but never moves the character", async (t) => {
  const page = await visit(t);
  await shows(page, "#curtain", "WebGL 2 is not available");
  await write(page, `${script(71)}\n-- `);
  for (const key of ["w", "Space", "f", "ArrowLeft"]) {
    await page.keyboard.down(key);
  }
  await shows(page, "#readout", "my_camera · 3.0 m · fov 71°");
  await frames(page, 20);
  assert.match(await page.textContent("#readout"), /^my_camera.* at 0.0, 0.0, 4.0$/);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".cm-focused .cm-content:focus").count(), 0);
});

test("shows an error at its line while the last good version plays on, even after a reload", async (t) => {
  const page = await visit(t);
  await write(page, script(71));
  await shows(page, "#readout", "fov 71°");
  await frames(page, 3);
  for (const [fault, message] of [
    ["cam:lag(,)", /^Line 6: unexpected symbol/],
    ["while true do end", /^Line 6: .*endless loop/],
    ["cam:lagg(1)", /^Line 6: .*did you mean 'lag'/],
  ]) {
    await write(page, script(30, fault));
    await shows(page, "#fault", message);
    await shows(page, ".cm-line:has(.cm-lintRange-error)", fault);
    assert.match(await page.textContent("#readout"), /my_camera.*fov 71°/);
  }
  await page.reload();
  await shows(page, "#fault", /^Line 6: .*lagg/);
  await shows(page, "#readout", /my_camera.*fov 71°/);
  await write(page, script(30));
  await shows(page, "#readout", "fov 30°");
  await page.locator("#fault").waitFor({ state: "hidden" });
});

test("keeps the line being typed in sight when its error appears", async (t) => {
  const page = await visit(t);
  await write(page, `${"\n".repeat(60)}${script(71)}\n`);
  await shows(page, "#readout", "fov 71°");
  await page.keyboard.type("(");
  await shows(page, "#fault", /^Line 70: /);
  await frames(page, 3);
  const [line, fault] = await Promise.all([".cm-activeLine", "#fault"].map((name) => page.locator(name).boundingBox()));
  assert.ok(line.y + line.height / 2 < fault.y, `the line is at ${line.y}, and the message at ${fault.y}`);
});

test("completes stages, chains, locals and params, with their help", async (t) => {
  const page = await visit(t);
  for (const [before, typed, label, help] of [
    ["", "cam:lag_h", "lag_height", "steps, jumps and landings do not jolt it"],
    ["", "cam:nud", "nudge", /look/],
    ["local a, who = f(1, 2), frame.subject\n", "x = who.chest:flat():norma", "normalized", "length of 1"],
    ["", "print(self.params.fo", "fov", "degrees"],
  ]) {
    await write(page, `${before} `);
    await page.keyboard.type(typed);
    await shows(page, "[role=option][aria-selected] .cm-completionLabel", label);
    await shows(page, ".cm-completionInfo", help);
  }
});

test("runs each of the gallery's real scripts with no error", async (t) => {
  const page = await visit(t);
  const names = await page.locator("#gallery option").allTextContents();
  assert.ok(names.length > 20);
  for (const name of names) {
    await page.selectOption("#gallery", name);
    await shows(page, "#readout", new RegExp(`^${name} `));
  }
  await page.selectOption("#gallery", "aim");
  const stock = readFileSync(new URL("../../../modes/aim.lua", import.meta.url), "utf8");
  assert.equal((await page.locator(".cm-line").allTextContents()).join("\n"), stock);
  assert.equal(await page.textContent("#log"), "");
  await shows(page, "#readout", "fov 43°");
});

test("keeps scripts and sliders through the gallery and a reload, and downloads them as a mod", async (t) => {
  const page = await visit(t);
  await write(page, script(71));
  await slider(page, "back").fill("2");
  await shows(page, "#readout", "2.0 m · fov 71°");
  await page.selectOption("#gallery", "follow");
  await slider(page, "fov").fill("80");
  await slider(page, "right").fill("-1");
  await slider(page, "back at pitch -40").fill("5");
  await shows(page, "#readout", /follow.*fov 80°/);
  await page.reload();
  await shows(page, "#readout", /follow.*fov 80°/);
  assert.equal(await slider(page, "right").inputValue(), "-1");
  assert.equal(await slider(page, "back at pitch -40").inputValue(), "5");
  await page.selectOption("#gallery", "my_camera");
  await shows(page, "#readout", "2.0 m · fov 71°");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await shows(page, "#notice", "mooncam play --mod my_cameras.zip --mode my_camera");
  const cwd = process.env.MOONCAM_DOWNLOADS;
  await download.saveAs(join(cwd, download.suggestedFilename()));
  const run = (mode) => {
    const words = ["run", "still.jsonl", "--mod", "my_cameras.zip", "--mode", mode, "--trace", "trace.jsonl"];
    execFileSync(process.env.MOONCAM_COMMAND, words, { cwd });
    return JSON.parse(readFileSync(join(cwd, "trace.jsonl"), "utf8").trim().split("\n").pop());
  };
  const { eye, fov } = run("my_camera");
  assert.deepEqual([fov, Math.hypot(eye[0], eye[1] - 1.7, eye[2]).toFixed(2)], [71, "2.00"]);
  assert.equal(run("follow").fov, 80);

  // A default that is edited beats the slider, for a number and for a vector.
  const moved = (z) => script(71, "cam:boom(self.params.by)").replace("params = {", `params = { by = { 0, 0, ${z} },`);
  await write(page, moved(0.1).replace("default = 3", "default = 4"));
  await shows(page, "#readout", "4.1 m");
  await slider(page, "by z").fill("1");
  await shows(page, "#readout", "5.0 m");
  await write(page, moved(0.2));
  await shows(page, "#readout", "3.2 m");
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#reset");
  await shows(page, "#readout", "fov 55°");
});

test("lets two tabs work at once, and keeps both versions if they diverge", async (t) => {
  const first = await visit(t);
  const second = await openTab(first.context());
  await write(first, script(71));
  await shows(second, "#editor", "cam:lens(71)");
  await second.selectOption("#gallery", "orbit");
  await write(second, script(72));
  await shows(first, "#gallery", "orbit (edited)");

  // A tab hears of no write of its own, so this is one that it missed.
  const missed = JSON.stringify({ text: script(73), tuning: {} });
  await second.close();
  await first.evaluate((json) => {
    addEventListener("beforeinput", () => localStorage.setItem("mooncam.draft.my_camera", json), true);
  }, missed);
  await write(first, script(74));
  await first.reload();
  for (const [name, fov] of [["my_camera", 74], ["my_camera_2", 73], ["orbit", 72]]) {
    await first.selectOption("#gallery", name);
    await shows(first, "#editor", `cam:lens(${fov})`);
  }
});

test("says when storage is full or blocked, and plays on", async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch { /* a smaller one may fit */ }
    }
  });
  await write(page, script(71));
  await shows(page, "#unsaved", "storage is full");
  await shows(page, "#readout", "fov 71°");

  const blocked = await visit(t, {
    before: () => Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
  });
  await write(blocked, script(72));
  await shows(blocked, "#unsaved", "storage is blocked");
  await shows(blocked, "#readout", "fov 72°");
});

test("shares work as a link, which never replaces the work of whoever opens it", async (t) => {
  const author = await visit(t);
  await write(author, script(71, "-- été"));
  await slider(author, "back").fill("2");
  await author.click("#share");
  const link = await author.getByLabel("The link").inputValue();
  await author.close();

  const page = await visit(t);
  await write(page, script(40));
  await page.goto(link);
  await shows(page, "#readout", "2.0 m · fov 71°");
  await shows(page, "#editor", "-- été");
  await write(page, script(72));
  await page.waitForURL((url) => url.href !== link);
  await page.reload();
  await shows(page, "#readout", "fov 72°");
  await page.click("#leave");
  await shows(page, "#readout", "3.0 m · fov 40°");
  await page.goto(link);
  await page.click("#keep");
  await shows(page, "#readout", "my_camera_2 · 2.0 m · fov 71°");
  await page.reload();
  await page.selectOption("#gallery", "my_camera");
  await shows(page, "#readout", "3.0 m · fov 40°");
});

test("takes a link as text and sandboxed Lua alone, and says when one is broken or huge", async (t) => {
  const mark = "<img src=x id=planted>";
  const text = `print("${mark}", select(2, pcall(function() return io end)))
    return require("mooncam").mode {
      help = "${mark}",
      params = { odd = { default = "${mark}", choices = { "${mark}" }, help = "${mark}" } },
      update = function() error("${mark}") end,
    }`;
  const tuning = { '"]=print(1),["': { value: '"..print(1).."\n', default: 1 } };
  const page = await visit(t, { url: linkTo({ mode: "odd", modes: [{ name: "odd", text, tuning }] }) });
  for (const selector of ["#help", "#fault", "#sliders"]) {
    await shows(page, selector, mark);
  }
  await shows(page, "#log", /planted>.*'io' is not available/);
  assert.equal(await page.locator("#planted").count(), 0);
  assert.ok(!(await page.locator("#log .print").allTextContents()).includes("1"));
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);

  const loops = Array.from({ length: 40 }, (_, at) => ({ name: `odd${at || ""}`, text: "while 1 do end", tuning: {} }));
  await page.goto(linkTo({ mode: "odd", modes: loops }));
  await shows(page, "#fault", /^Line 1: .*endless loop/);
  await shows(page, "#readout", /^follow /);

  const linkWith = (name, text) => linkTo({ mode: "a", modes: [{ name, text, tuning: {} }] });
  for (const [link, message] of [
    [linkWith("a", script(71)).slice(0, -9), "is broken"],
    [`${address}#mod=%%%`, "is broken"],
    [linkTo(null), "is broken"],
    [linkWith("../mod", script(71)), "is broken"],
    [linkWith("a", 5), "is broken"],
    [linkWith("a", " ".repeat(20e6)), "too large"],
    [`${address}#mod=${"A".repeat(100_000)}`, "too large"],
  ]) {
    await page.goto(link);
    await shows(page, "#notice", message);
    await shows(page, "#readout", /^my_camera/);
    await page.click("#dismiss");
  }

  await page.goto(linkTo(null));
  await shows(page, "#notice", "is broken");
  await page.goto(linkWith("a", script(72)));
  await shows(page, "#readout", /fov 72/);
  assert.ok(await page.locator("#notice").isHidden());

  // An address that is left while its link is still being unpacked.
  await page.evaluate((hash) => {
    location.hash = hash;
    addEventListener("hashchange", () => (location.hash = "#mine"), { once: true });
  }, new URL(linkWith("a", script(73))).hash);
  await shows(page, "#readout", /^my_camera/);
  await frames(page, 5);
  assert.ok(await page.locator("#shared").isHidden());
});
