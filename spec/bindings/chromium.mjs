// Real Chromium, and a server for it on this machine alone.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "../../runtime/bindings/js/node_modules/playwright-core/index.mjs";

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export function launchChromium(flags = []) {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [...QUIET, ...flags],
  });
}

/** Serves a folder's files for as long as the program runs, and gives its address. */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    fs.readFile(path.join(folder, name), (error, bytes) => {
      const type = TYPES[path.extname(name)] ?? "application/octet-stream";
      response.writeHead(error ? 404 : 200, { "content-type": type }).end(bytes);
    });
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}
