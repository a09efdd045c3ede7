# Gives mooncam_objects its Lua: the system's, or a private copy that cannot mix with another Lua in the process.
# Sets lua_flags to what a consumer of the static library must link, and lua_sources to the private copy's files.

# The private copy as one file: the core, and the libraries that the sandbox opens. The project's hidden visibility keeps
# every name private. Lua would seed its hash of strings from the clock, which `#t` shows on a table with holes.
set(lua_parts
  lapi lcode lctype ldebug ldo ldump lfunc lgc llex lmem lobject lopcodes lparser lstate lstring ltable ltm lundump lvm
  lzio lauxlib lbaselib lmathlib lstrlib ltablib lutf8lib)
list(TRANSFORM lua_parts REPLACE "^.+$" "#include <\\0.c>" OUTPUT_VARIABLE lua_includes)
list(JOIN lua_includes "\n" lua_includes)
set(private_lua ${PROJECT_BINARY_DIR}/package/private_lua.c)
file(CONFIGURE OUTPUT ${private_lua} @ONLY CONTENT [[
#define LUA_CORE
#define LUA_LIB
#define ltable_c
#define lvm_c
#define luai_makeseed(state) 0u
@lua_includes@
]])
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # Unoptimised, the interpreter takes 3 KiB of stack a call, and a debug build would stop scripts that a release runs.
  # The project's warnings are not for Lua's source.
  set_source_files_properties(${private_lua} DIRECTORY . ${PROJECT_SOURCE_DIR} PROPERTIES COMPILE_OPTIONS "-O2;-w")
endif()

if(NOT MOONCAM_LUA_SOURCE_DIR)
  if(PKG_CONFIG_FOUND)
    pkg_search_module(MOONCAM_LUA IMPORTED_TARGET lua5.4 lua-5.4 lua54)
  endif()
  if(NOT MOONCAM_LUA_FOUND)
    message(FATAL_ERROR "mooncam needs Lua 5.4. Set MOONCAM_LUA_SOURCE_DIR to its source, or install it (liblua5.4-dev) "
                        "with pkg-config.")
  endif()
  target_link_libraries(mooncam_objects PUBLIC PkgConfig::MOONCAM_LUA)
  set(lua_flags ${MOONCAM_LUA_LDFLAGS})
  set(lua_sources "")
  return()
endif()

# A release keeps its source in src/, and Lua's own repository at the top.
get_filename_component(lua_folder "${MOONCAM_LUA_SOURCE_DIR}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
if(EXISTS "${lua_folder}/src/lapi.c")
  string(APPEND lua_folder /src)
endif()
if(NOT EXISTS "${lua_folder}/lapi.c" OR NOT EXISTS "${lua_folder}/lua.h")
  message(FATAL_ERROR "MOONCAM_LUA_SOURCE_DIR must hold Lua 5.4's source, but there is no lapi.c with a lua.h in "
                      "${lua_folder} or its src/")
endif()
file(STRINGS "${lua_folder}/lua.h" lua_version REGEX "^#define[ \t]+LUA_VERSION_NUM[ \t]+504")
if(NOT lua_version)
  message(FATAL_ERROR "MOONCAM_LUA_SOURCE_DIR must hold Lua 5.4, but ${lua_folder}/lua.h is of another version")
endif()

target_sources(mooncam_objects PRIVATE ${private_lua})
target_include_directories(mooncam_objects SYSTEM BEFORE PUBLIC "${lua_folder}")
set(lua_flags "")
list(TRANSFORM lua_parts REPLACE "^.+$" "\\0.c" OUTPUT_VARIABLE lua_sources)
list(TRANSFORM lua_sources PREPEND "${lua_folder}/")
