# find_package(mooncam) gives the target mooncam::mooncam.
include("${CMAKE_CURRENT_LIST_DIR}/mooncam-targets.cmake")

# The Windows zip is built with MinGW, and has a second import library for MSVC.
if(MSVC AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/../../mooncam.lib")
  set_target_properties(mooncam::mooncam PROPERTIES IMPORTED_IMPLIB_RELEASE "${CMAKE_CURRENT_LIST_DIR}/../../mooncam.lib")
endif()
