-- The namespace Mooncam.Native: the C interface under its own names. Every type is blittable, so nothing is marshalled,
-- and no offset is written down, so it holds for any size of pointer.

local SCALARS = {
  bool = "byte", char = "byte", uint8_t = "byte", int32_t = "int", uint32_t = "uint", uint64_t = "ulong",
  mcam_tags = "ulong", size_t = "UIntPtr",
}
local KEYWORDS = { as = true, string = true, base = true, event = true, object = true, out = true, params = true }

local function escape(name)
  return KEYWORDS[name] and "@" .. name or name
end

---@param out CSharpWriter
---@param api CInterface
return function(out, api)
  local function type_of(type, is_array)
    if api.callbacks[type.name] then
      return "IntPtr"
    end
    return (SCALARS[type.name] or type.name) .. ("*"):rep(type.pointers + (is_array and 1 or 0))
  end

  local function signature_of(call)
    local params = {}
    for index, param in ipairs(call.params) do
      params[index] = type_of(param.type, param.count) .. " " .. escape(param.name)
    end
    return ("%s %s(%s);"):format(type_of(call.result), call.name, table.concat(params, ", "))
  end

  -- A union or struct within a struct gets a type of its own.
  local function write_struct(name, fields, comment)
    local members, inner = {}, {}
    for _, field in ipairs(fields) do
      local outer, rest = field.name:match "^(.-)%.(.+)$"
      if outer and not inner[outer] then
        inner[outer] = {}
        local type = { name = name .. "_" .. outer, pointers = 0 }
        members[#members + 1] = { name = outer, offset = field.offset, type = type }
      end
      table.insert(inner[outer] or members, setmetatable({ name = rest }, { __index = field }))
    end
    local is_union = #members > 1 and members[1].offset == members[2].offset
    out.summary(comment)
    out.line("[StructLayout(LayoutKind.%s)]", is_union and "Explicit" or "Sequential")
    out.line("public unsafe struct %s", name)
    out.line "{"
    for _, member in ipairs(members) do
      local start, type = is_union and "[FieldOffset(0)] public" or "public", type_of(member.type)
      out.summary(member.comment)
      if not member.count then
        out.line("%s %s %s;", start, type, escape(member.name))
      elseif api.structs[type] then -- C# has fixed arrays of numbers alone
        local names = {}
        for index = 1, member.count do
          names[index] = member.name .. index - 1
        end
        out.line("%s %s %s;", start, type, table.concat(names, ", "))
      else
        out.line("%s fixed %s %s[%d];", start, type, member.name, member.count)
      end
    end
    out.line "}"
    out.line ""
    for _, member in ipairs(members) do
      if inner[member.name] then
        write_struct(member.type.name, inner[member.name])
      end
    end
  end

  out.line "using System;"
  out.line "using System.Runtime.InteropServices;"
  out.line ""
  out.line "namespace Mooncam.Native"
  out.line "{"
  out.line "public struct mcam_runtime { }"
  out.line ""
  for _, enum in ipairs(api.enums) do
    out.summary(enum.comment)
    out.line("public enum %s", enum.name)
    out.line "{"
    for _, constant in ipairs(enum.values) do
      out.line("%s = %d,", constant.name, constant.value)
    end
    out.line "}"
    out.line ""
  end
  for _, struct in ipairs(api.structs) do
    write_struct(struct.name, struct.fields, struct.comment)
  end
  for _, callback in ipairs(api.callbacks) do
    out.summary(callback.comment)
    out.line "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"
    out.line("public unsafe delegate %s", signature_of(callback))
    out.line ""
  end

  out.summary "The C calls. A bool is a byte, and a string is UTF-8 with a zero at its end."
  out.line "public static unsafe class C"
  out.line "{"
  for _, constant in ipairs(api.constants) do
    out.line("public const %s %s = %d;", constant.name:find "_TAG_" and "ulong" or "int", constant.name, constant.value)
  end
  for _, call in ipairs(api.calls) do
    out.line ""
    out.summary(call.comment)
    out.line '[DllImport("mooncam", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]'
    out.line("public static extern %s", signature_of(call))
  end
  out.line "}"
  out.line "}"
end
