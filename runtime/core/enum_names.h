/* What captures and scripts call the values of public enums. Each is in its enum's order, and ends with null. */
#pragma once

extern const char *const shake_space_names[], *const body_shape_names[], *const marker_kind_names[];
