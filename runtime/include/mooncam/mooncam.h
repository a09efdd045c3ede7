/* mooncam: a game camera that you write in Lua and edit while you play. This header includes all the others. */
#ifndef MOONCAM_H
#define MOONCAM_H

#include "mooncam/base.h"
#include "mooncam/camera.h"
#include "mooncam/capture.h"
#include "mooncam/collision.h"
#include "mooncam/flat.h"
#include "mooncam/inspect.h"
#include "mooncam/mods.h"
#include "mooncam/montage.h"
#include "mooncam/motion.h"
#include "mooncam/runtime.h"
#include "mooncam/scene.h"
#include "mooncam/value.h"

#endif
