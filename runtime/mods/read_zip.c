/* Reading a mod that is a zip. It is read in memory, and nothing is ever unpacked to disk. */
#include "mods/scan.h"

#if defined(MOONCAM_HAS_ZIP)

#include <zip.h>

#include "mods/layout.h"

enum { NAME_CAPACITY = 1024, MAX_WRAPPING_FOLDERS = 3 };

typedef struct Archive {
    ModScan *scan;
    zip_t *zip;
    zip_uint64_t count;
    char prefix[NAME_CAPACITY]; /* the folders around the mod, with a last slash, or empty */
} Archive;

/* Shift-JIS, GBK and Big5 have characters of two bytes whose second is that of a backslash, and a zip does not say
 * which code page it uses. So in a name that is not UTF-8, a backslash after a byte beyond ASCII is taken for such a
 * half, unless the name has no slashes and a folder may end there: just before the mod's own files, or among its
 * libraries. */
static bool is_half_of_character(const char *name, const char *backslash)
{
    if (backslash == name || (unsigned char)backslash[-1] < 0x80) {
        return false;
    }
    char next[sizeof "tuning.lua"] = "";
    const size_t length = strcspn(backslash + 1, "\\");
    memcpy(next, backslash + 1, length < sizeof next ? length : 0);
    FileKind kind = FILE_MODE;
    const char *file_name = NULL;
    const char *libraries = strstr(name, "scripts\\lib\\");
    const bool may_end_folder = layout_marks_root(next, true) || layout_classify(next, false, &kind, &file_name) ||
                                (libraries && libraries < backslash && length > 0 && backslash[1] != '.');
    return strchr(name, '/') || !may_end_folder;
}

/* With slashes for the backslashes that some Windows tools write, and no "./" before it. False when it is too long. */
static bool read_name(const Archive *archive, zip_uint64_t index, char name[NAME_CAPACITY])
{
    const char *stored = zip_get_name(archive->zip, index, ZIP_FL_ENC_GUESS);
    if (!stored || strlen(stored) >= NAME_CAPACITY) {
        return false;
    }
    const char *raw = zip_get_name(archive->zip, index, ZIP_FL_ENC_RAW);
    const bool is_utf8 = raw && strcmp(raw, stored) == 0;
    while (stored[0] == '.' && (stored[1] == '/' || stored[1] == '\\')) {
        stored += 2;
    }
    memcpy(name, stored, strlen(stored) + 1);
    for (const char *backslash = strchr(stored, '\\'); backslash; backslash = strchr(backslash + 1, '\\')) {
        if (is_utf8 || !is_half_of_character(stored, backslash)) {
            name[backslash - stored] = '/';
        }
    }
    return true;
}

static const char *next_part(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static bool is_parent_part(const char *part)
{
    return strcmp(part, "..") == 0;
}

static bool has_part(const char *name, bool (*matches)(const char *part))
{
    for (; name; name = next_part(name)) {
        char part[NAME_CAPACITY];
        const size_t length = strcspn(name, "/");
        memcpy(part, name, length);
        part[length] = '\0';
        if (matches(part)) {
            return true;
        }
    }
    return false;
}

static bool is_link(const Archive *archive, zip_uint64_t index)
{
    enum { TYPE_BITS = 0170000, LINK_TYPE = 0120000 };
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive->zip, index, 0, &system, &attributes);
    return (attributes >> 16U & TYPE_BITS) == LINK_TYPE;
}

static const char *entry_fault(const Archive *archive, zip_uint64_t index, const char *name, const zip_stat_t *status)
{
    if (name[0] == '/' || (name[0] != '\0' && name[1] == ':')) {
        return "is an absolute path";
    }
    if (has_part(name, is_parent_part)) {
        return "has '..' in its path";
    }
    if (is_link(archive, index)) {
        return "is a link";
    }
    return status->encryption_method != ZIP_EM_NONE ? "needs a password" : NULL;
}

static void check_entries(const Archive *archive)
{
    ModScan *scan = archive->scan;
    const ModReader *reader = scan->reader;
    zip_uint64_t bytes = 0;
    zip_uint64_t files = 0;
    for (zip_uint64_t i = 0; i < archive->count && !scan_has_failed(scan); i++) {
        char name[NAME_CAPACITY];
        zip_stat_t status;
        if (!read_name(archive, i, name) || zip_stat_index(archive->zip, i, 0, &status) != 0) {
            scan_reject(scan, "%s: the zip is refused: an entry's name is too long or cannot be read", scan->root);
            return;
        }
        const char *fault = entry_fault(archive, i, name, &status);
        files += name[0] != '\0' && name[strlen(name) - 1] != '/';
        if (fault) {
            scan_reject(scan, "%s: the zip is refused: '%s' %s", scan->root, name, fault);
        } else if (status.size > reader->max_bytes - bytes) {
            scan_reject(scan, "%s: the zip is refused: unpacked, it passes the limit of %u bytes", scan->root,
                        reader->max_bytes);
        } else if (files > reader->max_files) {
            scan_reject(scan, "%s: the zip is refused: it passes the limit of %u files", scan->root, reader->max_files);
        }
        bytes += status.size;
    }
}

