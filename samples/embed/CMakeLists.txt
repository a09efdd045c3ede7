# Small hosts, built against an installed mooncam:
#   cmake -S samples/embed -B build-embed -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-embed
cmake_minimum_required(VERSION 3.21)
project(mooncam_hosts LANGUAGES C CXX)

if(NOT TARGET mooncam::mooncam)
  find_package(mooncam 1.0 REQUIRED)
endif()

foreach(host minimal climb bump)
  add_executable(${host} ${host}.c)
  target_link_libraries(${host} PRIVATE mooncam::mooncam)
endforeach()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(BULLET IMPORTED_TARGET bullet)
endif()
if(BULLET_FOUND)
  add_executable(bullet bullet.cpp)
  set_target_properties(bullet PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_link_libraries(bullet PRIVATE mooncam::mooncam PkgConfig::BULLET)
else()
  message(STATUS "The Bullet host is left out: install libbullet-dev to build it")
endif()
