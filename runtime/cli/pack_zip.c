#include "cli/pack.h"

#if defined(MOONCAM_HAS_ZIP)

#include <stdlib.h>
#include <time.h>
#include <zip.h>

#include "cli/mod_tools.h"

/* Noon on 1 January 2000. A zip holds local time, so this is stored alike in every zone. */
static time_t fixed_time(void)
{
    struct tm noon = {.tm_year = 100, .tm_mday = 1, .tm_hour = 12, .tm_isdst = -1};
    return mktime(&noon);
}

/* Null on failure. */
static zip_source_t *read_source(zip_t *zip, const char *path, Fault *fault)
{
    FILE *file = file_open(path, "file", fault);
    if (!file) {
        return NULL;
    }
    const size_t size = (size_t)disk_look(path).size;
    void *bytes = must_allocate(size, 1);
    zip_source_t *source = fread(bytes, 1, size, file) == size ? zip_source_buffer(zip, bytes, size, true) : NULL;
    fclose(file);
    if (!source) {
        free(bytes);
        fault_at(fault, path, 0, "cannot pack: it could not be read whole");
    }
    return source;
}

/* Entries are not compressed, since what a compressor writes differs from one of its versions to the next. */
static bool add_entry(zip_t *zip, const char *folder, const char *name, Fault *fault)
{
    const zip_uint32_t plain_file = 0100644U << 16U;
    char *path = must_format("%s/%s", folder, name);
    zip_source_t *source = read_source(zip, path, fault);
    const zip_int64_t added = source ? zip_file_add(zip, name, source, ZIP_FL_ENC_GUESS) : -1;
    const zip_uint64_t index = (zip_uint64_t)added;
    const bool is_added = added >= 0 && zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0 &&
                          zip_file_set_mtime(zip, index, fixed_time(), 0) == 0 &&
                          zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, plain_file) == 0;
    if (added < 0) {
        zip_source_free(source);
    }
    if (source && !is_added) {
        fault_at(fault, path, 0, "cannot pack: %s", zip_strerror(zip));
    }
    free(path);
    return is_added;
}

static bool copy_out(zip_source_t *memory, FILE *output, Fault *fault)
{
    char piece[16384];
    zip_int64_t length = zip_source_open(memory);
    while (length >= 0 && (length = zip_source_read(memory, piece, sizeof piece)) > 0) {
        fwrite(piece, 1, (size_t)length, output);
    }
    zip_source_close(memory);
    return length == 0 || fault_set(fault, "cannot pack: %s", zip_error_strerror(zip_source_error(memory)));
}

bool pack_zip(const char *folder, char *const *names, size_t count, FILE *output, Fault *fault)
{
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = memory ? zip_open_from_source(memory, ZIP_TRUNCATE, NULL) : NULL;
    if (!zip) {
        zip_source_free(memory);
        return fault_set(fault, "out of memory");
    }
    zip_source_keep(memory);
    bool is_packed = true;
    for (size_t i = 0; i < count && is_packed; i++) {
        is_packed = add_entry(zip, folder, names[i], fault);
    }
    if (is_packed && zip_close(zip) != 0) {
        is_packed = fault_at(fault, folder, 0, "cannot pack: %s", zip_strerror(zip));
    }
    if (is_packed) {
        is_packed = copy_out(memory, output, fault);
    } else {
        zip_discard(zip);
    }
    zip_source_free(memory);
    return is_packed;
}

#else

bool pack_zip(const char *folder, char *const *names, size_t count, FILE *output, Fault *fault)
{
    (void)names;
    (void)count;
    (void)output;
    return fault_at(fault, folder, 0, "cannot pack: this mooncam was built without libzip");
}

#endif
