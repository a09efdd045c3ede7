local embed = require "embed.kit"
local kit = require "bindings.csharp.kit"
local support = require "support"

-- As Unity would compile the package: from source, in C# 9, with the options of its csc.rsp.
local PROJECT = [[
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>netstandard2.1</TargetFramework>
    <LangVersion>9.0</LangVersion>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <CompilerResponseFile>PACKAGE/Runtime/csc.rsp</CompilerResponseFile>
  </PropertyGroup>
  <ItemGroup><Compile Include="PACKAGE/Runtime/*.cs" /></ItemGroup>
</Project>]]

-- Only what the manual's components use.
local ENGINES = [[
#nullable disable
namespace UnityEngine {
  public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) : this() {} }
  public struct Quaternion { public Quaternion(float x, float y, float z, float w) {} }
  public class Transform {
    public Vector3 position, eulerAngles;
    public void SetPositionAndRotation(Vector3 position, Quaternion rotation) {}
  }
  public class MonoBehaviour { public Transform transform; public T GetComponent<T>() => default; }
  public class Camera { public float aspect, fieldOfView, nearClipPlane; }
  public static class Time { public static float deltaTime; }
  public static class Input { public static float GetAxisRaw(string name) => 0; }
  public static class Debug { public static void Log(object message) {} }
}
namespace Godot {
  public struct Vector2 { public float X, Y; public float Aspect() => X / Y; }
  public struct Vector3 { public float X, Y, Z; public Vector3(float x, float y, float z) : this() {} }
  public struct Quaternion { public Quaternion(float x, float y, float z, float w) {} }
  public struct Basis { public Basis(Quaternion rotation) {} }
  public struct Transform3D { public Transform3D(Basis basis, Vector3 origin) {} }
  public struct Rect2 { public Vector2 Size; }
  public class Viewport { public Rect2 GetVisibleRect() => default; }
  public class ExportAttribute : System.Attribute {}
  public class InputEvent {}
  public class InputEventMouseMotion : InputEvent { public Vector2 Relative; }
  public class CharacterBody3D { public Vector3 GlobalPosition, GlobalRotationDegrees, Velocity; }
  public class Camera3D {
    public Transform3D GlobalTransform;
    public float Fov, Near;
    public Viewport GetViewport() => null;
    public virtual void _EnterTree() {}
    public virtual void _ExitTree() {}
    public virtual void _Process(double delta) {}
    public virtual void _UnhandledInput(InputEvent input) {}
  }
  public static class GD { public static void Print(string text) {} }
}]]

describe("The Unity package", function()
  it("compiles from source with the manual's examples, of which the first runs on Mono", function()
    local package = kit.unity_package()
    local files, count = { ["Manual.csproj"] = PROJECT:gsub("PACKAGE", package), ["Engines.cs"] = ENGINES }, 0
    for example in support.read(support.root .. "/docs/csharp.md"):gmatch "```csharp\n(.-)```" do
      count = count + 1
      files[count .. ".cs"] = "#nullable disable\n" .. example
    end
    assert.equal(3, count)
    local program = kit.build_project(files) .. "/bin/Debug/netstandard2.1/Manual.dll"
    local env = { LD_LIBRARY_PATH = package .. "/Plugins/Linux", LC_ALL = "C" }
    local text = embed.must({ "mono", program }, { env = env })
    -- The wall's face is at z = 1.5.
    assert.near(1.25, tonumber(text:match "^aim at <.-, .-, (.-)>\n$"), 0.25)
  end)

  it("has a .meta for each file and folder, with a GUID of its own that never changes", function()
    local guids = {}
    for path in embed.must { "find", kit.unity_package(), "-mindepth", 1, "-not", "-name", "*.meta" }:gmatch "[^\n]+" do
      local guid = support.read(path .. ".meta"):match "\nguid: (%x+)\n"
      assert.same({ 32 }, { #guid, guids[guid] }, path)
      guids[guid] = path:match "[^/]+$"
    end
    assert.equal("Mooncam.Managed.asmdef", guids["c0a6efbe98edb1727de7693c496a94d7"])
  end)

  it("gives each native library to its own platform", function()
    for path, platform in pairs { ["Linux/libmooncam.so"] = "Linux64", ["Windows/mooncam.dll"] = "Win64" } do
      local meta = support.read(("%s/Plugins/%s.meta"):format(kit.unity_package(), path))
      assert.matches("Any:%s+second:%s+enabled: 0.* OS: " .. path:match "%a+" .. ".*Standalone: " .. platform, meta)
    end
  end)
end)

describe("The NuGet package", function()
  it("has the same native libraries, which have every call and need only the system's own", function()
    local folder = support.folder()
    embed.must { "unzip", "-q", embed.find(kit.release(), "*.nupkg"), "-d", folder }
    local linux = folder .. "/runtimes/linux-x64/native/libmooncam.so"
    local windows = folder .. "/runtimes/win-x64/native/mooncam.dll"
    embed.must { "cmp", linux, kit.unity_package() .. "/Plugins/Linux/libmooncam.so" }
    embed.must { "cmp", windows, kit.unity_package() .. "/Plugins/Windows/mooncam.dll" }

    local needed, exported = {}, {}
    for name in embed.must { "objdump", "--private-headers", linux }:gmatch "NEEDED +(%S+)" do
      needed[#needed + 1] = name
    end
    assert.same({ "libm.so.6", "libc.so.6" }, needed)
    for name in embed.must { "x86_64-w64-mingw32-objdump", "--private-headers", windows }:gmatch "%] (mcam_[%w_]+)" do
      exported[#exported + 1] = name
    end
    assert.same(embed.declared_calls(), embed.exports(linux))
    assert.same(embed.declared_calls(), exported)
  end)
end)
