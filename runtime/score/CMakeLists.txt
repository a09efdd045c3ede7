file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mooncam_score STATIC ${sources})
target_link_libraries(mooncam_score PUBLIC mooncam_sim)
