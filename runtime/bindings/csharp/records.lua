-- The namespace Mooncam's plain data: a C struct behind properties, with C#'s names and types. A field that is not
-- plain, such as an array, is left to a hand-written part of the same type.

-- Each has its C name, its own, and what to take off the front of a member.
local ENUMS = {
  { "mcam_status", "Status", "ERROR_" },
  { "mcam_log_level", "LogLevel", "LOG_" },
  { "mcam_value_type", "ValueKind", "" },
  { "mcam_shape", "Shape", "SHAPE_" },
  { "mcam_marker_kind", "MarkerKind", "MARKER_" },
  { "mcam_shake_space", "ShakeSpace", "SHAKE_" },
  { "mcam_param_type", "ParamType", "PARAM_" },
  { "mcam_param_source", "ParamSource", "FROM_" },
}

-- A struct that never grows goes both ways, one with defaults is a class to give, and the rest come from the library.
local RECORDS = {
  { "mcam_angles", "Angles" }, { "mcam_axes", "Axes" }, { "mcam_capsule", "Capsule" }, { "mcam_hit", "Hit" },
  { "mcam_contact", "Contact" }, { "mcam_runtime_def", "RuntimeDef" }, { "mcam_camera_def", "CameraDef" },
  { "mcam_body_def", "BodyDef" }, { "mcam_actor_def", "ActorDef" }, { "mcam_marker_def", "MarkerDef" },
  { "mcam_shake_def", "ShakeDef" }, { "mcam_request", "Request" }, { "mcam_filter", "Filter" },
  { "mcam_frame", "Frame" }, { "mcam_view", "View", is_class = true }, { "mcam_aim", "Aim" },
  { "mcam_hit_info", "HitInfo" }, { "mcam_sequence_info", "SequenceInfo" }, { "mcam_mod_info", "ModInfo" },
  { "mcam_action_info", "ActionInfo" }, { "mcam_param_info", "ParamInfo" },
}

local function pascal(name)
  return (("_" .. name:lower()):gsub("_(%w)", string.upper))
end

-- By C type: the C# type, and the code that reads a field `$` and that makes one from `value`.
local function list_conversions(api)
  local conversions = {
    float = { "float" }, double = { "double" }, int32_t = { "int" }, uint32_t = { "uint" }, uint64_t = { "ulong" },
    size_t = { "ulong", "(ulong)$" },
    bool = { "bool", "$ != 0", "value.ToC()" },
    mcam_tags = { "Tags", "(Tags)$", "(ulong)value" },
    mcam_vec3 = { "Vector3", "$.FromC()", "value.ToC()" },
    mcam_quat = { "Quaternion", "$.FromC()", "value.ToC()" },
  }
  for _, enum in ipairs(ENUMS) do
    conversions[enum[1]] = { enum[2], ("(%s)$"):format(enum[2]), ("(%s)value"):format(enum[1]) }
  end
  for _, record in ipairs(RECORDS) do
    conversions[record[1]] = { record[2], ("new %s { Raw = $ }"):format(record[2]), "value.Raw" }
  end
  for _, struct in ipairs(api.structs) do
    if struct.name:find "_id$" then
      conversions[struct.name] = { "Id", "new Id($.index, $.generation)",
        ("new %s { index = value.Index, generation = value.Generation }"):format(struct.name) }
    end
  end
  return conversions
end

local function write_method(out, head, first, lines)
  out.line(head)
  out.line "{"
  out.line(first)
  for _, line in ipairs(lines) do
    out.line(line)
  end
  out.line "}"
end

local function write_record(out, struct, record, conversions)
  local is_given = struct.growable
  local is_received = not is_given and struct.fields[1].name == "size"
  local copies = {}

  -- What a field points to is copied, as it lasts only for a call.
  local function write_copied(field, name)
    local is_text = field.type.name == "char"
    local may_be_null = is_given or (field.comment or ""):find "null"
    out.line("public %s %s { get; %sset; }%s", is_text and (may_be_null and "string?" or "string") or "Value", name,
      is_given and "" or "private ", is_text and record.is_class and ' = "";' or "")
    if is_given then
      copies[#copies + 1] = ("if (%s) raw.%s = call.Lend(%s);")
        :format(name .. (is_text and " != null" or ".Kind != ValueKind.Nil"), field.name, name)
    elseif is_text then
      copies[#copies + 1] = ("%s = Utf8.Read(Raw.%s, %s)%s;")
        :format(name, field.name, name, may_be_null and "" or ' ?? ""')
    else
      copies[#copies + 1] = ("%s = Value.Read(Raw.%s);"):format(name, field.name)
    end
  end

  out.summary(struct.comment)
  out.line("public %s %s", (is_given or record.is_class) and "sealed unsafe partial class" or "unsafe partial struct",
    record[2])
  out.line "{"
  out.line("internal %s Raw;", struct.name)
  out.line ""
  for _, field in ipairs(struct.fields) do
    local name, type = pascal(field.name), field.type
    local conversion = type.pointers == 0 and conversions[type.name]
    name = name == record[2] and "Found" or name -- a member may not have its type's name
    if type.pointers == 1 and (type.name == "char" or type.name == "mcam_value") then
      out.summary(field.comment)
      write_copied(field, name)
    elseif conversion and field.name ~= "size" and not field.name:find "_count$" then
      local get = (conversion[2] or "$"):gsub("%$", "Raw." .. field.name)
      out.summary(field.comment)
      if is_received then
        out.line("public %s %s => %s;", conversion[1], name, get)
      else
        out.line("public %s %s { %sget => %s; set => Raw.%s = %s; }", conversion[1], name,
          is_given and "" or "readonly ", get, field.name, conversion[3] or "value")
      end
    end
  end
  if is_given then
    out.line ""
    out.summary "Has the library's defaults."
    write_method(out, ("public %s()"):format(record[2]), ("fixed (%s* raw = &Raw) C.%s(raw, (uint)sizeof(%s));")
      :format(struct.name, struct.name:gsub("^mcam_", "mcam_init_"), struct.name), {})
    out.line ""
    copies[#copies + 1] = "return raw;"
    write_method(out, ("internal %s ToC(Call call)"):format(struct.name), "var raw = Raw;", copies)
  elseif is_received then
    out.line ""
    write_method(out, ("internal void Read(%s* from)"):format(struct.name), "Raw = *from;", copies)
  end
  out.line "}"
  out.line ""
end

---@param out CSharpWriter
---@param api CInterface
return function(out, api)
  out.line "using System.Numerics;"
  out.line "using Mooncam.Native;"
  out.line ""
  out.line "namespace Mooncam"
  out.line "{"
  for _, enum in ipairs(ENUMS) do
    out.line("public enum %s", enum[2])
    out.line "{"
    for _, constant in ipairs(api.enums[enum[1]].values) do
      out.line("%s = %d,", pascal(constant.name:gsub("^MCAM_", ""):gsub("^" .. enum[3], "")), constant.value)
    end
    out.line "}"
    out.line ""
  end
  local conversions = list_conversions(api)
  for _, record in ipairs(RECORDS) do
    write_record(out, api.structs[record[1]], record, conversions)
  end
  out.line "}"
end
