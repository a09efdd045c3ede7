#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "sim/model/gltf/gltf.h"

/* Compression and shared accessors make a file grow as it is read, but no exporter's by as much as this. */
#define FREE_BYTES (64ULL << 20U)
#define MAX_GROWTH 1024

bool gltf_reserve(Gltf *gltf, uint64_t bytes)
{
    gltf->bytes_decoded += bytes;
    if (gltf->bytes_decoded > FREE_BYTES + MAX_GROWTH * gltf->bytes_read) {
        reader_fail(gltf->reader, "its data would unpack to over %d times the size of the file", MAX_GROWTH);
    }
    return !gltf->reader->has_failed;
}

char *gltf_file_of(const Gltf *gltf, const json_t *object, FileFinder *find)
{
    const char *uri = gltf_text(object, "uri");
    return uri[0] == '\0' || strncmp(uri, "data:", 5) == 0 ? NULL : find(gltf->reader, uri);
}

uint8_t *gltf_decode_data_uri(const char *uri, size_t *length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *text = strstr(uri, ";base64,");
    if (!text) {
        return NULL;
    }
    text += strlen(";base64,");
    uint8_t *bytes = must_allocate(strlen(text) / 4 + 1, 3);
    uint32_t bits = 0;
    unsigned bit_count = 0;
    for (*length = 0; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit) {
            free(bytes);
            return NULL;
        }
        bits = bits << 6U | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*length)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return bytes;
}

static void load_buffer(Gltf *gltf, int32_t index, const json_t *buffer)
{
    GltfBlock *block = &gltf->buffers[index];
    char *path = gltf_file_of(gltf, buffer, reader_find_file);
    Fault cause;
    if (path) {
        block->span.bytes = block->owned = read_whole_file(path, "buffer", &block->span.length, &cause);
        gltf->bytes_read += block->span.length;
    } else if (!gltf_text_is(buffer, "uri", "")) {
        const char *uri = gltf_text(buffer, "uri");
        gltf_reserve(gltf, strlen(uri)); /* a bad one is tried again for each attribute that is in it */
        block->span.bytes = block->owned = gltf_decode_data_uri(uri, &block->span.length);
        fault_set(&cause, "the data URI of buffers[%d] is not base64", index);
    } else {
        block->span = index == 0 ? gltf->binary_chunk : (ByteSpan){0};
        fault_set(&cause, "buffers[%d] has no 'uri'", index);
    }
    if (!block->span.bytes) {
        reader_fail(gltf->reader, "%s", cause.text);
    }
    free(path);
}

/* The bytes that a view or its compressed form names in a buffer. */
static ByteSpan slice(Gltf *gltf, int32_t view_index, const json_t *range)
{
    const json_t *reference = json_object_get(range, "buffer");
    const int32_t index = gltf_index(gltf, "buffers", reference);
    if (index == MODEL_NONE) {
        reader_fail(gltf->reader, "bufferViews[%d] names no buffer", view_index);
        return (ByteSpan){0};
    }
    const ByteSpan *buffer = &gltf->buffers[index].span;
    if (!buffer->bytes) {
        load_buffer(gltf, index, gltf_item(gltf, "buffers", reference));
    }
    const uint64_t offset = gltf_offset(gltf, range);
    const uint32_t length = gltf_size(gltf, range, "byteLength");
    if (offset + length > buffer->length) {
        reader_fail(gltf->reader, "buffers[%d] is cut short: it has %zu bytes, and bufferViews[%d] ends at %llu", index,
                    buffer->length, view_index, (unsigned long long)offset + length);
    }
    return gltf->reader->has_failed ? (ByteSpan){0} : (ByteSpan){buffer->bytes + offset, length};
}

/* meshoptimizer asserts what is checked here. */
static bool decode_meshopt(const json_t *format, ByteSpan from, uint8_t *to, size_t count, size_t stride)
{
    if (gltf_text_is(format, "mode", "TRIANGLES")) {
        return (stride == 2 || stride == 4) && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(to, count, stride, from.bytes, from.length) == 0;
    }
    if (gltf_text_is(format, "mode", "INDICES")) {
        return (stride == 2 || stride == 4) &&
               meshopt_decodeIndexSequence(to, count, stride, from.bytes, from.length) == 0;
    }
    if (!gltf_text_is(format, "mode", "ATTRIBUTES") || stride == 0 || stride > 256 || stride % 4 != 0 ||
        meshopt_decodeVertexBuffer(to, count, stride, from.bytes, from.length) != 0) {
        return false;
    }
    if (gltf_text_is(format, "filter", "OCTAHEDRAL") && stride <= 8) {
        meshopt_decodeFilterOct(to, count, stride);
    } else if (gltf_text_is(format, "filter", "QUATERNION") && stride == 8) {
        meshopt_decodeFilterQuat(to, count, stride);
    } else if (gltf_text_is(format, "filter", "EXPONENTIAL")) {
        meshopt_decodeFilterExp(to, count, stride);
    } else {
        return gltf_text_is(format, "filter", "NONE") || gltf_text_is(format, "filter", "");
    }
    return true;
}

static void load_view(Gltf *gltf, int32_t index, const json_t *view)
{
    GltfBlock *block = &gltf->views[index];
    const json_t *meshopt = gltf_extension(view, "EXT_meshopt_compression");
    if (!meshopt) {
        block->span = slice(gltf, index, view);
        return;
    }
    const ByteSpan packed = slice(gltf, index, meshopt);
    const size_t count = gltf_size(gltf, meshopt, "count");
    const size_t stride = gltf_size(gltf, meshopt, "byteStride");
    if (!gltf_reserve(gltf, (uint64_t)count * stride)) {
        return;
    }
    block->owned = must_allocate(count * stride, 1);
    block->span = (ByteSpan){block->owned, count * stride};
    if (!decode_meshopt(meshopt, packed, block->owned, count, stride)) {
        reader_fail(gltf->reader, "the meshopt data of bufferViews[%d] is damaged", index);
        free(block->owned);
        *block = (GltfBlock){0};
    }
}

ByteSpan gltf_view(Gltf *gltf, const json_t *reference)
{
    const int32_t index = gltf_index(gltf, "bufferViews", reference);
    if (index == MODEL_NONE) {
        reader_fail(gltf->reader, "a 'bufferView' is missing");
    } else if (!gltf->reader->has_failed && !gltf->views[index].span.bytes) {
        load_view(gltf, index, gltf_item(gltf, "bufferViews", reference));
    }
    return gltf->reader->has_failed ? (ByteSpan){0} : gltf->views[index].span;
}
