# find_package(mooncam) gives the target mooncam::mooncam.
include("${CMAKE_CURRENT_LIST_DIR}/mooncam-targets.cmake")
