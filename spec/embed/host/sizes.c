/* Hands over each growable struct at every size that an older or a newer program might have. It ends where a page that
 * cannot be touched begins, and must work as the whole struct does with defaults for the fields that it lacks. */
#include <sys/mman.h>
#include <unistd.h>

#include "host.h"

enum { STEP = sizeof(void *), MORE = 2 * STEP };

typedef union Any {
    uint32_t size;
    mcam_runtime_def runtime_def;
    mcam_files files;
    mcam_collision collision;
    mcam_camera_def camera_def;
    mcam_frame frame;
    mcam_request request;
    mcam_shake_def shake_def;
    mcam_actor_def actor_def;
    mcam_marker_def marker_def;
    mcam_mesh_def mesh_def;
    mcam_body_def body_def;
    mcam_filter filter;
    mcam_climber climber;
    mcam_brush brush;
    mcam_playback playback;
} Any;

/* A call's status, and a number that depends on what it did. */
typedef struct Result {
    mcam_status status;
    float sign;
} Result;

static const mcam_vec3 points[] = {{90, 0, 0}, {91, 0, 0}, {90, 1, 0}};

static bool list_nothing(void *user, const char *path, mcam_entry_fn *found, void *context)
{
    (void)user, (void)path, (void)found, (void)context;
    return false;
}

static bool read_nothing(void *user, const char *path, mcam_bytes_fn *found, void *context)
{
    (void)user, (void)path, (void)found, (void)context;
    return false;
}

static Result look(mcam_runtime *runtime, mcam_camera_id camera, mcam_status status)
{
    mcam_frame frame = mcam_default_frame();
    frame.position.x = 3;
    frame.dt = 0.1;
    const mcam_view *view = NULL;
    mcam_update_camera(runtime, camera, &frame, NULL);
    mcam_update_camera(runtime, camera, &frame, &view);
    return (Result){status, view ? view->eye.x + view->eye.y + view->eye.z + view->fov : 0};
}

static Result use_runtime_def(Host *host, void *def)
{
    (void)host;
    mcam_runtime *runtime = NULL;
    mcam_camera_id camera = {0};
    const mcam_status status = mcam_create_runtime(def, &runtime);
    mcam_create_camera(runtime, NULL, &camera);
    const Result result = look(runtime, camera, status);
    mcam_destroy_runtime(runtime);
    return result;
}

static Result use_callbacks(Host *host, const mcam_files *files, const mcam_collision *collision)
{
    mcam_runtime_def def = mcam_default_runtime_def();
    def.log = NULL;
    def.files = files;
    def.collision = collision;
    return use_runtime_def(host, &def);
}

static Result use_files(Host *host, void *files)
{
    return use_callbacks(host, files, NULL);
}

static Result use_collision(Host *host, void *collision)
{
    return use_callbacks(host, NULL, collision);
}

static Result use_camera_def(Host *host, void *def)
{
    const mcam_status status = mcam_create_camera(host->runtime, def, &host->camera);
    return look(host->runtime, host->camera, status);
}

static Result use_frame(Host *host, void *frame)
{
    const mcam_view *view = NULL;
    const mcam_status status = mcam_update_camera(host->runtime, host->camera, frame, &view);
    return (Result){status, view ? view->eye.x + view->eye.y + view->eye.z + view->aspect : 0};
}

static Result use_request(Host *host, void *request)
{
    look(host->runtime, host->camera, MCAM_OK);
    return look(host->runtime, host->camera, mcam_request_mode(host->runtime, host->camera, request));
}

static Result use_shake_def(Host *host, void *def)
{
    return look(host->runtime, host->camera, mcam_start_shake(host->runtime, host->camera, def, NULL));
}

static Result use_actor_def(Host *host, void *def)
{
    mcam_actor_id actor;
    return (Result){mcam_create_actor(host->runtime, def, &actor), 0};
}

static Result use_marker_def(Host *host, void *def)
{
    return (Result){mcam_create_marker(host->runtime, def, NULL), 0};
}

static Result use_mesh_def(Host *host, void *def)
{
    mcam_mesh_id mesh;
    return (Result){mcam_create_mesh(host->runtime, def, &mesh), 0};
}

static Result use_filter(Host *host, void *filter)
{
    const mcam_capsule ray = {.centre = {0, 9, 0}};
    mcam_hit hit = {.hit = false};
    const mcam_status status = mcam_sweep(host->runtime, &ray, (mcam_vec3){0, -20, 0}, filter, &hit);
    return (Result){status, hit.fraction};
}

static Result use_body_def(Host *host, void *def)
{
    mcam_body_id body = {0};
    const mcam_status status = mcam_create_body(host->runtime, def, &body);
    const float fraction = use_filter(host, NULL).sign;
    mcam_destroy_body(host->runtime, body);
    return (Result){status, fraction};
}

static Result use_climber(Host *host, void *climber)
{
    bool can = false;
    mcam_probe_surface(host->runtime, climber);
    mcam_face_surface(host->runtime, climber, 0.1F);
    mcam_snap_to_surface(host->runtime, climber, 0.1F);
    const mcam_status status = mcam_can_climb(host->runtime, climber, &can);
    return (Result){status, can};
}

static Result use_brush(Host *host, void *brush)
{
    return (Result){mcam_probe_sides(host->runtime, brush, 0.1F), 0};
}

