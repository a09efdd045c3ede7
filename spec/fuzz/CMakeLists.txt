# With MOONCAM_FUZZ, libFuzzer drives the harnesses. Without it they only replay the files that they are given.
option(MOONCAM_FUZZ "Link the fuzzing harnesses to libFuzzer, as spec/fuzz/run does" OFF)

add_library(fuzz_kit OBJECT kit.c)
target_compile_definitions(fuzz_kit PUBLIC FUZZ_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(fuzz_kit PUBLIC mooncam_sim)
if(MOONCAM_FUZZ)
  target_sources(fuzz_kit PRIVATE mutate.c)
  target_link_options(fuzz_kit INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz_kit PRIVATE replay.c)
endif()

foreach(harness take level manifest tuning bindings mesh zip capture image)
  add_executable(fuzz_${harness} ${harness}.c)
  target_link_libraries(fuzz_${harness} PRIVATE fuzz_kit)
endforeach()

target_sources(fuzz_image PRIVATE ${PROJECT_SOURCE_DIR}/runtime/viewer/render/bitmap.c)
target_include_directories(fuzz_image SYSTEM PRIVATE ${MOONCAM_STB_DIR})
target_compile_definitions(fuzz_image PRIVATE LONGEST_SIDE=512)
if(MOONCAM_FUZZ)
  # For an empty chunk of a PNG, the decoder copies no bytes to a null pointer.
  target_compile_options(fuzz_image PRIVATE -fno-sanitize=pointer-overflow,nonnull-attribute)
endif()
