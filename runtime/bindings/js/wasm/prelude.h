/* Put before every file of the package's WebAssembly, Lua's included. */
#pragma once

#define FROM_JS(name) __attribute__((import_module("host"), import_name(#name)))

/* Emscripten's setjmp allocates, and sends each call made after it through JavaScript. Lua needs only a try and a
 * throw, which JavaScript has. `f` and `ud` are the arguments of luaD_rawrunprotected, whose return also puts the stack
 * pointer back. */
struct lua_State;
typedef void ProtectedFunction(struct lua_State *lua, void *context);
FROM_JS(attempt) void host_attempt(ProtectedFunction *function, struct lua_State *lua, void *context);
FROM_JS(unwind) _Noreturn void host_unwind(void);

#define LUAI_TRY(lua, jump, action) host_attempt(f, lua, ud);
#define LUAI_THROW(lua, jump) host_unwind()
#define luai_jmpbuf int

/* WebAssembly's own min and max treat NaN otherwise, so these would be calls into the C library. */
#define CHOOSE(type, name, beats)                                               \
    extern inline __attribute__((gnu_inline)) type name(type first, type other) \
    {                                                                           \
        return first beats other || __builtin_isnan(other) ? first : other;     \
    }
CHOOSE(float, fminf, <)
CHOOSE(float, fmaxf, >)
CHOOSE(double, fmin, <)
CHOOSE(double, fmax, >)
#undef CHOOSE
