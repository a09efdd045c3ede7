/* What the viewer's own keys and buttons do. */
#pragma once

#include "viewer/app/state.h"

void commands_run(Viewer *viewer, ViewerCommand command);
