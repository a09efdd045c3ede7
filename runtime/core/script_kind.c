#include "core/script_kind.h"

const ScriptKind script_kinds[SCRIPT_KIND_COUNT] = {
    [MCAM_SCRIPT_MODE] = {"mode", "a mode", "modes", "modes/"},
    [MCAM_SCRIPT_RULE] = {"rule", "a rule", "rules", "scripts/rules/"},
    [MCAM_SCRIPT_LAYER] = {"layer", "a layer", "layers", "scripts/layers/"},
    [MCAM_SCRIPT_SHAKE] = {"shake", "a shake", "shakes", "scripts/shakes/"},
    [MCAM_SCRIPT_CHOOSER] = {"chooser", "a chooser", "choosers", "scripts/choosers/"},
    [MCAM_SCRIPT_MONTAGE] = {"montage", "a montage", "montages", "scripts/montages/"},
    [MCAM_SCRIPT_SETTINGS] = {"settings", "a settings script", "settings", "scripts/settings/"},
    [MCAM_SCRIPT_SEQUENCE] = {"sequence", "a sequence", "sequences", "scripts/sequences/"},
};