/* False for junk and for folders, whose last part is empty. */
static bool read_file_name(const Archive *archive, zip_uint64_t index, char name[NAME_CAPACITY])
{
    return read_name(archive, index, name) && !has_part(name, layout_is_junk);
}

/* Looks for a mod inside exactly `depth` folders, and notes them. */
static bool find_prefix_at(Archive *archive, int depth)
{
    bool found = false;
    for (zip_uint64_t i = 0; i < archive->count; i++) {
        char name[NAME_CAPACITY];
        const char *inner = read_file_name(archive, i, name) ? name : NULL;
        for (int level = 0; inner && level < depth; level++) {
            inner = next_part(inner);
        }
        FileKind kind = FILE_MODE;
        const char *file_name = NULL;
        if (!inner || !layout_classify(inner, false, &kind, &file_name)) {
            continue;
        }
        name[inner - name] = '\0';
        if (found && strcmp(name, archive->prefix) != 0) {
            scan_reject(archive->scan, "%s: the zip holds more than one mod, in %s and %s; zip each by itself",
                        archive->scan->root, archive->prefix, name);
            break;
        }
        memcpy(archive->prefix, name, strlen(name) + 1);
        found = true;
    }
    return found;
}

/* The size that an entry declares may be false, so no more than that is ever read. */
static void unpack(const Archive *archive, zip_uint64_t index, ModFile *file)
{
    ModScan *scan = archive->scan;
    zip_stat_t status;
    zip_stat_index(archive->zip, index, 0, &status);
    if (status.size > scan->reader->max_script_bytes) {
        scan_set_text(scan, file, "", status.size);
        return;
    }
    char *text = memory_allocate(scan->allocator, status.size + 1);
    if (!text) {
        scan->out_of_memory = true;
        return;
    }
    zip_file_t *entry = zip_fopen_index(archive->zip, index, 0);
    if (!entry) {
        scan_reject(scan, "%s: cannot be unpacked: %s", file->path, zip_strerror(archive->zip));
    } else if (zip_fread(entry, text, status.size) != (zip_int64_t)status.size ||
               zip_fread(entry, text + status.size, 1) != 0) {
        scan_reject(scan, "%s: cannot be unpacked: the zip is damaged", file->path);
    } else {
        scan_set_text(scan, file, text, status.size);
    }
    if (entry) {
        zip_fclose(entry);
    }
    memory_free(scan->allocator, text);
}

static void read_entries(Archive *archive)
{
    ModScan *scan = archive->scan;
    check_entries(archive);
    bool found = false;
    for (int depth = 0; depth <= MAX_WRAPPING_FOLDERS && !found && !scan_has_failed(scan); depth++) {
        found = find_prefix_at(archive, depth);
    }
    if (!found) {
        scan_reject(scan, "%s: the zip holds no mod: it has no mod.lua, modes/ or scripts/", scan->root);
    }
    const size_t prefix_length = strlen(archive->prefix);
    for (zip_uint64_t i = 0; i < archive->count && !scan_has_failed(scan); i++) {
        char name[NAME_CAPACITY];
        if (!read_file_name(archive, i, name) || strncmp(name, archive->prefix, prefix_length) != 0) {
            continue;
        }
        char *path = path_join(scan->allocator, scan->root, name);
        ModFile *file = path ? scan_add(scan, path, name + prefix_length) : NULL;
        if (file) {
            unpack(archive, i, file);
        }
        scan->out_of_memory |= !path;
        memory_free(scan->allocator, path);
    }
}

void scan_zip(ModScan *scan, const FileBytes *bytes)
{
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_buffer_create(bytes->items, bytes->count, 0, &error);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (zip) {
        Archive archive = {scan, zip, (zip_uint64_t)zip_get_num_entries(zip, 0), ""};
        read_entries(&archive);
        zip_discard(zip);
    } else {
        scan_reject(scan, "%s: this is no zip, or one cut short (%s)", scan->root, zip_error_strerror(&error));
        zip_source_free(source);
    }
    zip_error_fini(&error);
}

#else

void scan_zip(ModScan *scan, const FileBytes *bytes)
{
    (void)bytes;
    scan_reject(scan, "%s: this mooncam was built without libzip; unpack the zip and use its folder", scan->root);
}

#endif
