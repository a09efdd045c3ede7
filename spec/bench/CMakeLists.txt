set(MOONCAM_JOLT_PREFIX "" CACHE PATH "Where the benchmark's peer, Jolt Physics 5.5, is installed; empty for no peer")

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mooncam_bench ${sources})
target_link_libraries(mooncam_bench PRIVATE mooncam_sim)
target_compile_definitions(mooncam_bench PRIVATE
  "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"" "BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")

if(MOONCAM_JOLT_PREFIX)
  enable_language(CXX)
  find_library(jolt Jolt PATHS ${MOONCAM_JOLT_PREFIX}/lib ${MOONCAM_JOLT_PREFIX}/lib64 NO_DEFAULT_PATH NO_CACHE REQUIRED)

  # These must be the options that Jolt itself was built with, which it checks. They are conda-forge's.
  add_library(mooncam_peer OBJECT jolt.cpp)
  set_target_properties(mooncam_peer PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_compile_options(mooncam_peer PRIVATE -fno-rtti -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
  target_compile_definitions(mooncam_peer PRIVATE
    NDEBUG JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM
    JPH_USE_AVX2 JPH_USE_AVX JPH_USE_SSE4_1 JPH_USE_SSE4_2 JPH_USE_LZCNT JPH_USE_TZCNT JPH_USE_F16C)
  target_include_directories(mooncam_peer SYSTEM PRIVATE ${MOONCAM_JOLT_PREFIX}/include)
  target_link_libraries(mooncam_peer PRIVATE mooncam)

  target_link_libraries(mooncam_bench PRIVATE mooncam_peer ${jolt})
  target_compile_definitions(mooncam_bench PRIVATE HAS_JOLT)
  # Jolt may need a newer C++ library than the system's, and has it in its prefix.
  target_link_directories(mooncam_bench PRIVATE ${MOONCAM_JOLT_PREFIX}/lib)
endif()
