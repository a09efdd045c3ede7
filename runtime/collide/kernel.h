/* The hot part of every query, from the tree of bodies down to single triangles. kernel.c is compiled once for each
 * instruction set, and a world picks one when it is created. */
#pragma once

#include "collide/query.h"
#include "collide/tree.h"

typedef struct Bodies {
    Pool pool; /* of Body */
    Tree tree; /* of the pool's indices */
} Bodies;

typedef struct Kernel {
    void (*sweep)(const Bodies *bodies, Sweep *sweep);     /* of one feeler */
    void (*sweep_fan)(const Bodies *bodies, Sweep *sweep); /* clears the hits itself */
    void (*overlap)(const Bodies *bodies, Overlap *overlap);
} Kernel;

Kernel kernel_portable(void);

/* Only where HAS_X86_KERNELS is defined. */
Kernel kernel_sse2(void);
Kernel kernel_avx2(void);
