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

/* The widest that the build, the processor and the host all allow. */
Kernel kernel_choose(mcam_simd simd);

/* The last two exist only where HAS_KERNEL_SIMD128 or HAS_KERNEL_AVX2 is defined. */
Kernel kernel_portable(void);
Kernel kernel_simd128(void);
Kernel kernel_avx2(void);
