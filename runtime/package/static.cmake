# The static library. Hidden visibility means nothing to a static link, so inner names such as pool_add, and a private
# Lua's, would clash with the host's. A header that is put before every file renames each to mcam_inner_NAME, which asks
# nothing of the linker or the object format.

# The names that these files give to functions and variables that are not static. Each starts a line with its type.
function(mooncam_find_external_names result)
  set(names "")
  foreach(file IN LISTS ARGN)
    file(READ "${file}" text)
    # A name ends at one of these, two of which would also break a CMake list.
    string(REGEX REPLACE "[[;=]" "(" text "${text}")
    string(REGEX MATCHALL "\n[A-Za-z_][A-Za-z0-9_ *]*[ *][a-z][A-Za-z0-9_]* ?[(]" lines "${text}")
    list(FILTER lines EXCLUDE REGEX "[\n ](static|typedef) ")
    list(TRANSFORM lines REPLACE "^.*[ *]([A-Za-z0-9_]+) ?[(]$" "\\1")
    list(APPEND names ${lines})
  endforeach()
  list(FILTER names EXCLUDE REGEX "^mcam_")
  list(REMOVE_DUPLICATES names)
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# The headers are those that declare what a macro or the build defines.
set(defining_files ${sources} ${lua_sources} ${MOONCAM_STB_DIR}/stb_perlin.h
  ${CMAKE_CURRENT_SOURCE_DIR}/collide/kernel.h ${CMAKE_CURRENT_SOURCE_DIR}/mods/base.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${defining_files})
mooncam_find_external_names(renames ${defining_files})
list(TRANSFORM renames REPLACE "^.+$" "#define \\0 mcam_inner_\\0")
list(JOIN renames "\n" renames)
set(inner_names ${PROJECT_BINARY_DIR}/package/inner_names.h)
file(CONFIGURE OUTPUT ${inner_names} CONTENT "@renames@\n" @ONLY)
if(MSVC)
  target_compile_options(mooncam_objects PUBLIC "/FI${inner_names}")
else()
  target_compile_options(mooncam_objects PUBLIC "SHELL:-include \"${inner_names}\"")
endif()

add_library(mooncam STATIC $<TARGET_OBJECTS:mooncam_objects>)
set_target_properties(mooncam PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(mooncam INTERFACE ${needed_flags})
