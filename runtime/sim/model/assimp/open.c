#include <assimp/cimport.h>

#include "sim/model/assimp/import.h"
#include "sim/model/obj_text.h"

static struct aiFile *open_unchanged(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)mode;
    return mesh_stream_open(mesh_files_open(files, path));
}

const struct aiScene *assimp_open(ModelReader *reader)
{
    MeshFiles files = {reader->source.path, reader->side_files};
    const bool is_obj = path_has_extension(files.path, ".obj");
    if (is_obj && !obj_check(files.path, reader->fault)) {
        reader->has_failed = true;
        return NULL;
    }
    const struct aiScene *scene =
        is_obj ? obj_import(&files, 0)
               : aiImportFileEx(files.path, 0, &(struct aiFileIO){open_unchanged, mesh_stream_close, (char *)&files});
    if (!scene) {
        reader_fail(reader, NOT_A_MESH "%s", aiGetErrorString());
    }
    return scene;
}
