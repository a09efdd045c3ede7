local kit = require "embed.kit"
local libraries = require "embed.libraries"
local support = require "support"

describe("The library that packages hold", function()
  it("lets a host load a plugin that has LuaJIT", function()
    local folder = support.folder {
      ["plugin.c"] = [[
        void *luaL_newstate(void);
        void luaL_openlibs(void *lua);
        int luaL_loadstring(void *lua, const char *text);
        int lua_pcall(void *lua, int arguments, int results, int handler);
        int run(void) {
          void *lua = luaL_newstate();
          luaL_openlibs(lua);
          return luaL_loadstring(lua, "print(jit.version)") || lua_pcall(lua, 0, 0, 0);
        }
      ]],
      ["host.c"] = [[
        #include <dlfcn.h>
        #include <mooncam/mooncam.h>
        int main(void) {
          mcam_runtime *before, *after;
          if (mcam_create_runtime(0, &before) != MCAM_OK) return 1;
          int (*run)(void) = dlsym(dlopen("./plugin.so", RTLD_NOW | RTLD_GLOBAL), "run");
          return run() || mcam_create_runtime(0, &after) != MCAM_OK;
        }
      ]],
    }
    local host = libraries.compile(libraries.private(), folder .. "/host.c")
    kit.must({ "gcc", "-shared", "-fPIC", "plugin.c", "-l:libluajit-5.1.so.2", "-o", "plugin.so" }, { cwd = folder })
    assert.matches("^LuaJIT 2", (kit.must({ host }, { cwd = folder })))
  end)

  it("exports what the headers declare, and takes no Lua from elsewhere", function()
    local library = libraries.private() .. "/libmooncam.so"
    assert.same(kit.declared_calls(), kit.exports(library))
    assert.is_nil(kit.must { "nm", "--dynamic", library }:match "U lua%S*")
  end)

  it("gives a table with holes the same length in every run", function()
    -- Whether a new key takes a dead one's place, or has the table rebuilt, goes by the hashes of the strings.
    local mod = support.mod { ["scripts/lib/holes.lua"] = [[
      local lengths = {}
      for trial = 1, 200 do
        local t = { nil, nil, nil, 4, [trial .. "a"] = 1, [trial .. "b"] = 1 }
        t[trial .. "a"] = nil
        t[trial .. "c"] = 1
        lengths[trial] = #t
      end
      print("lengths " .. table.concat(lengths))
    ]] }
    local program = libraries.compile(libraries.private(), "spec/embed/small_stack.c")
    local first = kit.must { program, mod }:match "lengths (%d+)"
    assert.is_true(first:find "0" ~= nil and first:find "4" ~= nil, "the lengths do not depend on the hashes")
    for _ = 1, 4 do
      assert.equal(first, kit.must { program, mod }:match "lengths (%d+)")
    end
  end)
end)
