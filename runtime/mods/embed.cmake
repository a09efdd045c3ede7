# Compiles files into a target as text. The build runs this file again as a script, to write the C.
if(CMAKE_SCRIPT_MODE_FILE)
  file(STRINGS ${ARRAY}.txt paths ENCODING UTF-8)
  set(texts "")
  set(rows "")
  set(index 0)
  foreach(path IN LISTS paths)
    file(READ "${ROOT}/${path}" bytes HEX)
    file(READ "${ROOT}/${path}" text)
    # Lua without its comments and indents, each line where it was. One with a long string is left whole.
    if(STRIP AND NOT text MATCHES "\\[=*\\[[^]\n]*\n")
      string(REGEX REPLACE "\n +" "\n" text "\n${text}")
      string(REGEX REPLACE "\n--[^[\n][^\n]*" "\n" text "${text}")
      string(REGEX REPLACE " -- [^]\"'\n]*\n" "\n" text "${text}")
      string(SUBSTRING "${text}" 1 -1 text)
      string(HEX "${text}" bytes)
    endif()
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND texts "static const unsigned char text_${index}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${path}\", text_${index}, sizeof text_${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE ${ARRAY}.c "/* Written by embed.cmake. */\n#include \"${HEADER}\"\n\n${texts}\n"
                        "const ${TYPE} ${ARRAY}[] = {\n${rows}    {NULL, NULL, 0},\n};\n")
  return()
endif()

# Defines `const TYPE ARRAY[]`, which HEADER declares: {path, text, length} for each further argument, a path from the
# root of the source tree, and then one with no path.
function(mooncam_embed target header type array)
  set(paths ${ARGN})
  # The list is rewritten only when it changes, so that a deleted file leaves the target too.
  list(JOIN paths "\n" lines)
  file(CONFIGURE OUTPUT ${array}.txt CONTENT "@lines@\n" @ONLY)
  list(TRANSFORM paths PREPEND "${PROJECT_SOURCE_DIR}/")
  add_custom_command(
    OUTPUT ${array}.c
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DHEADER=${header} -DTYPE=${type} -DARRAY=${array}
            -DSTRIP=${mooncam_strips_lua} -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${paths} "${CMAKE_CURRENT_BINARY_DIR}/${array}.txt" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${array}.c")
endfunction()
