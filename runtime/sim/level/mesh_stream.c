#include "sim/level/mesh_stream.h"

#include <stdlib.h>
#include <string.h>

typedef struct Stream {
    struct aiFile calls;
    FILE *file;
    void *block;
    off_t start, end;
} Stream;

static size_t stream_read(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    return fread(buffer, size, count, ((Stream *)file)->file);
}

static size_t stream_place(struct aiFile *file)
{
    const Stream *stream = (Stream *)file;
    return (size_t)(ftello(stream->file) - stream->start);
}

static size_t stream_length(struct aiFile *file)
{
    const Stream *stream = (Stream *)file;
    return (size_t)(stream->end - stream->start);
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    const Stream *stream = (Stream *)file;
    const size_t starts[] = {
        [aiOrigin_SET] = 0, [aiOrigin_CUR] = stream_place(file), [aiOrigin_END] = stream_length(file)};
    const size_t place = starts[origin] + offset;
    const bool moved =
        place <= stream_length(file) && fseeko(stream->file, stream->start + (off_t)place, SEEK_SET) == 0;
    return moved ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

FILE *mesh_files_open(const struct aiFileIO *files, const char *path)
{
    const MeshFiles *mesh = (const MeshFiles *)files->UserData;
    Fault unused;
    FILE *file = file_open(path, "file", &unused);
    if (file && strcmp(path, mesh->path) != 0) {
        path_list_add(mesh->side_files, path);
    }
    return file;
}

struct aiFile *mesh_stream_open(FILE *file, void *block)
{
    if (!file) {
        free(block);
        return NULL;
    }
    Stream *stream = must_allocate(1, sizeof *stream);
    stream->calls = (struct aiFile){
        .ReadProc = stream_read, .TellProc = stream_place, .FileSizeProc = stream_length, .SeekProc = stream_seek};
    stream->file = file;
    stream->block = block;
    stream->start = ftello(file);
    fseeko(file, 0, SEEK_END);
    stream->end = ftello(file);
    fseeko(file, stream->start, SEEK_SET);
    return &stream->calls;
}

void mesh_stream_close(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    Stream *stream = (Stream *)file;
    if (stream) {
        fclose(stream->file);
        free(stream->block);
        free(stream);
    }
}
