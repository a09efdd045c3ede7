#include "sim/level/gltf_file.h"

#include <assimp/cimport.h>
#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "sim/files.h"

/* Free the result. */
static char *percent_decoded(const char *text)
{
    char *decoded = must_allocate(strlen(text) + 1, 1);
    for (char *end = decoded; *text; end++) {
        if (text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *end = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 3;
        } else {
            *end = *text++;
        }
    }
    return decoded;
}

static void pass_byte_order_mark(FILE *file)
{
    char start[4] = "";
    if (fread(start, 1, sizeof start - 1, file) == 0 || utf8_mark_length(start) == 0) {
        fseek(file, 0, SEEK_SET);
    }
}

/* assimp joins the level's folder, which is no URI, to the URI. */
static FILE *open_decoded(const struct aiFileIO *files, const char *path)
{
    const char *level = ((const MeshFiles *)files->UserData)->path;
    const char *slash = strrchr(level, '/');
    const size_t folder = slash ? (size_t)(slash - level) + 1 : 0;
    if (strncmp(path, level, folder) != 0) {
        return NULL;
    }
    char *name = percent_decoded(path + folder);
    char *beside = path_beside(level, name);
    FILE *file = mesh_files_open(files, beside);
    free(beside);
    free(name);
    return file;
}

static struct aiFile *open_part(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)mode;
    FILE *file = mesh_files_open(files, path);
    if (file && path_has_extension(path, ".gltf")) {
        pass_byte_order_mark(file);
    }
    return mesh_stream_open(file ? file : open_decoded(files, path));
}

const struct aiScene *gltf_import(MeshFiles *mesh, unsigned steps)
{
    struct aiFileIO files = {.OpenProc = open_part, .CloseProc = mesh_stream_close, .UserData = (char *)mesh};
    return aiImportFileEx(mesh->path, steps, &files);
}

static void explain_text(FILE *file, const char *path, Fault *fault)
{
    const int first = fgetc(file);
    const int second = fgetc(file);
    if (first == 0xFF || first == 0xFE || first == 0 || second == 0) {
        fault_at(fault, path, 1, "the file is UTF-16, or not text; save it as UTF-8");
        return;
    }
    fseek(file, 0, SEEK_SET);
    pass_byte_order_mark(file);
    json_error_t error;
    json_t *json = json_loadf(file, JSON_DECODE_INT_AS_REAL, &error);
    if (!json) {
        fault_at(fault, path, error.line, "not JSON, at column %d: %s", error.column, error.text);
    }
    json_decref(json);
}

/* The header is "glTF", the version and the whole length, in four little-endian bytes each. */
static void explain_binary(FILE *file, const char *path, Fault *fault)
{
    unsigned char header[12];
    if (fread(header, 1, sizeof header, file) != sizeof header || memcmp(header, "glTF", 4) != 0) {
        return;
    }
    long long promised = 0;
    for (size_t i = sizeof header; i-- > 8;) {
        promised = promised * 256 + header[i];
    }
    disk_seek(file, 0, SEEK_END);
    const long long length = disk_tell(file);
    if (length < promised) {
        fault_at(fault, path, 0, "the file is cut short: it has %lld of its %lld bytes", length, promised);
    } else if (header[4] != 2) {
        fault_at(fault, path, 0, "it is a GLB of version %d, which cannot be read; export it as glTF 2.0", header[4]);
    }
}

void gltf_explain(const char *path, Fault *fault)
{
    FILE *file = file_open(path, "level", fault);
    if (file) {
        (path_has_extension(path, ".gltf") ? explain_text : explain_binary)(file, path, fault);
        fclose(file);
    }
}
