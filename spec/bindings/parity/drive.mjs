// node drive.mjs node|chromium: runs the working directory's host.js on standard input's calls and on its mod.zip.
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { launchChromium, serve } from "../chromium.mjs";

const calls = fs.readFileSync(0, "utf8");
if (process.argv[2] === "node") {
  const { play } = await import(pathToFileURL("host.js"));
  console.log(await play(calls, fs.readFileSync("mod.zip")));
} else {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(await serve("."));
  console.log(await page.evaluate(async (text) => (await import("/host.js")).play(text, "/mod.zip"), calls));
  await browser.close();
}
