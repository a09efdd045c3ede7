/* Passes each kind of value to the mod that is named, by the flat calls alone, and prints what comes back. Every string
 * is overwritten as soon as its call returns, as a marshaller's would be. */
#include <mooncam/mooncam.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static mcam_runtime *runtime;
static mcam_camera_id camera;
static char key[16], text[16];

static const char *lend(char *buffer, const char *string)
{
    return string ? memcpy(buffer, string, strlen(string) + 1) : NULL;
}

static void must(mcam_status status)
{
    if (status != MCAM_OK) {
        fprintf(stderr, "%s\n", mcam_last_error(runtime));
        exit(1);
    }
    memset(key, '?', sizeof key - 1);
    memset(text, '?', sizeof text - 1);
}

static void print(const mcam_value *value)
{
    const char *name = NULL;
    const char *string = NULL;
    double numbers[3];
    const mcam_value_type type = mcam_read_flat(value, &name, numbers, &string);
    printf("%s %d %g %g %g %s\n", name ? name : "-", type, numbers[0], numbers[1], numbers[2], string ? string : "-");
    for (uint32_t i = 0; mcam_entry(value, i); i++) {
        print(mcam_entry(value, i));
    }
}

static void print_answer(void)
{
    const mcam_frame frame = mcam_default_frame();
    must(mcam_update_camera(runtime, camera, &frame, NULL));
    print(mcam_field(mcam_get_event(runtime, camera, 0), "got"));
}

int main(int count, char **words)
{
    must(mcam_create_runtime(NULL, &runtime));
    must(mcam_add_mod(runtime, words[count - 1]));
    must(mcam_create_camera(runtime, NULL, &camera));

    const char *const names[] = {NULL, "a", "b", "c", "d"};
    const mcam_value *fields = NULL;
    for (mcam_value_type type = MCAM_BOOLEAN; type < MCAM_TABLE; type++) {
        must(mcam_set_flat_fact(runtime, camera, lend(key, names[type]), type, 1.5, 2, 3, lend(text, "fact")));
        must(mcam_add_flat_entry(runtime, &fields, lend(key, names[type]), type, 0, 5, 6, lend(text, "field")));
    }
    must(mcam_set_flat_param(runtime, camera, lend(key, "echo.size"), MCAM_NUMBER, 7, 0, 0, NULL));
    must(mcam_send_event(runtime, camera, "told", mcam_entry(fields, 0), 4));
    mcam_free_value(runtime, fields);
    print_answer();

    must(mcam_set_flat_fact(runtime, camera, "b", MCAM_NIL, 0, 0, 0, NULL));
    must(mcam_set_flat_param(runtime, camera, "echo.size", MCAM_NIL, 0, 0, 0, NULL));
    must(mcam_send_event(runtime, camera, "told", NULL, 0));
    print_answer();
    mcam_destroy_runtime(runtime);
    return 0;
}
