import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, launch, script, shows, write } from "./kit.mjs";

const visit = await launch(["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]);

/** The shares of the picture that are green and blue, read just after the page has drawn a frame. */
function colours(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const pen = new OffscreenCanvas(32, 32).getContext("2d");
    pen.drawImage(document.querySelector("canvas"), 0, 0, 32, 32);
    const { data } = pen.getImageData(0, 0, 32, 32);
    const shares = { green: 0, blue: 0 };
    for (let at = 0; at < data.length; at += 4) {
      const [red, green, blue] = data.subarray(at);
      shares.green += (green > 1.15 * Math.max(red, blue)) / 1024;
      shares.blue += (blue > 1.15 * Math.max(red, green)) / 1024;
    }
    return shares;
  });
}

test("draws the garden through the camera that is typed, and says when the picture is lost", async (t) => {
  const page = await visit(t, { viewport: { width: 320, height: 400 } });
  assert.ok(await page.locator("#curtain").isHidden());
  const { green, blue } = await colours(page);
  assert.ok(green > 0.05 && blue < 0.5, `${green} of it is lawn and ${blue} sky`);
  await write(page, script(40, "cam:turn(0, 80)"));
  await eventually(async () => (await colours(page)).blue > 0.95);
  await page.locator("canvas").evaluate((canvas) => {
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await shows(page, "#curtain", "WebGL 2 is not available");
});
