add_executable(model_dump dump.c)
target_link_libraries(model_dump PRIVATE mooncam_sim)
