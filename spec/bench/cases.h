/* The cases. Each prints its rows. */
#pragma once

#include "arena.h"

/* How a case is run beside its peer. */
typedef enum Condition { CONDITION_WARM, CONDITION_COLD, CONDITION_SSE2 } Condition;

/* sweeps.c */
void measure_sphere(Bench *bench, Arena *arena, Condition condition);
void measure_capsule(Bench *bench, Arena *arena, Condition condition);
void measure_fan(Bench *bench, Arena *arena, Condition condition);
void measure_build(Bench *bench, Arena *arena, Condition condition);

/* bodies.c */
void measure_bodies(Bench *bench);

/* capturing.c */
void measure_capture(Bench *bench);

/* frames.c */
void measure_frame(Bench *bench, Arena *arena, Condition condition);
void measure_follow(Bench *bench, Arena *arena, Condition condition);
void measure_triangles(Bench *bench);
void measure_cameras(Bench *bench);
void measure_copy(Bench *bench);

/* editing.c */
void measure_reload(Bench *bench);
void measure_replay(Bench *bench);
void measure_seek(Bench *bench);
void measure_mods(Bench *bench);

/* playing.c */
void measure_npcs(Bench *bench);

/* viewing.c */
void measure_viewer(Bench *bench);
void measure_viewer_art(Bench *bench);
void measure_viewer_open(Bench *bench);
