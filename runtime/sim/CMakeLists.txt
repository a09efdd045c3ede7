enable_language(CXX)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(DRACO REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.14)
pkg_check_modules(QHULL REQUIRED IMPORTED_TARGET qhull_r)
# meshoptimizer has no pkg-config file.
find_path(MOONCAM_MESHOPTIMIZER_DIR meshoptimizer.h REQUIRED)
find_library(MOONCAM_MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(mooncam_sim STATIC ${sources} model/gltf/draco_mesh.cpp)
target_compile_features(mooncam_sim PRIVATE cxx_std_17)
if(MOONCAM_SANITIZE)
  # clang has this check only in programs that are linked as C++.
  set_property(SOURCE model/gltf/draco_mesh.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
target_include_directories(mooncam_sim SYSTEM PRIVATE ${MOONCAM_MESHOPTIMIZER_DIR})
target_link_libraries(mooncam_sim PUBLIC mooncam_common PkgConfig::JANSSON
  PRIVATE PkgConfig::ASSIMP PkgConfig::DRACO PkgConfig::QHULL ${MOONCAM_MESHOPTIMIZER_LIBRARY} stdc++)
