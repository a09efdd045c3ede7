local kit = require "embed.kit"
local support = require "support"

local vector = support.vector

describe("A Z-up, left-handed host in centimetres", function()
  for _, mode in ipairs { "follow", "third_person", "spring_arm", "odyssey" } do
    it(("with its own collision gets the built-in path within 1 mm, in %s"):format(mode), function()
      local path = kit.capture_path()
      local views = kit.tour { "--other-axes", "--callbacks", "--mode=" .. mode, "--capture=" .. path }
      local frames = kit.replay(path)
      kit.assert_same_views(frames, views, 0.001, 0.01)

      local open, stopped = kit.replay(path, "--level", support.level { spawn = { at = { 0, 0, 0 } }, solids = {
        { box = { 1, 1, 1 }, at = { 90, 0, 0 } },
      } }), 0
      for index, frame in ipairs(frames) do
        stopped = stopped + (vector.distance(frame.eye, open[index].eye) > 0.1 and 1 or 0)
      end
      assert.at_least(#frames / 4, stopped, "walls were too seldom in the way to prove anything")
    end)
  end

  it("gets directions, lengths and the vectors in events in its own terms", function()
    local own, other = kit.tour(), kit.tour { "--other-axes" }
    kit.assert_same_views(own, other, 0.001, 0.01)
    for index, view in ipairs(other) do
      local yaw, pitch = math.rad(view.rot[1]), math.rad(view.rot[2])
      local ahead = { -math.sin(yaw) * math.cos(pitch), math.sin(pitch), -math.cos(yaw) * math.cos(pitch) }
      assert.near_vector(ahead, view.forward, 1e-4)
      assert.near_vector(own[index].right, view.right, 1e-3)
      assert.near(own[index].near, view.near, 1e-4)
    end
    assert.near_vector({ 1, 2, 3 }, other[3 * 60 + 1].heard, 1e-5)
  end)
end)

describe("A host", function()
  it("gets the same views from mods in its own files", function()
    assert.same(kit.tour(), (kit.tour { "--own-files" }))
  end)

  it("with a decimal-comma locale gets the same views and the same capture", function()
    local locales = support.folder()
    kit.must { "localedef", "--inputfile=de_DE", "--charmap=UTF-8", locales .. "/de_DE.UTF-8" }
    local plain_path, comma_path = kit.capture_path(), kit.capture_path()
    local plain = kit.tour({ "--capture=" .. plain_path }, { env = { LC_ALL = "C" } })
    local comma, result = kit.tour({ "--capture=" .. comma_path }, {
      env = { LOCPATH = locales, LC_ALL = "de_DE.UTF-8" },
    })
    assert.equal("a half is 0,5\n", result.stderr)
    assert.same(plain, comma)
    assert.equal(support.read(plain_path), support.read(comma_path))
  end)

  it("can run separate runtimes on separate threads", function()
    assert.equal("8 threads made 721 frames each\n", (kit.must(kit.host_command "threads")))
  end)

  it("shares nothing between runtimes: the library has no variable that can be written", function()
    kit.skip_when_sanitized()
    local listing = kit.must { "objdump", "--syms", support.build .. "/libmooncam.so" }
    -- The compiler's own: its start-up code, and what it knows of the processor, which is set as the library loads.
    -- `basis` is a table of stb_perlin's, which is not const but is only read.
    local variables, tables = {}, 0
    for section, name in listing:gmatch " O (%S+)%s+%x+%s+([^\n]+)" do
      tables = tables + 1
      if section:find "^%.t?bss$" or section:find "^%.t?data$" then
        local is_known = name:find "^completed%." or name:find "^__" or name:find "^basis%."
        variables[#variables + 1] = not is_known and name or nil
      end
    end
    assert.at_least(20, tables)
    assert.same({}, variables)
  end)

  for _, flags in ipairs { {}, { "--other-axes" } } do
    it("gets errors for stale ids, null pointers and numbers that are not finite " .. (flags[1] or ""), function()
      assert.at_least(1000, tonumber(kit.must(kit.host_command("misuse", table.unpack(flags))):match "%d+"))
    end)
  end

  it("gets an error, and no other change, for a call from any of its callbacks", function()
    local flags = { "--own-files", "--callbacks", "--mode=third_person", "--fps=10" }
    assert.same(kit.tour(flags), (kit.tour { "--reenter", table.unpack(flags) }))
  end)

  it("has had bad arguments tried on every call that can fail", function()
    local source, untried = support.read(support.root .. "/spec/embed/host/misuse.c"), {}
    for name in kit.headers():gmatch "\nMCAM_API [^(]-(mcam_[%w_]+)%(" do
      untried[#untried + 1] = not source:find(name .. "(", 1, true) and name or nil
    end
    assert.same({}, untried)
  end)

  it("may be built against a shorter or a longer version of each growable struct", function()
    local declared, tried = {}, {}
    for name in kit.headers():gmatch "\nMCAM_GROWABLE%(([%w_]+)%)" do
      declared[name] = true
    end
    for name in kit.must(kit.host_command "sizes"):gmatch "%S+" do
      tried[name] = true
    end
    assert.same(declared, tried)
  end)
end)
