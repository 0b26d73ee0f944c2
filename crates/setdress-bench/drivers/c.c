// Times one job through the C interface, and prints the least time in seconds. Call it with the job and its folder.

#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <setdress.h>

static SetdressProblem *error;
static SetdressAssets *assets;
static SetdressWorld *world;
static char *scene, *save, *edit, *id;

static void *made(void *thing) {
    if (error) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
    return thing;
}

static void drop(void *thing) { setdress_free(made(thing)); }

// NULL if there is no such file.
static char *read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    char *text = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    fclose(file);
    if (length < 0) {
        perror(path);
        exit(1);
    }
    return text;
}

static SetdressAssets *load(void) {
    SetdressMod mod = {.folder = "mod"};
    return made(setdress_load(&(SetdressLoadOptions){.mods = &mod, .mod_count = access("mod", F_OK) == 0}, &error));
}

static SetdressScene input(const char *save_text) {
    return (SetdressScene){.path = "scene.json", .text = scene, .save_text = save_text};
}

static SetdressWorld *dressed(const char *save_text) {
    SetdressScene whole = input(save_text);
    return made(setdress_dress(assets, &whole, &error));
}

static SetdressWorld *read_transforms(SetdressWorld *fresh) {
    drop(setdress_placements(fresh, false, &error));
    drop(setdress_plants(fresh, false, &error));
    return fresh;
}

static void job_mods(void) { drop(load()); }

static void job_measure(void) { drop(setdress_measure_file("model.glb", 1, SETDRESS_AXES_GLTF, &error)); }

static void job_dress(void) { drop(read_transforms(dressed(NULL))); }

static void job_saves(void) {
    SetdressWorld *fresh = read_transforms(dressed(save));
    drop(setdress_document(fresh, SETDRESS_DOCUMENT_SAVE, &error));
    drop(fresh);
}

static void job_edit(void) {
    drop(setdress_apply(world, edit, &error));
    drop(setdress_apply(world, "{\"op\": \"undo\"}", &error));
}

static void job_check(void) {
    SetdressScene whole = input(NULL);
    drop(setdress_check(assets, &whole, &error));
}

static void job_explain(void) { drop(setdress_explain(world, id, false, &error)); }

static void export(SetdressDocument document, const char *path) {
    setdress_write(world, document, path, &error);
    made(NULL);
}

static void job_json(void) { export(SETDRESS_DOCUMENT_PLACEMENTS, "out.json"); }

static void job_glb(void) { export(SETDRESS_DOCUMENT_GLB, "out.glb"); }

static const struct {
    const char *name;
    void (*run)(void);
    enum { NOTHING, ASSETS, WORLD } needs;
} JOBS[] = {
    {"mods", job_mods, NOTHING},     {"measure", job_measure, NOTHING}, {"dress", job_dress, ASSETS},
    {"saves", job_saves, ASSETS},    {"edit", job_edit, WORLD},         {"check", job_check, ASSETS},
    {"explain", job_explain, WORLD}, {"json", job_json, WORLD},         {"glb", job_glb, WORLD},
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double least_time(void (*run)(void)) {
    run();
    double least = INFINITY, end = now() + 0.3;
    for (int runs = 0; runs < 3 || now() < end; runs++) {
        double start = now();
        run();
        least = fmin(least, now() - start);
    }
    return least;
}

int main(int count, char **arguments) {
    if (count != 3 || chdir(arguments[2]) != 0) {
        fprintf(stderr, "usage: %s JOB FOLDER\n", arguments[0]);
        return 2;
    }
    scene = read_text("scene.json");
    save = read_text("save.json");
    edit = read_text("edit.json");
    id = read_text("id.txt");
    for (size_t i = 0; i < sizeof JOBS / sizeof *JOBS; i++) {
        if (strcmp(JOBS[i].name, arguments[1]) == 0) {
            assets = JOBS[i].needs >= ASSETS ? load() : NULL;
            world = JOBS[i].needs >= WORLD ? dressed(NULL) : NULL;
            printf("%.9f\n", least_time(JOBS[i].run));
            return 0;
        }
    }
    puts("-");
    return 0;
}
