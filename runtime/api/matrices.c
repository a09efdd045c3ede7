/* A view as matrices. */
#include "api/runtime.h"

static bool is_finite(mcam_vec3 vector)
{
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static bool has_pose(const mcam_view *view)
{
    return view && is_finite(view->eye) && is_finite(view->right) && is_finite(view->up) && is_finite(view->forward);
}

static bool has_lens(const mcam_view *view)
{
    return view && is_finite((mcam_vec3){view->near_plane, view->aspect, view->orthographic}) && view->aspect > 0 &&
           view->fov > 0 && view->fov < 180;
}

mcam_status mcam_view_matrix(const mcam_view *view, float matrix[16])
{
    if (!has_pose(view) || !matrix) {
        return MCAM_ERROR_ARGUMENT;
    }
    const vec3s rows[] = {vec3_from_public(view->right), vec3_from_public(view->up),
                          glms_vec3_negate(vec3_from_public(view->forward))};
    memset(matrix, 0, 16 * sizeof *matrix);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix[4 * column + row] = rows[row].raw[column];
        }
        matrix[12 + row] = -glms_vec3_dot(rows[row], vec3_from_public(view->eye));
    }
    matrix[15] = 1;
    return MCAM_OK;
}

mcam_status mcam_projection_matrix(const mcam_view *view, float far_plane, mcam_clip_space space, float matrix[16])
{
    if (!has_lens(view) || !matrix || !(far_plane > view->near_plane) || !isfinite(far_plane) ||
        (unsigned)space > MCAM_CLIP_VULKAN) {
        return MCAM_ERROR_ARGUMENT;
    }
    const float near_plane = view->near_plane;
    const float near_depth = space == MCAM_CLIP_OPENGL ? -1 : 0; /* the far plane's is 1 */
    const float span = far_plane - near_plane;
    const bool is_flat = view->orthographic > 0;
    const float scale = is_flat ? 2 / view->orthographic : 1 / tanf(view->fov * RADIANS_PER_DEGREE / 2);
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = scale / view->aspect;
    matrix[5] = space == MCAM_CLIP_VULKAN ? -scale : scale;
    if (is_flat) {
        matrix[10] = (near_depth - 1) / span;
        matrix[14] = (near_depth * far_plane - near_plane) / span;
        matrix[15] = 1;
    } else {
        matrix[10] = (near_depth * near_plane - far_plane) / span;
        matrix[11] = -1;
        matrix[14] = (near_depth - 1) * near_plane * far_plane / span;
    }
    return MCAM_OK;
}
