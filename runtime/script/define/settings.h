/* The params that C reads from each script in scripts/settings. An arm's are also the options of its stage. */
#pragma once

#include "script/data/reader.h"

extern const Option feel_options[], retract_options[], slide_options[], foresee_options[], glide_options[];
