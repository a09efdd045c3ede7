# Gives mooncam_objects its Lua: the system's, or a private copy for a host that has another Lua of its own.
# Sets lua_flags to what a consumer of the static library must link.
if(NOT MOONCAM_LUA_SOURCE_DIR)
  pkg_search_module(MOONCAM_LUA IMPORTED_TARGET lua5.4 lua-5.4 lua54)
  if(NOT MOONCAM_LUA_FOUND)
    message(FATAL_ERROR "mooncam needs Lua 5.4. Install it (liblua5.4-dev), or set MOONCAM_LUA_SOURCE_DIR to its source.")
  endif()
  target_link_libraries(mooncam_objects PUBLIC PkgConfig::MOONCAM_LUA)
  set(lua_flags ${MOONCAM_LUA_LDFLAGS})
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

# The core and the libraries that the sandbox opens. The project's hidden visibility keeps every name private.
set(lua_sources
  lapi lcode lctype ldebug ldo ldump lfunc lgc llex lmem lobject lopcodes lparser lstate lstring ltable ltm lundump lvm
  lzio lauxlib lbaselib lmathlib lstrlib ltablib lutf8lib)
list(TRANSFORM lua_sources REPLACE "^.+$" "${lua_folder}/\\0.c")
target_sources(mooncam_objects PRIVATE ${lua_sources})
target_include_directories(mooncam_objects SYSTEM BEFORE PUBLIC "${lua_folder}")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(${lua_sources} PROPERTIES COMPILE_OPTIONS -w)
endif()
set(lua_flags "")
