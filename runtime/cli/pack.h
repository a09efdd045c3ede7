/* Writing a zip that is the same, byte for byte, for the same files. */
#pragma once

#include "sim/files.h"

/* `names` are paths from `folder`, in the order to store them. */
bool pack_zip(const char *folder, char *const *names, size_t count, FILE *output, Fault *fault);
