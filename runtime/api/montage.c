/* Choosers and montages, converted at the boundary. */
#include <cglm/struct/quat.h>

#include "api/camera.h"

mcam_status mcam_choose(mcam_runtime *runtime, const char *chooser, const mcam_value *facts, uint32_t count,
                        double time, const mcam_value **result)
{
    REQUIRE(runtime, result, "`result` must not be null");
    *result = NULL;
    REQUIRE(runtime, isfinite(time), "the time must be finite");
    const mcam_value table = mcam_table(NULL, facts, count);
    if (value_fault(&table)) {
        return error_set(&runtime->error, MCAM_ERROR_ARGUMENT, "%s: the table of facts %s", __func__,
                         value_fault(&table));
    }
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(runtime, is_name(facts[i].key), "a fact's key must not be null, empty or over 120 bytes");
    }
    /* The name and the facts may lie in the last result, so both are copied first. */
    Choosers *choosers = &runtime->choosers;
    Name name = {0};
    REQUIRE(runtime, is_name(chooser) && name_set(&name, chooser), BAD_NAME);
    if (!value_box_store(&choosers->facts, &runtime->allocator, &table)) {
        return error_no_memory(&runtime->error);
    }
    const mcam_status status = runtime_check_script(runtime, FILE_CHOOSER, name.text, __func__);
    if (status != MCAM_OK) {
        return status;
    }
    runtime_value_in(runtime, choosers->facts.value);
    if (!choosers_ask(choosers, name.text, time)) {
        return error_no_memory(&runtime->error);
    }
    runtime_value_out(runtime, choosers->result.value);
    *result = choosers->result.value && choosers->result.value->type != MCAM_NIL ? choosers->result.value : NULL;
    return MCAM_OK;
}

mcam_status mcam_reset_choosers(mcam_runtime *runtime, uint64_t seed)
{
    REQUIRE_RUNTIME(runtime);
    choosers_reset(&runtime->choosers, seed);
    return MCAM_OK;
}

/* Null, with the runtime's error set, when none of that name works. */
static const Montage *find_montage(mcam_runtime *runtime, const char *name, const char *call)
{
    if (!runtime_can_answer(runtime, call)) {
        return NULL;
    }
    const Script *script = is_name(name) ? scripts_find(&runtime->scripts, FILE_MONTAGE, name) : NULL;
    if (!script && runtime_check_script(runtime, FILE_MONTAGE, name, call) == MCAM_OK) {
        error_set(&runtime->error, MCAM_ERROR_SCRIPT, "the montage '%s' does not load", name);
    }
    return script ? &script->as.montage : NULL;
}

const mcam_montage_info *mcam_get_montage(mcam_runtime *runtime, const char *montage)
{
    const Montage *found = runtime ? find_montage(runtime, montage, __func__) : NULL;
    if (!found) {
        return NULL;
    }
    runtime->info.montage = (mcam_montage_info){
        .size = sizeof(mcam_montage_info),
        .duration = found->duration,
        .blend_in = found->loop ? 0 : found->blend_in,
        .blend_out = found->loop ? 0 : found->blend_out,
        .slot = found->slot,
        .loop = found->loop,
        .additive = found->additive,
        .timed_by_clip = found->is_timed_by_clip,
        .clip = found->clip.type == MCAM_STRING ? &found->clip : NULL,
        .mask = found->mask.type == MCAM_TABLE ? &found->mask : NULL,
        .path = found->clip_path,
    };
    return &runtime->info.montage;
}

mcam_status mcam_sample_root(mcam_runtime *runtime, const char *montage, float time, mcam_root_motion *result)
{
    REQUIRE(runtime, result, "`result` must not be null");
    REQUIRE(runtime, isfinite(time), "the time must be finite");
    const Montage *found = find_montage(runtime, montage, __func__);
    if (!found) {
        return runtime->error.status;
    }
    result->offset = space_vector_out(&runtime->space, montage_root(found, time, &result->yaw));
    return MCAM_OK;
}

void mcam_init_playback(mcam_playback *value, uint32_t size)
{
    const mcam_playback defaults = {.weight = 1, .slot_joint = -1};
    growable_init(value, size, &defaults, sizeof defaults);
}

static bool is_transform(const Space *space, const mcam_transform *transform)
{
    const mcam_quat q = transform->rotation;
    const float length_squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return fabsf(length_squared - 1) < 0.01F && is_in_extent(space_vector_in(space, transform->position));
}

