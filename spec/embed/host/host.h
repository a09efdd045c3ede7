/* A small game that embeds the library. Each scenario prints what went wrong, and its status is then 1. */
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <mooncam/mooncam.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct Options {
    bool other_axes; /* Z up, X forward, left-handed, in centimetres */
    bool callbacks;  /* the host's own collision */
    bool own_files;  /* mods come through mcam_files */
    bool reenters;   /* its callbacks call the library */
    bool stays;      /* the origin is never shifted */
    const char *mods[4];
    const char *mode;
    const char *capture;
    int capture_from; /* the frame before which it starts */
    int crash_at;     /* the frame before which the process is killed, or 0 */
    int fps;
    int refuse_every; /* 1 to refuse each request in turn, 2 for every second, and so on */
} Options;

/* An allocator that counts, checks the sizes that it is told, and refuses on demand. */
typedef struct Heap {
    long requests;
    long refuse_from, refuse_to; /* the requests to refuse, counted from 1 */
    long refusals, blocks;
} Heap;

typedef struct Host {
    Options options;
    Heap heap;
    mcam_runtime *runtime;
    mcam_camera_id camera;
    mcam_vec3 origin; /* the sum of its shifts, in metres and the default axes */
    int faults;
    long reentries;
    int memory_errors;
    bool frame_failed; /* an update ran out of memory, which is the one failure that may change the views */
} Host;

/* A view in metres and the default axes, with the origin's shifts undone. */
typedef struct Shot {
    mcam_vec3 eye, forward, right, heard;
    mcam_angles rotation;
    float fov, near_plane;
    bool cut;
    char mode[MCAM_MAX_NAME + 1];
} Shot;

/* host.c */

__attribute__((format(printf, 2, 3))) void fault(Host *host, const char *format, ...);

/* Any failure but for memory that was refused is a fault. True when a call that was refused deserves another try. */
bool should_retry(Host *host, mcam_status status, const char *call, int tries);
#define TRY(host, call) for (int tries = 0; should_retry(host, call, #call, tries); tries++)

/* Makes the runtime, with the yard, the mods and a camera. */
void host_open(Host *host);
void host_close(Host *host);

/* From metres and the default axes to the host's, and back. */
float length_out(const Host *host, float metres);
mcam_vec3 vector_out(const Host *host, mcam_vec3 vector);
mcam_vec3 place_out(const Host *host, mcam_vec3 place);
mcam_vec3 vector_in(const Host *host, mcam_vec3 vector);
mcam_vec3 place_in(const Host *host, mcam_vec3 place);

/* yard.c */

void yard_add_bodies(Host *host);
mcam_collision yard_callbacks(Host *host);
void yard_print_level(void);

/* tour.c */

enum { TOUR_SECONDS = 12 };

/* Plays a game that says everything that a camera can be told. Gives a shot for each frame, for free(). */
Shot *tour_play(Host *host, int *count);
bool shot_equal(const Shot *a, const Shot *b);

/* With the option `reenters`, makes every kind of call, and wants each refused. */
void call_from_callback(Host *host);

/* The scenarios that need a file of their own. */
void refuse_in_turn(Host *host);
void misuse(Host *host);
void vary_sizes(Host *host);
void print_lines(Host *host);
