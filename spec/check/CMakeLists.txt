add_library(spec_clock MODULE clock.c)
set_target_properties(spec_clock PROPERTIES C_VISIBILITY_PRESET default)
