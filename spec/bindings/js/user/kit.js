import assert from "node:assert/strict";
import { createRuntime } from "mooncam";

export const FRAME = { dt: 1 / 60, position: [0, 0, 0] };

export function assertNear(found, expected, tolerance = 1e-3) {
  const [a, b] = [found, expected].map((value) => (typeof value === "number" ? [value] : [...value]));
  assert.ok(a.length === b.length && a.every((x, i) => Math.abs(x - b[i]) <= tolerance), `${a} is not near ${b}`);
}

/** A script of this kind, whose `update` has this body. */
export const script = (kind, body, more = "") =>
  `local mooncam = require "mooncam"\nreturn mooncam.${kind} { ${more}\n` +
  `update = function(self, cam, frame)\n${body}\nend }`;

/** Looks along -Z from `back` metres behind a point 1 m above the feet. */
export const boom = (back, more = "") => script("mode",
  `cam:place(frame.subject.position + mooncam.vec3(0, 1, 0)) cam:turn(0, 0) cam:boom(0, 0, ${back}) ${more}`);

/** A camera in the mode `probe`, with this text. */
export async function withMode(text, options = {}, files = {}) {
  const runtime = await createRuntime({ log: null, ...options });
  const mod = await runtime.addMod({ name: "test", files: { "modes/probe.lua": text, ...files } });
  assert.equal(mod.error, null);
  return { runtime, mod, camera: runtime.createCamera({ mode: "probe" }) };
}

/** A host's collision that is one wall, the plane at this z. */
export function wallAt(z, tags = []) {
  const touch = (query, surface, along, side) => {
    surface.point[0] = query.centre[0] + query.move[0] * along.fraction;
    surface.point[1] = query.centre[1] + query.move[1] * along.fraction;
    surface.point[2] = z;
    surface.normal[0] = surface.normal[1] = 0;
    surface.normal[2] = side;
    surface.tags = tags;
  };
  const start = { fraction: 0 };
  return {
    tags,
    sweep(query, hit) {
      const side = query.centre[2] < z ? -1 : 1;
      const gap = Math.abs(query.centre[2] - z) - query.radius;
      const closing = -side * query.move[2];
      if (closing <= 0 || gap > closing || query.ignores(tags)) {
        return false;
      }
      hit.fraction = Math.max(gap, 0) / closing;
      touch(query, hit, hit, side);
      return true;
    },
    overlap(query, contacts) {
      contacts[0].depth = query.radius - Math.abs(query.centre[2] - z);
      touch(query, contacts[0], start, query.centre[2] < z ? -1 : 1);
      return contacts[0].depth > 0 && !query.ignores(tags) ? 1 : 0;
    },
  };
}
