# A game for the specs of embedding. Like any other, it has only the public headers and what the library exports.
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(embed_host ${sources})
target_compile_definitions(embed_host PRIVATE _DEFAULT_SOURCE)
target_link_libraries(embed_host PRIVATE mooncam::mooncam Threads::Threads m)
