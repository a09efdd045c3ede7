add_executable(soak soak.c input.c disturb.c twins.c)
target_link_libraries(soak PRIVATE mooncam_sim)
