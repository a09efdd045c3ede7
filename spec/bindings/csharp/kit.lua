-- Builds C# programs outside the checkout, on the packed files.
local embed = require "embed.kit"
local support = require "support"

local kit = { folder = support.root .. "/spec/bindings/csharp" }

local dotnet = support.root .. "/spec/tools/dotnet"
local released, unpacked

-- The folder of the packed files.
function kit.release()
  if not released then
    embed.skip_when_sanitized()
    local folder = support.folder()
    embed.must({ "spec/tools/packages", "mono" }, { timeout = 900 })
    embed.must({ "runtime/package/release", "csharp", folder }, { timeout = 1200 })
    released = folder
  end
  return released
end

-- Where the Unity package is unpacked.
function kit.unity_package()
  if not unpacked then
    local folder = support.folder()
    embed.must { "tar", "--extract", "--directory", folder, "--file", (embed.find(kit.release(), "*.tgz")) }
    unpacked = folder .. "/package"
  end
  return unpacked
end

-- Builds a project of these texts, by file name, and gives its folder. Only the packed files can be restored.
function kit.build_project(files)
  local folder = support.folder(files)
  embed.must({
    dotnet, "build", "--source", kit.release(), "--packages", folder .. "/packages", "--verbosity", "quiet",
    "-maxCpuCount:1", "-p:RunAnalyzers=false",
  }, { cwd = folder, timeout = 600 })
  return folder
end

-- Builds a program of these C# texts, by file name, on the NuGet package. Gives the words that start it on each
-- runtime, as { mono = {...}, dotnet = {...} }.
function kit.build(sources)
  local files = { ["Program.csproj"] = support.read(kit.folder .. "/Program.csproj") }
  for name, text in pairs(sources) do
    files[name] = text
  end
  local folder = kit.build_project(files)
  -- Mono knows nothing of NuGet's folders, so the native library goes beside the program.
  local output = folder .. "/bin/Debug/netstandard2.1"
  embed.must { "cp", embed.find(folder .. "/packages", "libmooncam.so"), output }
  return {
    mono = { "mono", "--debug", output .. "/Program.dll" },
    dotnet = { dotnet, folder .. "/bin/Debug/net8.0/Program.dll" },
  }
end

return kit
