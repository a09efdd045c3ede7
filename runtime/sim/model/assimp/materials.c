#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

#include "sim/model/assimp/import.h"

/* These come first among the Model's images, in assimp's order. One of raw pixels is left empty. */
static void read_embedded_images(const AssimpImport *import)
{
    for (unsigned i = 0; i < import->scene->mNumTextures; i++) {
        const struct aiTexture *texture = import->scene->mTextures[i];
        ModelImage *image = MUST_PUSH(&import->reader->model->images);
        *image = (ModelImage){.name = must_copy(texture->mFilename.data)};
        if (texture->mHeight == 0 && texture->pcData && (import->reader->source.wants & MODEL_LOOKS)) {
            image->length = texture->mWidth;
            image->bytes = memcpy(must_allocate(image->length, 1), texture->pcData, image->length);
        }
        char number[16];
        snprintf(number, sizeof number, "*%u", i); /* a material names it so, or by its file */
        json_object_set_new_nocheck(import->reader->image_indices, number, json_integer(i));
        json_object_set_new_nocheck(import->reader->image_indices, image->name, json_integer(i));
    }
}

static TextureWrap wrap_of(enum aiTextureMapMode mode)
{
    if (mode == aiTextureMapMode_Clamp) {
        return WRAP_CLAMP;
    }
    return mode == aiTextureMapMode_Mirror ? WRAP_MIRROR : WRAP_REPEAT;
}

static bool read_texture(ModelReader *reader, const struct aiMaterial *from, enum aiTextureType type,
                         ModelTexture *texture)
{
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(from, type, 0, &name, NULL, NULL, NULL, NULL, modes, NULL) != aiReturn_SUCCESS ||
        name.length == 0) {
        return false;
    }
    *texture = (ModelTexture){reader_image_file(reader, name.data), {wrap_of(modes[0]), wrap_of(modes[1])}, false};
    return true;
}

static void note_textures(ModelReader *reader, const struct aiMaterial *from)
{
    for (unsigned i = 0; i < from->mNumProperties; i++) {
        const struct aiMaterialProperty *property = from->mProperties[i];
        struct aiString name;
        if (strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) == 0 &&
            aiGetMaterialString(from, property->mKey.data, property->mSemantic, property->mIndex, &name) ==
                aiReturn_SUCCESS &&
            name.length > 0) {
            reader_note_image_file(reader, name.data);
        }
    }
}

static vec3s linear_colour(struct aiColor4D colour)
{
    return vec3_make(linear_of_srgb(colour.r), linear_of_srgb(colour.g), linear_of_srgb(colour.b));
}

static void read_material(ModelReader *reader, const struct aiMaterial *from, Material *material)
{
    struct aiColor4D colour;
    vec3s base = glms_vec3_one();
    if (aiGetMaterialColor(from, AI_MATKEY_BASE_COLOR, &colour) == aiReturn_SUCCESS) {
        base = glms_vec3_clamp(vec3_make(colour.r, colour.g, colour.b), 0, 1);
    } else if (aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &colour) == aiReturn_SUCCESS) {
        base = linear_colour(colour);
    }
    material->colour = (vec4s){{base.x, base.y, base.z, 1}};
    aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &material->colour.w, NULL);
    if (aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &colour) == aiReturn_SUCCESS) {
        material->emission = linear_colour(colour);
    }
    if (!read_texture(reader, from, aiTextureType_BASE_COLOR, &material->colour_texture)) {
        read_texture(reader, from, aiTextureType_DIFFUSE, &material->colour_texture);
    }
    read_texture(reader, from, aiTextureType_EMISSIVE, &material->emission_texture);
    material->alpha = aiGetMaterialTextureCount(from, aiTextureType_OPACITY) > 0 ? ALPHA_CUT_OUT : ALPHA_OPAQUE;
    material_finish_classic(material);
}

void assimp_read_materials(AssimpImport *import)
{
    ModelReader *reader = import->reader;
    read_embedded_images(import);
    for (unsigned i = 0; i < import->scene->mNumMaterials; i++) {
        const struct aiMaterial *from = import->scene->mMaterials[i];
        struct aiString name = {0};
        aiGetMaterialString(from, AI_MATKEY_NAME, &name);
        note_textures(reader, from);
        import->materials[i] = MODEL_NONE;
        if (strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0 ||
            aiGetMaterialTextureCount(from, aiTextureType_DIFFUSE) > 0) {
            import->materials[i] = (int32_t)reader->model->materials.count;
            read_material(reader, from, reader_add_material(reader, name.data));
        }
    }
}
