/* Asking choosers. Every mod's file of a name takes part, each in its own state and with its own params and picks. */
#pragma once

#include "script/run/camera_scripts.h"

/* One file's instance. */
typedef struct ChooserFile {
    uint32_t instance;
    double time; /* at which it was last asked */
    uint64_t asked;
} ChooserFile;

typedef struct Choosers {
    FrameScratch scratch;
    CameraScripts scripts;
    ARRAY(ChooserFile) files;
    ARRAY(uint32_t) order; /* the files that take part in this question, first to last */
    ValueBox facts, result;
    CameraState camera; /* makes no view: it is what the bindings work on */
} Choosers;

/* `choosers` must be zeroed, and must not move. */
void choosers_init(Choosers *choosers, Scripts *scripts, const Scene *scene, const World *world);

/* A zeroed one is allowed. */
void choosers_free(Choosers *choosers);
void choosers_reset(Choosers *choosers, uint64_t seed);

/* Answers `facts` in `result`, which is left empty when there is no answer. False when out of memory. */
bool choosers_ask(Choosers *choosers, const char *name, double time);
