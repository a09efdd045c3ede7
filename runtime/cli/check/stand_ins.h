/* Markers and actors that stand in for those which sequences name, where `mooncam check` lacks their level. */
#pragma once

#include "cli/mod_tools.h"
#include "sim/level/names.h"

/* Makes one for each name in the shots of any sequence that is not among `known`. Each of those that `tested` names
 * gets a warning, unless that is null. */
void stand_ins_add(mcam_runtime *runtime, const NameList *known, const mcam_script_info *tested);
