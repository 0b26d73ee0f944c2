// What the tests share.

#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <setdress.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define JSON(...) #__VA_ARGS__
#define CHECK(truth) check(truth, #truth, __FILE__, __LINE__)

// Makes a call that must succeed. Its result lasts until free_all.
#define GET(call, ...) keep(call(__VA_ARGS__, &error), __FILE__, __LINE__)

// Makes a call that must fail for `cause`, with `words` in its message.
#define FAILS(cause, words, call, ...) refused(!call(__VA_ARGS__, &error), cause, words, __FILE__, __LINE__)
#define MISUSED(...) FAILS(SETDRESS_CAUSE_MISUSE, __VA_ARGS__)
#define REFUSED(...) FAILS(SETDRESS_CAUSE_REFUSED, __VA_ARGS__)

static SetdressProblem *error;
static void *kept[2000];
static size_t kept_count;

static inline void check(bool truth, const char *text, const char *file, int line) {
    if (!truth) {
        fprintf(stderr, "%s:%d: %s\n", file, line, text);
        exit(1);
    }
}

static inline void *keep(void *thing, const char *file, int line) {
    check(thing && !error && kept_count < COUNT(kept), error ? error->message : "no result", file, line);
    return kept[kept_count++] = thing;
}

static inline const SetdressProblem *refused(bool failed, SetdressCause cause, const char *words, const char *file,
                                             int line) {
    SetdressProblem *problem = error;
    error = NULL;
    check(failed && problem, "the call went through", file, line);
    check(problem->cause == cause && strstr(problem->message, words), problem->message, file, line);
    return keep(problem, file, line);
}

// Oldest first, so that assets go before their worlds, and worlds before their results.
static inline void free_all(void) {
    for (size_t i = 0; i < kept_count; i++) {
        setdress_free(kept[i]);
    }
    kept_count = 0;
}

static inline bool same(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }

static inline bool near(double a, double b) { return fabs(a - b) < 1e-3; }

// The index of the placement with an id, or the count if there is none.
static inline size_t find(const SetdressPlacements *list, const char *id) {
    size_t i = 0;
    while (i < list->count && !same(list->details[i].id, id)) {
        i++;
    }
    return i;
}

// A cottage with ivy and a study, and a line between two lamps, 10 km from the origin.
#define HAMLET                                                                                                         \
    JSON({"buildings": [                                                                                               \
        {"id": "a", "at": [10000, 0, 20], "yaw": 20, "grammar": "overgrown",                                           \
         "shell": {"outline": [[0, 0], [4, 0], [4, 3], [0, 3]], "height": 3},                                          \
         "rooms": [{"id": "study", "at": [0.3, 0, 0.3], "size": [3.4, 2.5, 2.4], "venue": "office",                    \
                    "furniture": [{"id": "desk", "piece": "Desk/Office", "at": [1.5, 0, 1],                            \
                                   "scale": [1, 1, 1.1]}]}]}],                                                         \
        "objects": [{"id": "east", "piece": "Lamp/Lantern/Square", "at": [10006, 26]},                                 \
                    {"id": "west", "piece": "Lamp/Lantern/Square", "at": [10000, 26]}]})

// The triangles of a box whose corners are numbered by the bits of x, y and z.
static const uint32_t BOX[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                               2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

// A box from the origin to (x, y, z), whose corners are written to `positions`.
static inline SetdressMesh box(float positions[24], float x, float y, float z) {
    for (int corner = 0; corner < 8; corner++) {
        positions[corner * 3] = corner & 1 ? x : 0;
        positions[corner * 3 + 1] = corner & 2 ? y : 0;
        positions[corner * 3 + 2] = corner & 4 ? z : 0;
    }
    return (SetdressMesh){.positions = positions, .vertex_count = 8, .indices = BOX, .index_count = COUNT(BOX)};
}

static inline SetdressFile text_file(const char *path, const char *text) {
    return (SetdressFile){.path = path, .data = text, .size = strlen(text)};
}
