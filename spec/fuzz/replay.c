/* Stands in for libFuzzer's main: tries each file named, and says whether it was accepted. */
#include <stdlib.h>

#include "kit.h"

enum { MOST_BYTES = 1 << 20 };

int main(int count, char **words)
{
    uint8_t *bytes = must_allocate(MOST_BYTES, 1);
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(words[i], "rb");
        require(file != NULL, "the input can be opened");
        const size_t length = fread(bytes, 1, MOST_BYTES, file);
        fclose(file);
        printf("%s %s\n", fuzz_one(bytes, length) ? "accepted" : "refused", words[i]);
    }
    free(bytes);
    return 0;
}
