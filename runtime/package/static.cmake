# The static library. Hidden visibility means nothing to a static link, so inner names such as pool_add, and a private
# Lua's, would clash with the host's. On ELF the objects are linked into one, in which only the mcam_ names stay global.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY)
  # A partial link needs machine code, whatever the host's own link-time optimisation.
  set_target_properties(mooncam_objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(mooncam_objects PRIVATE -fno-lto)
  set(whole ${CMAKE_CURRENT_BINARY_DIR}/mooncam${CMAKE_C_OUTPUT_EXTENSION})
  add_custom_command(
    OUTPUT ${whole}
    COMMAND ${CMAKE_LINKER} -r -o ${whole} $<TARGET_OBJECTS:mooncam_objects>
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${whole}
    DEPENDS mooncam_objects $<TARGET_OBJECTS:mooncam_objects>
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(mooncam STATIC ${whole})
else()
  add_library(mooncam STATIC $<TARGET_OBJECTS:mooncam_objects>)
endif()
set_target_properties(mooncam PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(mooncam INTERFACE ${needed_flags})
