# Only the headers of cglm and stb are needed. pkg-config, where there is one, says where to look first.
function(mooncam_find_headers variable package header)
  if(PKG_CONFIG_FOUND AND NOT ${variable})
    pkg_check_modules(MOONCAM_FOUND_${package} QUIET ${package})
  endif()
  find_path(${variable} ${header} HINTS ${MOONCAM_FOUND_${package}_INCLUDE_DIRS} PATH_SUFFIXES ${package}
    DOC "The folder that holds ${header}")
  if(NOT EXISTS "${${variable}}/${header}")
    message(FATAL_ERROR "mooncam needs the headers of ${package}. Install them (lib${package}-dev), or set ${variable} "
                        "to the folder that holds ${header}.")
  endif()
endfunction()
mooncam_find_headers(MOONCAM_CGLM_DIR cglm cglm/struct.h)
mooncam_find_headers(MOONCAM_STB_DIR stb stb_perlin.h)

# The library's objects, which the specs' module links too, so that it can reach what is not exported.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  core/*.c math/*.c collide/*.c camera/*.c motion/*.c mods/*.c sandbox/*.c script/*.c frame/*.c api/*.c)
list(FILTER sources EXCLUDE REGEX "_process\\.c$") # the command's part of the platform
add_library(mooncam_objects OBJECT ${sources})
target_include_directories(mooncam_objects PUBLIC include .)
target_include_directories(mooncam_objects SYSTEM PUBLIC ${MOONCAM_CGLM_DIR} ${MOONCAM_STB_DIR})
if(WIN32 AND NOT MOONCAM_STATIC)
  target_compile_definitions(mooncam_objects PRIVATE MCAM_BUILDING_SHARED)
endif()
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # A frame makes dozens of small calls into Lua, and this takes a jump off each.
  target_compile_options(mooncam_objects PRIVATE -fno-plt)
endif()
set(MOONCAM_LIBRARY_FLAGS "" CACHE STRING "A list of options for compiling and linking the library, but not the command")
mark_as_advanced(MOONCAM_LIBRARY_FLAGS)
target_compile_options(mooncam_objects PRIVATE ${MOONCAM_LIBRARY_FLAGS})
target_link_options(mooncam_objects INTERFACE ${MOONCAM_LIBRARY_FLAGS})
include(collide/kernels.cmake)
include(mods/base.cmake)
include(package/lua.cmake)

# What the objects need beside themselves, as linker flags, which mean the same on the machine of a consumer.
set(needed_flags ${lua_flags})
if(MOONCAM_ZIP AND ZIP_FOUND)
  list(APPEND needed_flags ${ZIP_LDFLAGS})
endif()
if(UNIX)
  set(system_libraries m ${CMAKE_DL_LIBS})
  target_link_libraries(mooncam_objects PUBLIC ${system_libraries})
  list(TRANSFORM system_libraries PREPEND -l)
  list(APPEND needed_flags ${system_libraries})
endif()

if(MOONCAM_STATIC)
  include(package/static.cmake)
else()
  add_library(mooncam SHARED)
  target_link_libraries(mooncam PRIVATE mooncam_objects)
  set_target_properties(mooncam PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(MINGW)
    # The name that MSVC gives it, and none of the compiler's own DLLs to ship beside it.
    set_target_properties(mooncam PROPERTIES PREFIX "")
    target_link_options(mooncam PRIVATE -static-libgcc)
  endif()
endif()
add_library(mooncam::mooncam ALIAS mooncam)
target_include_directories(mooncam PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(mooncam PROPERTIES MOONCAM_NEEDED_FLAGS "${needed_flags}")

if(MOONCAM_COMMAND)
  # The library hides core/ and math/, so the command has its own copy of them.
  file(GLOB_RECURSE common_sources CONFIGURE_DEPENDS core/*.c math/*.c)
  list(FILTER common_sources EXCLUDE REGEX "/value_calls\\.c$")
  add_library(mooncam_common STATIC ${common_sources})
  target_include_directories(mooncam_common PUBLIC .)
  target_include_directories(mooncam_common SYSTEM PUBLIC ${MOONCAM_CGLM_DIR} ${MOONCAM_STB_DIR})
  target_link_libraries(mooncam_common PUBLIC mooncam ${system_libraries})

  add_subdirectory(sim)
  add_subdirectory(score)
  add_subdirectory(viewer)
  add_subdirectory(cli)
  include(GNUInstallDirs)
  file(RELATIVE_PATH data_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/mooncam)
  file(REAL_PATH ${PROJECT_BINARY_DIR} build_folder)
  set_property(SOURCE cli/folders.c TARGET_DIRECTORY mooncam_command PROPERTY COMPILE_DEFINITIONS
    "MOONCAM_DATA_FROM_COMMAND=\"${data_from_command}\"" "MOONCAM_BUILD_DIR=\"${build_folder}\"")
endif()
