/* Linked into the sanitized command. LeakSanitizer looks at exit, and cannot tell that a leak is the graphics driver's
 * once the driver has been unloaded, so nothing is unloaded. */
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
