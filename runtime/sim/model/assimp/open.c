/* assimp reads through our files, so that any path works on Windows and its side files are known. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

#include "sim/model/assimp/import.h"

typedef struct AssimpFile {
    struct aiFile calls;
    FILE *file;
    size_t length;
} AssimpFile;

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    return fread(buffer, size, count, ((AssimpFile *)file)->file);
}

static size_t place_in_file(struct aiFile *file)
{
    return (size_t)disk_tell(((AssimpFile *)file)->file);
}

static size_t length_of_file(struct aiFile *file)
{
    return ((AssimpFile *)file)->length;
}

static enum aiReturn seek_in_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const size_t length = length_of_file(file);
    const size_t starts[] = {[aiOrigin_SET] = 0, [aiOrigin_CUR] = place_in_file(file), [aiOrigin_END] = length};
    const size_t place = starts[origin] + offset;
    const bool is_there = place <= length && disk_seek(((AssimpFile *)file)->file, (int64_t)place, SEEK_SET);
    return is_there ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode)
{
    (void)mode;
    const ModelReader *reader = (const ModelReader *)files->UserData;
    const DiskEntry entry = disk_look(path);
    Fault unused;
    FILE *file = entry.kind == DISK_FILE ? file_open(path, "file", &unused) : NULL;
    if (!file) {
        return NULL;
    }
    if (strcmp(path, reader->source.path) != 0) {
        path_list_add(reader->side_files, path);
    }
    AssimpFile *opened = must_allocate(1, sizeof *opened);
    *opened = (AssimpFile){
        {.ReadProc = read_file, .TellProc = place_in_file, .FileSizeProc = length_of_file, .SeekProc = seek_in_file},
        file,
        (size_t)entry.size};
    return &opened->calls;
}

static void close_file(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    if (file) {
        fclose(((AssimpFile *)file)->file);
    }
    free(file);
}

const struct aiScene *assimp_open(ModelReader *reader)
{
    struct aiFileIO files = {open_file, close_file, (char *)reader};
    const struct aiScene *scene = aiImportFileEx(reader->source.path, 0, &files);
    if (!scene) {
        reader_fail(reader, NOT_A_MESH "%s", aiGetErrorString());
    }
    return scene;
}
