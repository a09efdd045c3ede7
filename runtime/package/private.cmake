# What a build with the system's Lua puts in a package: the same objects, linked again with a private Lua. The install
# component `private_lua` fetches Lua's source, builds that library and installs it over the other.
if(MOONCAM_STATIC)
  install(CODE [[message(FATAL_ERROR "A packaged static library needs a private Lua: set MOONCAM_LUA_SOURCE_DIR.")]]
          COMPONENT private_lua EXCLUDE_FROM_ALL)
  return()
endif()

set(lua_link ${generated}/lua)
add_custom_command(
  OUTPUT ${lua_link}.found
  COMMAND sh -c [[folder=$("$0" "$1") && ln -sfn "$folder" "$2" && touch "$2.found"]]
          ${PROJECT_SOURCE_DIR}/spec/tools/lua-source ${PROJECT_BINARY_DIR}/lua ${lua_link}
  VERBATIM)
add_library(mooncam_private SHARED EXCLUDE_FROM_ALL
  $<TARGET_OBJECTS:mooncam_objects> ${generated}/private_lua.c ${lua_link}.found)
target_include_directories(mooncam_private SYSTEM PRIVATE ${lua_link}/src ${lua_link})
get_target_property(libraries mooncam MOONCAM_NEEDED_FLAGS)
list(FILTER libraries EXCLUDE REGEX "^-llua")
target_link_libraries(mooncam_private PRIVATE ${libraries})
set_target_properties(mooncam_private PROPERTIES
  OUTPUT_NAME mooncam VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/private)

install(CODE "
  execute_process(COMMAND [[${CMAKE_COMMAND}]] --build [[${PROJECT_BINARY_DIR}]] --target mooncam_private
                  OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE has_failed)
  if(has_failed)
    message(FATAL_ERROR \"\${log}\\nNo library with a private Lua was built. Set MOONCAM_LUA_SOURCE_DIR to Lua 5.4's source.\")
  endif()
  file(REMOVE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:mooncam_private>\")"
  COMPONENT private_lua EXCLUDE_FROM_ALL)
install(TARGETS mooncam_private LIBRARY COMPONENT private_lua EXCLUDE_FROM_ALL)
install_lua_licence(${lua_link} COMPONENT private_lua EXCLUDE_FROM_ALL)
