local support = require "support"

-- Without the sanitizers these faults would be real ones.
if not support.sanitized then
  return
end

describe("the sanitized build", function()
  -- The options of this run, but with reports kept from the folder where spec/run counts them.
  local function to_stderr()
    return os.getenv "ASAN_OPTIONS" .. ":log_path=stderr"
  end

  local function run_lua(source)
    local preload = "LD_PRELOAD=" .. os.getenv "MOONCAM_SANITIZER"
    local env = { LUA_CPATH_5_4 = support.build .. "/?.so", ASAN_OPTIONS = to_stderr() }
    return support.run({ "env", preload, "lua5.4", "-e", source }, { env = env })
  end

  it("passes a program with no fault", function()
    assert.equal(0, run_lua("require('native.faults').overrun(8)").status)
  end)

  for call, report in pairs {
    ["leak()"] = "detected memory leaks.*memory_allocate",
    ["overrun(9)"] = "heap%-buffer%-overflow",
    ["overflow(1)"] = "signed integer overflow",
  } do
    it("stops the test module at " .. call, function()
      local _, message = pcall(run_lua, "require('native.faults')." .. call)
      assert.matches("^a sanitizer stopped.*" .. report, message)
    end)
  end

  it("checks the command for leaks", function()
    -- With globals no longer counted as owners, the C library's own buffers are leaks.
    local env = { ASAN_OPTIONS = to_stderr(), LSAN_OPTIONS = "use_globals=0" }
    local _, message = pcall(support.mooncam, { "--help" }, { env = env })
    assert.matches("^a sanitizer stopped.*detected memory leaks", message)
  end)
end)
