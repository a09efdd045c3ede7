-- Makes the low layer of the npm package from the public headers.
--
--   lua5.4 runtime/bindings/js/generate.lua > runtime/bindings/js/src/abi.js
--
-- With the argument `layouts` it prints C that compiles only where every struct is laid out as that layer says.

local io = require "io" -- the type checker knows only the sandbox's globals

local here = arg[0]:match "^(.*)/" or "."
---@type CInterface
local api = dofile(here .. "/../headers.lua")(here .. "/../../include", 4)

local function put(format, ...)
  io.write(format:format(...), "\n")
end

local function camel_case(name)
  return (name:gsub("[_.](%w)", string.upper))
end

-- Such as "float", "mcam_vec3" or "mcam_value*". A pointer that a call writes through starts with "out ".
---@param variable { type: CType, count: integer? }
local function type_text(variable, is_param)
  local pointers = variable.type.pointers + (is_param and variable.count and 1 or 0)
  local is_written = pointers > 0 and not variable.type.const or pointers > 1 and variable.type.name ~= "char"
  local is_out = is_param and is_written
  local name = variable.type.name .. ("*"):rep(is_out and pointers - 1 or pointers)
  return (is_out and "out " or "") .. name
end

---@return CVariable[]
local function used_fields(struct)
  local fields = {}
  for _, field in ipairs(struct.fields) do
    fields[#fields + 1] = field.name ~= "size" and not field.name:find "^reserved" and field or nil
  end
  return fields
end

local function put_layout_checks()
  put '#include "mooncam/mooncam.h"'
  for _, struct in ipairs(api.structs) do
    put('_Static_assert(sizeof(%s) == %d, "size");', struct.name, struct.size)
    for _, field in ipairs(struct.fields) do
      put('_Static_assert(offsetof(%s, %s) == %d, "offset");', struct.name, field.name, field.offset)
    end
  end
end

local function put_enums()
  put "/** Names leave out the start that they share. @type {Record<string, Record<string, number>>} */"
  put "export const enums = {"
  for _, enum in ipairs(api.enums) do
    local start = enum.values[1].name:match "^.*_"
    for _, value in ipairs(enum.values) do
      while value.name:sub(1, #start) ~= start do
        start = start:match "^(.*_)."
      end
    end
    put("  %s: {", enum.name)
    for _, value in ipairs(enum.values) do
      put("    %s: %d,", value.name:sub(#start + 1):lower(), value.value)
    end
    put "  },"
  end
  put "};\n"
end

local function put_structs()
  put [[
class Fields {}

/**
 * A literal such as { x: {...}, y: {...}, z: {...} } would make the engine box the numbers of all that have its keys.
 * @template {string} K @param {[K, number, string][]} rows
 */
function fieldsOf(...rows) {
  const fields = /** @type {Record<K, { at: number, type: string }>} */ (new Fields());
  rows.forEach(([name, at, type]) => (fields[name] = { at, type }));
  return fields;
}
]]
  put "/** Sizes, and each field's offset and type, in bytes of wasm32. */"
  put "export const structs = /** @type {const} */ ({"
  for _, struct in ipairs(api.structs) do
    put("  %s: { size: %d, growable: %s, fields: fieldsOf(", struct.name, struct.size, struct.growable)
    for _, field in ipairs(used_fields(struct)) do
      put('    ["%s", %d, "%s"],', camel_case(field.name), field.offset, type_text(field))
    end
    put "  ) },"
  end
  put "});\n"
end

local function put_calls()
  put "/** Each call's result and parameters. A struct that C passes by value is a pointer to it in WebAssembly. */"
  put "export const calls = /** @type {const} */ ({"
  for _, call in ipairs(api.calls) do
    put('  %s: { result: "%s", params: [', call.name, type_text { type = call.result })
    for _, param in ipairs(call.params) do
      put('    { name: "%s", type: "%s" },', camel_case(param.name), type_text(param, true))
    end
    put "  ] },"
  end
  put "});\n"
end

local LENGTHS = { mcam_vec3 = 3, mcam_angles = 3, mcam_quat = 4 }
local ARRAYS = { float = { "f32", 2 }, double = { "f64", 3 }, uint32_t = { "u32", 2 }, bool = { "u8", 0 } }

local function element(name, offset)
  return ("heap.%s[(at + %d) >> %d]"):format(ARRAYS[name][1], offset, ARRAYS[name][2])
end

-- A number that is passed to a function, or read by a key in a variable, is boxed. So the two structs of every frame
-- have straight code.
local function put_frame_writer()
  put '/** @param {import("./core.js").Core} core @param {number} at @param {import("./types.js").Frame} frame */'
  put "export function writeFrame(core, at, frame) {\n  const heap = core.heap;"
  for _, field in ipairs(used_fields(api.structs.mcam_frame)) do
    local name, kind = camel_case(field.name), field.type.name
    put("  const %s = frame.%s;", name, name)
    if ARRAYS[kind] then
      put('  if (typeof %s === "%s") {', name, kind == "bool" and "boolean" or "number")
      put("    %s = %s%s;", element(kind, field.offset), name, kind == "bool" and " ? 1 : 0" or "")
      put("  } else if (%s !== undefined) {", name)
    else
      put("  if (%s !== undefined) {", name)
    end
    if LENGTHS[kind] then
      put('    heap.putNumbers(at + %d, %s, %d, "%s");\n  }', field.offset, name, LENGTHS[kind], name)
    else
      put('    core.write("%s", at + %d, %s, "%s");\n  }', type_text(field), field.offset, name, name)
    end
  end
  put "}\n"
end

local function put_view_reader()
  local fields = used_fields(api.structs.mcam_view)
  local blanks = { bool = "false", char = '""', uint32_t = "0", float = "0.5" }
  put "/** A fraction makes the engine keep a field as a double, which it can change in place. */"
  put "export function blankView() {\n  return {"
  for _, field in ipairs(fields) do
    local length = LENGTHS[field.type.name]
    local numbers = length
      and ("/** @type {[%s]} */ ([%s])"):format(("number"):rep(length, ", "), ("0.5"):rep(length, ", "))
    put("    %s: %s,", camel_case(field.name), numbers or blanks[field.type.name])
  end
  put "  };\n}\n"
  put '/** @param {import("./heap.js").Heap} heap @param {number} at @param {ReturnType<typeof blankView>} view */'
  put "export function readView(heap, at, view) {"
  for _, field in ipairs(fields) do
    local name, kind = camel_case(field.name), field.type.name
    if LENGTHS[kind] then
      put("  heap.getNumbers(at + %d, view.%s);", field.offset, name)
    elseif kind == "char" then
      put("  view.%s = heap.getText(%s, view.%s);", name, element("uint32_t", field.offset), name)
    else
      put("  view.%s = %s%s;", name, element(kind, field.offset), kind == "bool" and " !== 0" or "")
    end
  end
  put "}"
end

if arg[1] == "layouts" then
  put_layout_checks()
else
  put "// Made by generate.lua from the public headers. Do not edit.\n"
  for _, constant in ipairs(api.constants) do
    put("export const %s = %d;", constant.name, constant.value)
  end
  put ""
  put_enums()
  put_structs()
  put_calls()
  put_frame_writer()
  put_view_reader()
end
