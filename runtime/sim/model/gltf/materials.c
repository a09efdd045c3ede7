#include <stdlib.h>
#include <string.h>

#include "sim/model/gltf/gltf.h"

enum { GLTF_NEAREST = 9728, GLTF_CLAMP = 33071, GLTF_MIRROR = 33648 };

static void read_image(Gltf *gltf, const json_t *json, size_t index)
{
    ModelImage *image = MUST_PUSH(&gltf->reader->model->images);
    *image = (ModelImage){.path = gltf_file_of(gltf, json, reader_find_image)};
    const char *name = gltf_text(json, image->path ? "uri" : "name");
    image->name = name[0] ? must_copy(name) : must_format("images[%zu]", index);
    if (image->path || !(gltf->reader->source.wants & MODEL_LOOKS)) {
        return;
    }
    const json_t *view = json_object_get(json, "bufferView");
    if (!view) {
        image->bytes = gltf_decode_data_uri(gltf_text(json, "uri"), &image->length);
        image->length = image->bytes ? image->length : 0;
        return;
    }
    const ByteSpan span = gltf_view(gltf, view);
    if (span.bytes && gltf_reserve(gltf, span.length)) {
        image->bytes = memcpy(must_allocate(span.length, 1), span.bytes, span.length);
        image->length = span.length;
    }
}

static TextureWrap wrap_of(const json_t *sampler, const char *key)
{
    const float wrap = gltf_number(sampler, key, 0);
    if (wrap == GLTF_CLAMP) {
        return WRAP_CLAMP;
    }
    return wrap == GLTF_MIRROR ? WRAP_MIRROR : WRAP_REPEAT;
}

static ModelTexture read_texture(Gltf *gltf, const json_t *use)
{
    if (gltf->reader->has_failed) {
        return (ModelTexture){.image = MODEL_NONE};
    }
    const json_t *texture = gltf_item(gltf, "textures", json_object_get(use, "index"));
    const json_t *sampler = gltf_item(gltf, "samplers", json_object_get(texture, "sampler"));
    const json_t *source = json_object_get(texture, "source");
    if (!source) {
        /* An extension's image, such as a WebP, is kept so that whoever fails to decode it can name it. */
        void *first = json_object_iter(json_object_get(texture, "extensions"));
        source = json_object_get(json_object_iter_value(first), "source");
    }
    const int32_t image = gltf_index(gltf, "images", source);
    reader_forgive(gltf->reader, "a texture is");
    return (ModelTexture){.image = image,
                          .wrap = {wrap_of(sampler, "wrapS"), wrap_of(sampler, "wrapT")},
                          .is_pixelated = gltf_number(sampler, "magFilter", 0) == GLTF_NEAREST};
}

static const json_t *glossy_of(const json_t *material)
{
    return gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
}

static const json_t *colour_texture_of(const json_t *material)
{
    return glossy_of(material) ? json_object_get(glossy_of(material), "diffuseTexture")
                               : json_object_get(json_object_get(material, "pbrMetallicRoughness"), "baseColorTexture");
}

const json_t *gltf_main_texture(const json_t *material)
{
    const json_t *colour = colour_texture_of(material);
    return colour ? colour : json_object_get(material, "emissiveTexture");
}

static void read_material(Gltf *gltf, const json_t *json)
{
    Material *material = reader_add_material(gltf->reader, gltf_text(json, "name"));
    if (glossy_of(json)) {
        gltf_vector(glossy_of(json), "diffuseFactor", material->colour.raw, 4);
    } else {
        gltf_vector(json_object_get(json, "pbrMetallicRoughness"), "baseColorFactor", material->colour.raw, 4);
    }
    material->colour_texture = read_texture(gltf, colour_texture_of(json));

    const float strength = gltf_number(gltf_extension(json, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    gltf_vector(json, "emissiveFactor", material->emission.raw, 3);
    material->emission = glms_vec3_scale(material->emission, strength);
    material->emission_texture = read_texture(gltf, json_object_get(json, "emissiveTexture"));

    if (gltf_text_is(json, "alphaMode", "MASK")) {
        material->alpha = ALPHA_CUT_OUT;
    } else if (gltf_text_is(json, "alphaMode", "BLEND")) {
        material->alpha = ALPHA_BLEND;
    }
    material->cutoff = gltf_number(json, "alphaCutoff", material->cutoff);
    material->is_double_sided = json_is_true(json_object_get(json, "doubleSided"));
    material->is_unlit = gltf_extension(json, "KHR_materials_unlit") != NULL;
}

void gltf_read_materials(Gltf *gltf)
{
    for (size_t i = 0; i < gltf_count(gltf, "images") && !gltf->reader->has_failed; i++) {
        read_image(gltf, json_array_get(json_object_get(gltf->json, "images"), i), i);
        reader_forgive(gltf->reader, "an image is");
    }
    for (size_t i = 0; i < gltf_count(gltf, "materials"); i++) {
        read_material(gltf, json_array_get(json_object_get(gltf->json, "materials"), i));
    }
}
