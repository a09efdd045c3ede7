/* Describes the keys of a table that a script may give, so that one reader can check them and fill in a struct. */
#pragma once

#include <stddef.h>

/* The largest size of any number that is not an angle. Sums of such numbers stay finite as floats. */
#define MAX_MAGNITUDE 1e7F

typedef enum OptionType {
    OPTION_NUMBER,  /* float */
    OPTION_BOOLEAN, /* bool */
    OPTION_STRING,  /* const char *, no longer than a name */
    OPTION_CHOICE,  /* int or enum: the place in `choices` */
    OPTION_VECTOR,  /* vec3s */
    OPTION_VALUE    /* const mcam_value *, to be read further */
} OptionType;

/* One key that a table may have, and where in a struct it goes. A list of them ends in a null key. */
typedef struct Option {
    const char *key;
    OptionType type;
    size_t offset;
    float min, max;
    const char *const *choices; /* ends in null */
} Option;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a member. */
#define NUMBER_OPTION(Type, field, low, high)                         \
    {                                                                 \
#field, OPTION_NUMBER, offsetof(Type, field), low, high, NULL \
    }
#define CHOICE_OPTION(Type, field, names)                         \
    {                                                             \
#field, OPTION_CHOICE, offsetof(Type, field), 0, 0, names \
    }
#define OPTION(Type, field, type)                       \
    {                                                   \
#field, type, offsetof(Type, field), 0, 0, NULL \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