static Result use_playback(Host *host, void *playback)
{
    const mcam_joint joint = {"hips", -1, {.rotation.w = 1}};
    mcam_transform pose = joint.rest;
    const mcam_status status = mcam_blend_montage(host->runtime, playback, &joint, 1, &pose);
    return (Result){status, pose.rotation.x + pose.position.y};
}

/* Sets fields to something other than their defaults, where they need that or it shows. */
static void fill_in(const char *name, Any *any, Host *host)
{
    if (strcmp(name, "runtime_def") == 0) {
        any->runtime_def.axes.units_per_metre = 2;
    } else if (strcmp(name, "files") == 0) {
        any->files.list = list_nothing;
        any->files.read = read_nothing;
    } else if (strcmp(name, "collision") == 0) {
        any->collision = yard_callbacks(host);
    } else if (strcmp(name, "camera_def") == 0) {
        any->camera_def = (mcam_camera_def){.mode = "aim", .seed = 1, .yaw = 30, .pitch = 10};
    } else if (strcmp(name, "frame") == 0) {
        any->frame.look_yaw = 30;
        any->frame.aspect = 1;
        any->frame.position = (mcam_vec3){3, 0, 1};
        any->frame.crouched = true;
    } else if (strcmp(name, "request") == 0) {
        any->request.mode = "aim";
        any->request.blend_in = 2;
        any->request.ease = "linear";
    } else if (strcmp(name, "shake_def") == 0) {
        any->shake_def.name = "explosion";
        any->shake_def.scale = 3;
    } else if (strcmp(name, "mesh_def") == 0) {
        any->mesh_def = (mcam_mesh_def){.vertices = points, .vertex_count = 3, .triangle_count = 1};
    } else if (strcmp(name, "body_def") == 0) {
        any->body_def.position.y = 6;
        any->body_def.half_size = (mcam_vec3){1, 1, 1};
    } else if (strcmp(name, "climber") == 0) {
        any->climber.centre = (mcam_vec3){0, 1, -4.6F};
    } else if (strcmp(name, "playback") == 0) {
        any->playback.montage = "vault";
        any->playback.time = 0.3F;
    }
}

typedef struct Kind {
    const char *name;
    size_t size;
    size_t least; /* below this it lacks fields that calls write, and must be refused */
    void (*init)(void *value, uint32_t size);
    Result (*use)(Host *host, void *value);
} Kind;

#define INIT(name)                                      \
    static void init_##name(void *value, uint32_t size) \
    {                                                   \
        mcam_init_##name(value, size);                  \
    }
#define KIND(name, least) {#name, sizeof(mcam_##name), least, init_##name, use_##name},

/* clang-format off */
INIT(runtime_def) INIT(files) INIT(collision) INIT(camera_def) INIT(frame) INIT(request) INIT(shake_def)
INIT(actor_def) INIT(marker_def) INIT(mesh_def) INIT(body_def) INIT(filter) INIT(climber) INIT(brush) INIT(playback)

static const Kind kinds[] = {
    KIND(runtime_def, 0) KIND(files, 0) KIND(collision, 0) KIND(camera_def, 0) KIND(frame, 0) KIND(request, 0)
    KIND(shake_def, 0) KIND(actor_def, 0) KIND(marker_def, 0) KIND(mesh_def, 0) KIND(body_def, 0) KIND(filter, 0)
    KIND(climber, offsetof(mcam_climber, space)) KIND(brush, offsetof(mcam_brush, space)) KIND(playback, 0)
};
/* clang-format on */

static Result use_afresh(Host *host, const Kind *kind, void *value)
{
    TRY(host, mcam_create_camera(host->runtime, NULL, &host->camera));
    return kind->use(host, value);
}

static void try_size(Host *host, const Kind *kind, char *given, size_t size)
{
    const size_t shared = size < kind->size ? size : kind->size;
    Any full;
    Any whole;
    kind->init(&full, (uint32_t)kind->size);
    kind->init(&whole, (uint32_t)kind->size);
    kind->init(given, (uint32_t)size);
    if (((const Any *)(void *)given)->size != size) {
        fault(host, "mcam_init_%s did not note a size of %zu", kind->name, size);
    }
    fill_in(kind->name, &full, host);
    const size_t skip = sizeof full.size;
    memcpy(given + skip, (char *)&full + skip, shared - skip);
    memcpy((char *)&whole + skip, (char *)&full + skip, shared - skip);

    const Result wanted = size < kind->least ? (Result){MCAM_ERROR_ARGUMENT, 0} : use_afresh(host, kind, &whole);
    const Result result = use_afresh(host, kind, given);
    if (result.status != wanted.status || result.sign != wanted.sign || (shared == kind->size && result.status)) {
        fault(host, "mcam_%s of %zu bytes gave status %d and %g, not %d and %g", kind->name, size, result.status,
              result.sign, wanted.status, wanted.sign);
    }
}

void vary_sizes(Host *host)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + page, page, PROT_NONE) != 0) {
        abort();
    }
    host_open(host);
    for (const Kind *kind = kinds; kind < kinds + LENGTH_OF(kinds); kind++) {
        for (size_t size = STEP; size <= kind->size + MORE; size += STEP) {
            try_size(host, kind, pages + page - size, size);
        }
        puts(kind->name);
    }
    host_close(host);
    munmap(pages, 2 * page);
}
