local kit = require "embed.kit"
local support = require "support"

describe("A host", function()
  -- Each refusal costs two whole games. So without --long, only every `step`th request is refused.
  local function refuse_in_turn(step, ...)
    step = support.long and 1 or step
    local mod = support.folder() .. "/witness"
    kit.must { "cp", "-r", kit.mod, mod }
    local command = { support.build .. "/embed_host", "memory", "--mod=" .. mod, "--fps=4", ... }
    command[#command + 1] = "--refuse-every=" .. step
    local requests, errors = kit.must(command, { timeout = 600 }):match "^(%d+) requests, (%d+) runs with an error"
    assert.at_least(300, tonumber(requests))
    assert.at_least(1.5 * tonumber(requests) / step, tonumber(errors))
  end

  it("can refuse every allocation in turn, and gets an error, no leak and a runtime that recovers", function()
    refuse_in_turn(support.sanitized and 11 or 3, "--capture=" .. kit.capture_path())
  end)

  it("can do so with its own files, collision and axes, and a zipped mod", function()
    local zip = support.file "recoil.zip"
    kit.must({ "zip", "-qr", zip, "." }, { cwd = support.root .. "/samples/mods/recoil" })
    local step = support.sanitized and 17 or 7
    refuse_in_turn(step, "--own-files", "--callbacks", "--other-axes", "--mode=follow", "--mod=" .. zip)
  end)
end)
