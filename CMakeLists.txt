cmake_minimum_required(VERSION 3.21)
project(mooncam VERSION 1.0.0 LANGUAGES C DESCRIPTION "A game camera that you write in Lua and edit while you play")

option(MOONCAM_COMMAND "Build the mooncam command, with its viewer" ${PROJECT_IS_TOP_LEVEL})
option(MOONCAM_SPECS "Build the specs' test-only module" OFF)
option(MOONCAM_SANITIZE "Build with ASan and UBSan" OFF)
option(MOONCAM_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -fno-math-errno)
  if(MOONCAM_WERROR)
    add_compile_options(-Werror)
  endif()
  if(MOONCAM_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
  endif()
endif()

# Aligned vector types crash inside Lua userdata.
add_compile_definitions(CGLM_ALL_UNALIGNED)

find_package(PkgConfig REQUIRED)
add_subdirectory(runtime)
if(MOONCAM_SPECS)
  add_subdirectory(spec/native)
endif()
