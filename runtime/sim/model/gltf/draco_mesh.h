/* Draco's decoder, which has only a C++ interface. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

/* Null when the data is damaged. */
DracoMesh *draco_mesh_decode(const uint8_t *bytes, size_t length, uint32_t *vertex_count, uint32_t *triangle_count);
void draco_mesh_free(DracoMesh *mesh);

/* Writes three indices for each triangle. */
void draco_mesh_indices(const DracoMesh *mesh, uint32_t *indices);

/* Writes `width` numbers for each vertex, with whole numbers not normalised. Returns how many of them the attribute
 * has: 0 when there is no such attribute. */
uint32_t draco_mesh_attribute(DracoMesh *mesh, uint32_t id, uint32_t width, float *numbers);

#ifdef __cplusplus
}
#endif
