-- The temporary files of atomic writes.
local Rig = require "support.rig"
local lfs = require "lfs"
local support = require "support"
local system = require "system"

local function drafts(folder)
  return support.list(folder, "%.tmp$")
end

local function save_tuning(folder)
  local rig <close> = Rig { mods = { folder } }
  rig:tune_param("third_person.fov", 60)
  rig:save_tuning "example"
end

local function write_trace(folder)
  local take = support.file("short.jsonl", '{"mooncam_take":1,"duration":0.05}\n')
  assert.equal(0, support.run { support.command, "run", take, "--trace", folder .. "/short.jsonl" }.status)
end

local function make_old(path)
  assert(lfs.touch(path, os.time() - 3600))
end

local function signal_writer(signal, draft)
  assert.equal(0, support.run { "sh", "-c", 'kill -s "$0" "$1"', signal, draft:match "%d+" }.status)
end

describe("a temporary file", function()
  for name, write in pairs { ["saving tuning"] = save_tuning, ["writing a trace"] = write_trace } do
    it("is cleared by " .. name .. " once its writer was killed, and not before", function()
      local folder = support.mod { ["mod.lua"] = "return {}" }
      local take = support.file("long.jsonl", '{"mooncam_take":1,"duration":3600}\n')
      local job = support.start { support.command, "run", take, "--trace", folder .. "/long.jsonl" }
      local deadline = system.monotime() + 20
      while #drafts(folder) == 0 or lfs.attributes(folder .. "/" .. drafts(folder)[1], "size") == 0 do
        assert(system.monotime() < deadline, "no temporary file came")
        system.sleep(0.01)
      end
      local draft = drafts(folder)[1]
      signal_writer("STOP", draft)
      make_old(folder .. "/" .. draft)
      write(folder)
      lfs.touch(folder .. "/" .. draft)
      assert.same({ draft }, drafts(folder))

      signal_writer("KILL", draft)
      job:wait()
      assert.same({ draft }, drafts(folder))
      write(folder)
      assert.same({}, drafts(folder))
    end)
  end

  it("is cleared by its age when its process id is in use again, and other files never are", function()
    local others = { ".mooncam-1-0.tmp.tmp", ".mooncam-1-1.tmp", ".mooncam-notes.tmp", "mine.tmp" }
    local folder = support.mod { ["mod.lua"] = "return {}" }
    for _, name in ipairs { ".mooncam-1-0.tmp", table.unpack(others) } do
      make_old(support.write(folder .. "/" .. name, ""))
    end
    lfs.touch(folder .. "/.mooncam-1-1.tmp")
    save_tuning(folder)
    assert.same(others, drafts(folder))
  end)
end)
