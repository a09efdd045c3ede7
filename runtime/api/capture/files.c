#include "api/capture/files.h"

#include <string.h>

/* Bytes that the longest of a capture's other names adds to the take's. */
enum { LONGEST_ADDITION = sizeof ".old" TAKE_MESHES_SUFFIX };

FilePath path_renamed(const char *path, const char *before, const char *after)
{
    const char *name = path_last_part(path);
    const char *dot = strrchr(name, '.');
    const char *extension = dot && dot != name ? dot : name + strlen(name);
    FilePath result;
    snprintf(result.text, sizeof result.text, "%.*s%s%s", (int)(extension - path), path, before,
             after ? after : extension);
    return result;
}

static FilePath meshes_of(const FilePath *take)
{
    FilePath result = *take;
    memcpy(result.text + strlen(result.text), TAKE_MESHES_SUFFIX, sizeof TAKE_MESHES_SUFFIX);
    return result;
}

typedef struct FileStart {
    char text[64];
    size_t length;
} FileStart;

static void keep_start(void *context, const void *bytes, size_t length)
{
    FileStart *start = context;
    const size_t room = sizeof start->text - 1 - start->length;
    memcpy(start->text + start->length, bytes, length < room ? length : room);
    start->length += length < room ? length : room;
}

/* Whether nothing of the user's would be lost with the file: it is missing, is empty or starts with the mark. */
static bool is_ours(const FilePath *path, const char *mark)
{
    FileStart start = {0};
    return disk_look(path->text).kind == DISK_NOTHING ||
           (!disk_read(path->text, sizeof start.text, keep_start, &start) &&
            (start.length == 0 || strncmp(start.text, mark, strlen(mark)) == 0));
}

const char *capture_files_locate(CaptureFiles *files, const char *path)
{
    snprintf(files->name.text, sizeof files->name.text, "%s", path);
    FilePath folder = files->name;
    path_use_slashes(folder.text);
    const size_t folder_length = (size_t)(path_last_part(folder.text) - folder.text);
    const char *name = files->name.text + folder_length;
    folder.text[folder_length] = '\0';
    char *whole = files->path.text;
    if (!disk_resolve(folder_length > 0 ? folder.text : ".", whole)) {
        return "there is no such folder";
    }
    const size_t length = strlen(whole);
    if (length + strlen(path) + LONGEST_ADDITION >= DISK_PATH_CAPACITY) {
        return "the path is too long";
    }
    snprintf(whole + length, DISK_PATH_CAPACITY - length, "%s%s", whole[length - 1] == '/' ? "" : "/", name);
    const DiskKind kind = disk_look(whole).kind;
    return kind == DISK_NOTHING || kind == DISK_FILE ? NULL : "a capture needs an ordinary file";
}

const char *capture_files_keep(const CaptureFiles *files)
{
    const FilePath old = path_renamed(files->path.text, ".old", NULL);
    const FilePath meshes = meshes_of(&files->path);
    const FilePath old_meshes = meshes_of(&old);
    if (!is_ours(&files->path, TAKE_MARK)) {
        return "it is a file of another kind";
    }
    if (!is_ours(&old, TAKE_MARK) || !is_ours(&meshes, TAKE_MESHES_MARK) || !is_ours(&old_meshes, TAKE_MESHES_MARK)) {
        return "a file of another kind has the name of its old part or of its meshes";
    }
    if (disk_look(files->path.text).size == 0) {
        return NULL;
    }
    const char *cause = disk_replace(files->path.text, old.text);
    if (!cause) {
        disk_remove(old_meshes.text);
        disk_replace(meshes.text, old_meshes.text);
    }
    return cause;
}

const char *capture_files_open(CaptureFiles *files)
{
    const char *cause = disk_open(files->path.text, &files->take.descriptor);
    files->is_open = !cause;
    return cause;
}

const char *capture_files_clear(CaptureFiles *files)
{
    const char *cause = disk_truncate(files->take.descriptor, 0);
    const FilePath meshes = meshes_of(&files->path);
    if (!cause && is_ours(&meshes, TAKE_MESHES_MARK)) {
        disk_remove(meshes.text);
    }
    files->take.size = files->vertex_count = 0;
    files->take.duration = 0;
    return cause;
}

static const char *open_meshes(CaptureFiles *files)
{
    const FilePath path = meshes_of(&files->path);
    if (!is_ours(&path, TAKE_MESHES_MARK)) {
        return "a file of another kind has the name of its meshes";
    }
    const char *cause = disk_open(path.text, &files->meshes);
    files->has_meshes = !cause;
    return cause ? cause : disk_write_at(files->meshes, 0, TAKE_MESHES_MARK, strlen(TAKE_MESHES_MARK));
}

/* The file is little-endian, as is every processor that the library builds for. */
const char *capture_files_add_vertices(CaptureFiles *files, const void *vertices, size_t count)
{
    const uint64_t end = strlen(TAKE_MESHES_MARK) + files->vertex_count * TAKE_VERTEX_BYTES;
    const char *cause = files->has_meshes ? NULL : open_meshes(files);
    cause = cause ? cause : disk_write_at(files->meshes, end, vertices, count * TAKE_VERTEX_BYTES);
    files->vertex_count += count;
    return cause;
}

const char *capture_files_close(CaptureFiles *files)
{
    const char *of_meshes = files->has_meshes ? disk_close(files->meshes) : NULL;
    const char *of_take = files->is_open ? disk_close(files->take.descriptor) : NULL;
    files->is_open = files->has_meshes = false;
    return of_take ? of_take : of_meshes;
}
