#include "sim/take/meshes_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/take_writer.h"
#include "sim/files.h"

/* Three vertices for each triangle that a level may have. */
#define MAX_VERTICES 60000000U

enum { MARK_BYTES = sizeof TAKE_MESHES_MARK - 1 };

/* Every system that the command builds for is little-endian, as the file is. */
_Static_assert(sizeof(mcam_vec3) == TAKE_VERTEX_BYTES, "a vertex is three float32");

char *meshes_path(const char *take_path)
{
    return must_format("%s" TAKE_MESHES_SUFFIX, take_path);
}

static bool read_on(MeshVertices *vertices, FILE *file, const char *path, uint64_t count, Fault *fault)
{
    char mark[MARK_BYTES];
    if (fread(mark, MARK_BYTES, 1, file) != 1 || memcmp(mark, TAKE_MESHES_MARK, MARK_BYTES) != 0) {
        return fault_at(fault, path, 0, "not a capture's meshes: it does not start with \"" TAKE_MESHES_MARK "\"");
    }
    const uint64_t size = disk_look(path).size;
    const uint64_t held = size > MARK_BYTES ? (size - MARK_BYTES) / sizeof(mcam_vec3) : 0;
    if (count > held) {
        return fault_at(fault, path, 0,
                        "it has %llu vertices, and this line needs %llu; it is cut short, or from another capture",
                        (unsigned long long)held, (unsigned long long)count);
    }
    if (count > MAX_VERTICES) {
        return fault_at(fault, path, 0, "it is over the limit of %u vertices", MAX_VERTICES);
    }
    (void)ARRAY_RESERVE(&must_allocator, vertices, (size_t)count);
    const size_t added = (size_t)count - vertices->count;
    if (!disk_seek(file, MARK_BYTES + (int64_t)(vertices->count * sizeof(mcam_vec3)), SEEK_SET) ||
        fread(vertices->items + vertices->count, sizeof(mcam_vec3), added, file) != added) {
        return fault_at(fault, path, 0, "cannot read the meshes");
    }
    for (uint32_t i = vertices->count; i < count; i++) {
        const mcam_vec3 vertex = vertices->items[i];
        if (!isfinite(vertex.x) || !isfinite(vertex.y) || !isfinite(vertex.z)) {
            return fault_at(fault, path, 0, "vertex %u is not finite", i);
        }
    }
    vertices->count = (uint32_t)count;
    return true;
}

bool meshes_read(MeshVertices *vertices, const char *take_path, uint64_t count, Fault *fault)
{
    if (count <= vertices->count) {
        return true;
    }
    if (!take_path || strcmp(take_path, "-") == 0) {
        return fault_set(fault, "a capture with meshes must be given by its path, since they are in a file beside it");
    }
    char *path = meshes_path(take_path);
    const DiskKind kind = disk_look(path).kind;
    FILE *file = NULL;
    if (kind == DISK_FILE) {
        file = file_open(path, "capture's meshes", fault);
    } else {
        fault_at(fault, path, 0, "%s; a capture needs its file of meshes beside it",
                 kind == DISK_NOTHING ? "there is no such file" : "this is no ordinary file");
    }
    const bool is_read = file && read_on(vertices, file, path, count, fault);
    if (file) {
        fclose(file);
    }
    free(path);
    return is_read;
}

bool meshes_save(const MeshVertices *vertices, const char *take_path, Fault *fault)
{
    char *path = meshes_path(take_path);
    Output output;
    const bool is_open = output_open(&output, path, OUTPUT_MESHES, false, fault);
    free(path);
    if (!is_open) {
        return false;
    }
    fputs(TAKE_MESHES_MARK, output.file);
    fwrite(vertices->items, sizeof(mcam_vec3), vertices->count, output.file);
    return output_finish(&output, fault);
}
