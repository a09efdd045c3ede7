local embed = require "embed.kit"
local kit = require "bindings.csharp.kit"
local support = require "support"

local sources, sentences = {}, {}
for _, name in ipairs(support.list(kit.folder, "%.cs$")) do
  sources[name] = support.read(kit.folder .. "/" .. name)
  for sentence in sources[name]:gmatch '%[Spec%("(.-)"%)%]' do
    sentences[#sentences + 1] = sentence
  end
end

local commands

for _, runtime in ipairs { "mono", "dotnet" } do
  describe("The NuGet package, run by " .. runtime .. ",", function()
    local folder, outcomes

    local function run(word)
      commands = commands or kit.build(sources)
      local words = { table.unpack(commands[runtime]) }
      words[#words + 1] = word
      return (embed.must(words, { cwd = folder, timeout = 300, env = { MOONCAM_WATCH = "watched.jsonl" } }))
    end

    setup(function()
      folder, outcomes = support.folder(), {}
      for sentence, outcome in run():gmatch "([^\t\n]+)\t([^\n]+)" do
        outcomes[sentence] = outcome
      end
    end)

    for _, sentence in ipairs(sentences) do
      it(sentence, function()
        assert.equal("ok", outcomes[sentence])
      end)
    end

    it("wrote takes that the command replays, in the default axes", function()
      for _, path in ipairs { folder .. "/captured.jsonl", folder .. "/watched.jsonl" } do
        assert.equal(0.18, support.from_json_lines(support.read(path))[1].duration) -- ten frames of 0.02 s
        assert.near(0, support.vector.distance({ 7, 0, -5 }, support.trace(path, {})[1].subject), 1e-4)
      end
    end)

    it("lays every struct out as the C compiler does", function()
      local conditions = run "layouts"
      for _, struct in ipairs(dofile "runtime/bindings/headers.lua"("runtime/include", 8).structs) do
        for _, field in ipairs(struct.fields) do
          assert.matches(("offsetof(%s, %s"):format(struct.name, field.name), conditions, 1, true)
        end
      end
      local source = "#include <mooncam/mooncam.h>\n" .. conditions:gsub("[^\n]+", '_Static_assert(%0, "%0");')
      embed.must { "gcc", "-fsyntax-only", "-Iruntime/include", support.file("layouts.c", source) }
    end)
  end)
end
