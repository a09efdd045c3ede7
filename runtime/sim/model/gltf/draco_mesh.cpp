#include "sim/model/gltf/draco_mesh.h"

#include <draco/compression/decode.h>

struct DracoMesh {
    draco::Mesh decoded;
};

DracoMesh *draco_mesh_decode(const uint8_t *bytes, size_t length, uint32_t *vertex_count, uint32_t *triangle_count)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), length);
        auto mesh = std::make_unique<DracoMesh>();
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh->decoded).ok()) {
            return nullptr;
        }
        *vertex_count = mesh->decoded.num_points();
        *triangle_count = mesh->decoded.num_faces();
        return mesh.release();
    } catch (const std::exception &) { // a damaged count asks for more memory than there is
        return nullptr;
    }
}

void draco_mesh_free(DracoMesh *mesh)
{
    delete mesh;
}

void draco_mesh_indices(const DracoMesh *mesh, uint32_t *indices)
{
    for (draco::FaceIndex face(0); face < mesh->decoded.num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh->decoded.face(face)) {
            *indices++ = corner.value();
        }
    }
}

uint32_t draco_mesh_attribute(DracoMesh *mesh, uint32_t id, uint32_t width, float *numbers)
{
    const int32_t index = mesh->decoded.GetAttributeIdByUniqueId(id);
    if (index < 0) {
        return 0;
    }
    draco::PointAttribute *attribute = mesh->decoded.attribute(index);
    attribute->set_normalized(false);
    for (draco::PointIndex point(0); point < mesh->decoded.num_points(); ++point, numbers += width) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, static_cast<int8_t>(width), numbers)) {
            return 0;
        }
    }
    return static_cast<uint32_t>(attribute->num_components());
}
