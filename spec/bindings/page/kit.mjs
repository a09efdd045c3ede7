// Serves the released page under a sub-path, and visits it in Chromium.
import assert from "node:assert/strict";
import { basename, dirname } from "node:path";
import { after } from "node:test";
import { launchChromium, serve } from "../chromium.mjs";

const PATIENCE = 60_000; // ms
const folder = process.env.MOONCAM_PAGE;

export const address = `${await serve(dirname(folder))}/${basename(folder)}/`;
const OWN_FILES = ["", "page.js", "page.css"].map((name) => address + name);

/** Gives `visit`, which opens the page for a new visitor until the test ends, and fails it on any stray or crash. */
export async function launch(flags) {
  const browser = await launchChromium(flags);
  after(() => browser.close());
  return async function visit(test, { url = address, before, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 900, height: 700 }, ...options });
    const faults = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => {
      if (!OWN_FILES.includes(request.url().split("#")[0]) && !/^(blob|data):/.test(request.url())) {
        faults.push(`asked for ${request.url()}`);
      }
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    if (before) {
      await context.addInitScript(before);
    }
    return openTab(context, url);
  };
}

export async function openTab(context, url = address) {
  const page = await context.newPage();
  await page.goto(url);
  await shows(page, "#readout", /fov/);
  return page;
}

/** Waits until an element that can be seen has this text. */
export async function shows(page, selector, hasText) {
  await page.locator(selector, { hasText }).first().waitFor().catch(async () => {
    assert.fail(`${selector} shows ${JSON.stringify(await page.locator(selector).allInnerTexts())}, not ${hasText}`);
  });
}

/** Waits until the readout's figures pass a test, which runs in the page. */
export async function reads(page, passes) {
  const figures = String.raw`document.getElementById("readout").textContent.match(/-?\b[\d.]+/g).map(Number)`;
  const check = `(([distance, fov, x, y, z]) => (${passes})({ distance, fov, x, y, z }))(${figures})`;
  await eventually(() => page.evaluate(check), async () => `${await page.textContent("#readout")} fails ${passes}`);
}

export async function eventually(condition, describe = () => `never: ${condition}`) {
  for (const end = Date.now() + PATIENCE; !(await condition()); ) {
    assert.ok(Date.now() < end, await describe());
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
}

export async function frames(page, count) {
  for (let frame = 0; frame < count; frame++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

/** A mode that is known by its field of view. `more` is its line 6. */
export function script(fov, more = "") {
  return `local mooncam = require "mooncam"
return mooncam.mode {
  params = { back = { default = 3, min = 1, max = 6 } },
  update = function(self, cam, frame)
    cam:boom(0, 0, self.params.back)
    ${more}
    cam:lens(${fov})
  end,
}`;
}

/** Replaces the editor's text. */
export async function write(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export function slider(page, name) {
  return page.getByRole("slider", { name, exact: true });
}
