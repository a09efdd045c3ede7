/* small_stack MOD [DATA]: does all that takes the library deep, on a thread that has 128 KiB of stack. It prints the
 * log, and last the most bytes of stack that were in use. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <mooncam/mooncam.h>

enum { STACK_BYTES = 128 * 1024, GUARD_BYTES = 64 * 1024, PAINT = 0xA5, TRIANGLES = 3000 };

static void print_message(void *user, mcam_log_level level, const char *message)
{
    (void)user;
    (void)level;
    puts(message);
}

static void check(mcam_runtime *runtime, mcam_status status)
{
    if (status != MCAM_OK) {
        printf("failed: %s\n", mcam_last_error(runtime));
    }
}

/* Triangles whose sizes grow geometrically make the deepest tree. */
static void add_mesh(mcam_runtime *runtime)
{
    static mcam_vec3 corners[TRIANGLES][3];
    static uint32_t indices[TRIANGLES * 3];
    for (uint32_t i = 0; i < TRIANGLES * 3; i++) {
        const uint32_t triangle = i / 3;
        const float size = 1e-6F * powf(1.009F, (float)triangle);
        corners[triangle][i % 3] = (mcam_vec3){i % 3 == 1 ? size : 0, i % 3 == 2 ? size : 0, size};
        indices[i] = i;
    }
    mcam_mesh_def mesh = mcam_default_mesh_def();
    mesh.vertices = corners[0];
    mesh.indices = indices;
    mesh.vertex_count = TRIANGLES * 3;
    mesh.triangle_count = TRIANGLES;
    mcam_body_def body = mcam_default_body_def();
    body.shape = MCAM_SHAPE_MESH;
    mcam_body_id id;
    check(runtime, mcam_create_mesh(runtime, &mesh, &body.mesh));
    check(runtime, mcam_create_body(runtime, &body, &id));
}

static void play(mcam_runtime *runtime, mcam_camera_id camera)
{
    mcam_frame frame = mcam_default_frame();
    frame.dt = 1.0 / 60;
    for (int i = 0; i < 3; i++) {
        const mcam_view *view = NULL;
        mcam_update_runtime(runtime);
        check(runtime, mcam_update_camera(runtime, camera, &frame, &view));
    }
}

static void *work(void *context)
{
    char **words = context;
    mcam_runtime_def def = mcam_default_runtime_def();
    def.log = print_message;
    def.max_call_seconds = 10;
    mcam_runtime *runtime = NULL;
    mcam_camera_id camera;
    if (mcam_create_runtime(&def, &runtime) != MCAM_OK || mcam_create_camera(runtime, NULL, &camera) != MCAM_OK) {
        abort();
    }
    add_mesh(runtime);
    check(runtime, mcam_add_mod(runtime, words[1]));
    play(runtime, camera);
    check(runtime, mcam_reload_mod(runtime, "example"));
    play(runtime, camera);
    if (words[2]) {
        const mcam_value *data = NULL;
        check(runtime, mcam_parse_data(runtime, "data.lua", words[2], strlen(words[2]), &data));
        mcam_free_value(runtime, data);
    }
    mcam_destroy_runtime(runtime);
    return NULL;
}

int main(int count, char **words)
{
    unsigned char *guard = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (count < 2 || guard == MAP_FAILED || mprotect(guard + GUARD_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE) != 0) {
        return 2;
    }
    unsigned char *stack = memset(guard + GUARD_BYTES, PAINT, STACK_BYTES);
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0 || pthread_attr_setstack(&attributes, stack, STACK_BYTES) != 0 ||
        pthread_create(&thread, &attributes, work, words) != 0 || pthread_join(thread, NULL) != 0) {
        return 2;
    }
    int untouched = 0;
    while (stack[untouched] == PAINT) {
        untouched++;
    }
    printf("used %d\n", STACK_BYTES - untouched);
    return 0;
}