static const char *find_joint_fault(const Space *space, const mcam_joint *joint, uint32_t index,
                                    const mcam_transform *posed)
{
    if (joint->parent < -1 || joint->parent >= (int64_t)index) {
        return "must have an earlier joint as its parent, or -1";
    }
    if (!is_transform(space, &joint->rest)) {
        return "must have a finite position and a unit quaternion at rest";
    }
    return is_transform(space, posed) ? NULL : "must have a finite position and a unit quaternion in the pose";
}

static versors rest_of_parent(const PosedJoint *posed_joints, int32_t parent)
{
    return parent < 0 ? glms_quat_identity() : posed_joints[parent].rest;
}

/* Takes the lie of the host's joint axes out of its transform. */
static void read_joint(const Space *space, const mcam_joint *joint, const mcam_transform *posed,
                       PosedJoint *posed_joints, uint32_t index)
{
    const versors above = rest_of_parent(posed_joints, joint->parent);
    const vec3s offset =
        glms_vec3_sub(space_vector_in(space, posed->position), space_vector_in(space, joint->rest.position));
    PosedJoint *posed_joint = &posed_joints[index];
    posed_joint->name = joint->name;
    posed_joint->parent = joint->parent;
    posed_joint->rest = glms_quat_normalize(glms_quat_mul(above, space_quat_in(space, joint->rest.rotation)));
    posed_joint->rotation = glms_quat_mul(glms_quat_mul(above, space_quat_in(space, posed->rotation)),
                                          glms_quat_conjugate(posed_joint->rest));
    posed_joint->offset = glms_quat_rotatev(above, offset);
}

static void write_joint(const Space *space, const mcam_joint *joint, const PosedJoint *posed_joints, uint32_t index,
                        mcam_transform *posed)
{
    const PosedJoint *posed_joint = &posed_joints[index];
    const versors back = glms_quat_conjugate(rest_of_parent(posed_joints, joint->parent));
    if (posed_joint->is_turned) {
        const versors rotation = glms_quat_mul(glms_quat_mul(back, posed_joint->rotation), posed_joint->rest);
        posed->rotation = space_quat_out(space, glms_quat_normalize(rotation));
    }
    if (posed_joint->is_moved) {
        const vec3s rest = space_vector_in(space, joint->rest.position);
        posed->position = space_vector_out(space, glms_vec3_add(rest, glms_quat_rotatev(back, posed_joint->offset)));
    }
}

mcam_status mcam_blend_montage(mcam_runtime *runtime, const mcam_playback *playback, const mcam_joint *joints,
                               uint32_t count, mcam_transform *pose)
{
    REQUIRE(runtime, playback && playback->size >= sizeof playback->size,
            "the playback must come from mcam_default_playback");
    mcam_playback whole = mcam_default_playback();
    growable_read(&whole, sizeof whole, playback);
    REQUIRE(runtime, count == 0 || (joints && pose), "`joints` and `pose` must not be null");
    REQUIRE(runtime, isfinite(whole.time), "the time must be finite");
    REQUIRE(runtime, whole.weight >= 0 && whole.weight <= 1, "the weight must be from 0 to 1");
    REQUIRE(runtime, whole.slot_joint >= -1 && whole.slot_joint < (int64_t)count, "`slot_joint` must be a joint or -1");
    REQUIRE(runtime, whole.space == MCAM_JOINT_SPACE || whole.space == MCAM_BODY_SPACE, "there is no such space");
    const Montage *montage = find_montage(runtime, whole.montage, __func__);
    if (!montage) {
        return runtime->error.status;
    }
    if (!ARRAY_RESERVE(&runtime->allocator, &runtime->posed_joints, count)) {
        return error_no_memory(&runtime->error);
    }
    PosedJoint *posed_joints = runtime->posed_joints.items;
    for (uint32_t i = 0; i < count; i++) {
        const char *fault = find_joint_fault(&runtime->space, &joints[i], i, &pose[i]);
        if (fault) {
            return error_set(&runtime->error, MCAM_ERROR_ARGUMENT, "%s: joint %u %s", __func__, i, fault);
        }
        read_joint(&runtime->space, &joints[i], &pose[i], posed_joints, i);
    }
    const MontageBlend play = {whole.time, whole.weight, whole.slot_joint, whole.space == MCAM_BODY_SPACE};
    montage_blend(montage, play, posed_joints, count);
    for (uint32_t i = 0; i < count; i++) {
        write_joint(&runtime->space, &joints[i], posed_joints, i, &pose[i]);
    }
    return MCAM_OK;
}
