// What a game draws: placements, plants, scenery and models, in each engine's axes.

#include "support.h"

typedef struct {
    double x, y, z;
} Vector;

static Vector vector(const float *numbers) { return (Vector){numbers[0], numbers[1], numbers[2]}; }

static Vector plus(Vector a, double times, Vector b) {
    return (Vector){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

static Vector cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Vector moved(Vector point, const float *scale, const float *rotation, const double *position) {
    Vector scaled = {point.x * scale[0], point.y * scale[1], point.z * scale[2]};
    Vector swing = plus(cross(vector(rotation), scaled), rotation[3], scaled);
    return plus(plus(scaled, 2, cross(vector(rotation), swing)), 1, (Vector){position[0], position[1], position[2]});
}

// An engine's point, as glTF has it.
static Vector in_gltf(SetdressAxes axes, Vector it) {
    Vector all[] = {it, {it.x, it.z, -it.y}, {-it.x, it.y, it.z}, {it.x / 100, it.z / 100, it.y / 100}};
    return all[axes];
}

// It adds and subtracts in turn one corner of everything that is drawn.
typedef struct {
    SetdressAssets *assets;
    SetdressAxes axes;
    const SetdressModel *models[1000];
    size_t count, generated;
    Vector sum;
} Screen;

static Vector corner(Screen *screen, uint32_t piece, const SetdressModel *model) {
    CHECK((piece == SETDRESS_NO_PIECE) == (model != NULL));
    screen->generated += model != NULL;
    if (!model) {
        CHECK(piece < COUNT(screen->models));
        model = screen->models[piece] ? screen->models[piece] : GET(setdress_model, screen->assets, piece);
        screen->models[piece] = model;
    }
    const SetdressPart *part = &model->parts[model->part_count - 1];
    CHECK(part->index_count >= 3 && part->indices[part->index_count - 1] < part->vertex_count);
    return vector(&part->positions[part->vertex_count * 3 - 3]);
}

static void draw(Screen *screen, Vector point) {
    screen->sum = plus(screen->sum, screen->count++ % 2 ? 1 : -1, in_gltf(screen->axes, point));
}

static void draw_list(Screen *screen, const SetdressPlacements *list) {
    for (size_t i = 0; i < list->count; i++) {
        const SetdressPlacement *it = &list->placements[i];
        draw(screen, moved(corner(screen, it->piece, list->details[i].model), it->scale, it->rotation, it->position));
    }
}

static void draw_batch(Screen *screen, const SetdressBatch *batch) {
    Vector point = corner(screen, batch->piece, batch->model);
    for (size_t i = 0; i < batch->count; i++) {
        const SetdressPlant *it = &batch->plants[i];
        Vector root = vector(it->position), at = plus(root, 1, moved(point, it->scale, it->rotation, (double[3]){0}));
        Vector low = plus(at, -1, vector(batch->min)), high = plus(vector(batch->max), -1, at);
        CHECK(fmin(fmin(low.x, low.y), fmin(low.z, fmin(fmin(high.x, high.y), high.z))) > -1e-2);
        draw(screen, plus(at, 1, (Vector){batch->origin[0], batch->origin[1], batch->origin[2]}));
    }
}

static void every_engine_draws_the_same_world(void) {
    Screen first = {0};
    uint64_t hash = 0;
    for (SetdressAxes axes = SETDRESS_AXES_GLTF; axes <= SETDRESS_AXES_UNREAL; axes++) {
        Screen screen = {.assets = GET(setdress_load, &(SetdressLoadOptions){.axes = axes}), .axes = axes};
        SetdressScene scene = {.text = HAMLET, .plant_thinning = 0.9f};
        SetdressWorld *world = GET(setdress_dress, screen.assets, &scene);
        draw_list(&screen, GET(setdress_placements, world, true));
        size_t strands = screen.generated;
        draw_list(&screen, GET(setdress_scenery, world, NULL));
        size_t scenery = screen.generated - strands;
        const SetdressBatches *plants = GET(setdress_plants, world, true);
        for (size_t i = 0; i < plants->count; i++) {
            draw_batch(&screen, &plants->batches[i]);
        }
        if (axes == SETDRESS_AXES_GLTF) {
            first = screen;
            hash = setdress_hash(world, NULL);
        }
        CHECK(strands > 0 && scenery >= 7 && screen.generated > strands + scenery && screen.count > 200);
        CHECK(screen.count == first.count && setdress_hash(world, NULL) == hash);
        CHECK(near(screen.sum.x, first.sum.x) && near(screen.sum.y, first.sum.y) && near(screen.sum.z, first.sum.z));
        free_all();
    }
}

static void arrays_agree_with_the_json(void) {
    SetdressAssets *assets = GET(setdress_load, NULL);
    SetdressWorld *world = GET(setdress_dress, assets, &(SetdressScene){.text = HAMLET, .plant_thinning = 1});
    const SetdressPlacements *bare = GET(setdress_placements, world, false);
    const SetdressPlacements *full = GET(setdress_placements, world, true);
    CHECK(bare->count > 10 && bare->count == full->count && !bare->details);
    CHECK(memcmp(bare->placements, full->placements, bare->count * sizeof *bare->placements) == 0);

    const SetdressPieceNames *pieces = GET(setdress_pieces, assets);
    const SetdressBytes *json = GET(setdress_document, world, SETDRESS_DOCUMENT_PLACEMENTS);
    const char *line = json->data;
    for (size_t i = 0; i < full->count; i++) {
        const SetdressPlacement *it = &full->placements[i];
        const SetdressDetails *details = &full->details[i];
        SetdressPieceName strand = {"generated", "Strand"}, piece = details->model ? strand : pieces->names[it->piece];
        char start[1000];
        const char *form = JSON({"id":"%s","kind":"%s","set":"%s","piece":"%s","on":"%s","position":);
        int length = snprintf(start, sizeof start, form, details->id, details->kind, piece.set, piece.name,
                              details->on);
        line = strchr(line, '\n') + 1;
        double x, y, z;
        CHECK(strncmp(line, start, (size_t)length) == 0 && sscanf(line + length, "[%lf,%lf,%lf]", &x, &y, &z) == 3);
        CHECK(x == it->position[0] && y == it->position[1] && z == it->position[2]);
    }
    CHECK(same(strchr(line, '\n'), "\n]}\n"));

    const SetdressPlacements *house = GET(setdress_scenery, world, "a");
    const SetdressPlacements *land = GET(setdress_scenery, world, "#ground");
    CHECK(same(pieces->names[house->placements[find(house, "a/study/desk")].piece].name, "Desk/Office"));
    CHECK(house->count == 7 && land->count > 0 && same(land->details[0].kind, "ground"));
    CHECK(((SetdressPlacements *)GET(setdress_scenery, world, "nobody"))->count == 0);
}

static void a_model_has_each_engines_winding_and_texture_coordinates(void) {
    const char *obj = "mtllib a.mtl\nusemtl red\nv 0 1 0\nv 0 1 1\nv 1 1 0\nvt 0 0.25\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1\n";
    SetdressFile files[] = {
        text_file("Sets/own.json", JSON({"pieces": [{"name": "Tile", "mesh": "a.obj"}]})),
        text_file("a.obj", obj),
        text_file("a.mtl", "newmtl red\nKd 1 0 0\nmap_Kd a.png\n"),
        text_file("a.png", "\x89PNG\r\n\x1a\n"),
    };
    SetdressMod mod = {.name = "own", .files = files, .file_count = COUNT(files)};
    for (SetdressAxes axes = SETDRESS_AXES_GLTF; axes <= SETDRESS_AXES_UNREAL; axes++) {
        SetdressLoadOptions options = {.mods = &mod, .mod_count = 1, .axes = axes, .no_base = true};
        SetdressAssets *assets = GET(setdress_load, &options);
        const SetdressPart *part = ((SetdressModel *)GET(setdress_model, assets, 0))->parts;
        Vector at[3];
        for (int i = 0; i < 3; i++) {
            at[i] = vector(&part->positions[part->indices[i] * 3]);
        }
        Vector face = cross(plus(at[1], -1, at[0]), plus(at[2], -1, at[0])), normal = vector(part->normals);
        CHECK(in_gltf(axes, normal).y > 0 && near(in_gltf(axes, at[0]).y, 1));
        // Unreal alone takes the cross product the other way round.
        CHECK((face.x * normal.x + face.y * normal.y + face.z * normal.z < 0) == (axes == SETDRESS_AXES_UNREAL));
        CHECK(near(part->uvs[1], axes == SETDRESS_AXES_BLENDER || axes == SETDRESS_AXES_UNITY ? 0.25 : 0.75));
        CHECK(same(part->material.name, "red") && part->material.image_size == 8 && !part->colours);
        CHECK(memcmp(part->material.image, files[3].data, 8) == 0);
    }
}

int main(void) {
    every_engine_draws_the_same_world();
    arrays_agree_with_the_json();
    a_model_has_each_engines_winding_and_texture_coordinates();
    free_all();
    return 0;
}
