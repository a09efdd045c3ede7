#include "sim/model/mesh_stream.h"

#include <stdlib.h>
#include <string.h>

typedef struct Stream {
    struct aiFile calls;
    FILE *file; /* or null, for the text */
    TextBuffer text;
    int64_t start; /* in the file */
    size_t place, length;
} Stream;

static size_t stream_read(struct aiFile *file, char *buffer, size_t size, size_t count)
{
    Stream *stream = (Stream *)file;
    const size_t left = size > 0 ? (stream->length - stream->place) / size : 0;
    count = count < left ? count : left;
    if (stream->file) {
        const bool is_there = disk_seek(stream->file, stream->start + (int64_t)stream->place, SEEK_SET);
        count = is_there ? fread(buffer, size, count, stream->file) : 0;
    } else if (count > 0) {
        memcpy(buffer, stream->text.chars.items + stream->place, size * count);
    }
    stream->place += size * count;
    return count;
}

static size_t stream_place(struct aiFile *file)
{
    return ((Stream *)file)->place;
}

static size_t stream_length(struct aiFile *file)
{
    return ((Stream *)file)->length;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    Stream *stream = (Stream *)file;
    const size_t starts[] = {[aiOrigin_SET] = 0, [aiOrigin_CUR] = stream->place, [aiOrigin_END] = stream->length};
    if (starts[origin] + offset > stream->length) {
        return aiReturn_FAILURE;
    }
    stream->place = starts[origin] + offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *create_stream(Stream contents)
{
    Stream *stream = must_allocate(1, sizeof *stream);
    *stream = contents;
    stream->calls = (struct aiFile){
        .ReadProc = stream_read, .TellProc = stream_place, .FileSizeProc = stream_length, .SeekProc = stream_seek};
    return &stream->calls;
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

struct aiFile *mesh_stream_open(FILE *file)
{
    if (!file) {
        return NULL;
    }
    const int64_t start = disk_tell(file);
    const int64_t end = disk_seek(file, 0, SEEK_END) ? disk_tell(file) : start;
    return create_stream((Stream){.file = file, .start = start, .length = (size_t)(end - start)});
}

struct aiFile *mesh_stream_of_text(TextBuffer text)
{
    return create_stream((Stream){.text = text, .length = text.chars.count});
}

void mesh_stream_close(struct aiFileIO *files, struct aiFile *file)
{
    (void)files;
    Stream *stream = (Stream *)file;
    if (stream && stream->file) {
        fclose(stream->file);
    } else if (stream) {
        text_free(&stream->text);
    }
    free(stream);
}
