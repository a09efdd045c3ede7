# Keeps the functions of a usual frame side by side in the shared library, so that a frame whose caches are cold touches
# fewer pages. `spec/bench/footprint --write` lists them in hot.txt. A name that is missing or stale costs only speed.
if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/hot.txt)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/hot.txt hot_sections)
list(TRANSFORM hot_sections REPLACE "^.+$" ".text.\\0 .text.\\0.*")
list(JOIN hot_sections "\n" hot_sections)
set(hot_script ${PROJECT_BINARY_DIR}/package/hot.ld)
# The kernels have the same names, and most processors run the widest.
if(MOONCAM_TARGETS_X64)
  set(other_kernels "*/kernel.c.o *SIMD128*")
else()
  set(other_kernels "*/kernel.c.o")
endif()
file(CONFIGURE OUTPUT ${hot_script} @ONLY CONTENT
  "SECTIONS { .text.frame : { EXCLUDE_FILE(@other_kernels@) *(\n@hot_sections@\n) } } INSERT BEFORE .text;\n")

include(CheckLinkerFlag)
check_linker_flag(C "-T;${hot_script}" MOONCAM_CAN_ORDER_CODE)
if(MOONCAM_CAN_ORDER_CODE)
  target_compile_options(mooncam_objects PRIVATE -ffunction-sections)
  target_link_options(mooncam PRIVATE "-T${hot_script}")
  set_property(TARGET mooncam APPEND PROPERTY LINK_DEPENDS ${hot_script})
endif()
