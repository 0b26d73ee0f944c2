// A game's own pieces, edits, diffs, saves and threads.

#include <pthread.h>

#include "support.h"

#define MUG "house/study/desk/desk:mug#0"

static const char *const SCENE = JSON({"buildings": [{"id": "house", "rooms": [
    {"id": "study", "furniture": [{"id": "desk", "piece": "Desk", "at": [2, 0, 1]}]},
    {"id": "shop", "at": [9, 0, 0], "venue": "grocer", "furniture": [{"id": "counter", "piece": "Counter"}]}]}]});

// Pieces from triangles in Unreal's axes, and rules from memory. None of it outlasts the call.
static SetdressAssets *own_assets(void) {
    float corners[3][24];
    const char *tags[] = {"china"};
    SetdressPiece pieces[] = {
        {.name = "Desk", .mesh = box(corners[0], 160, 80, 75)},
        {.name = "Counter", .mesh = box(corners[1], 60, 200, 100), .front = {1, 0, 0}},
        {.name = "Product/Mug", .mesh = box(corners[2], 8, 8, 10), .tags = tags, .tag_count = 1, .handheld = true},
    };
    SetdressFile files[] = {
        text_file("Rooms/Dressing/all.uldressing",
                  "return { RULES = { { ID = 'goods', ON = 'Counter', STOCK = 'shop', COUNT = 1 },"
                  "{ ID = 'desk', ON = 'Desk', COUNT = 4,"
                  "  PROPS = { { ID = 'mug', LEAD = 'Product', MATCH = 'china' } } } } }"),
        text_file("Shops/grocer.ulshop", "return { VENUES = 'grocer', ITEMS = { { ITEM = 'mug', STOCK = 5 } } }"),
        text_file("Items/mug.ulitem", "Piece: Product/Mug"),
    };
    SetdressMod mod = {NULL, "game", files, COUNT(files), pieces, COUNT(pieces)};
    SetdressLoadOptions options = {.mods = &mod, .mod_count = 1, .axes = SETDRESS_AXES_UNREAL, .no_base = true};
    return GET(setdress_load, &options);
}

static void rooms_are_entered_and_edited(SetdressAssets *assets) {
    SetdressWorld *world = GET(setdress_open, assets, &(SetdressScene){.text = SCENE});
    CHECK(((SetdressPlacements *)GET(setdress_placements, world, false))->count == 0);
    const SetdressDiff *study = GET(setdress_enter, world, "house/study");
    const double *mug = study->added.placements[0].position;
    CHECK(study->added.count == 4 && same(study->added.details[0].id, MUG));
    CHECK(same(study->added.details[0].item, "mug"));
    CHECK(mug[0] > 200 && mug[0] < 360 && mug[1] > 100 && mug[1] < 180 && near(mug[2], 75));

    // The goods face +X, along the counter's front edge.
    const SetdressDiff *shop = GET(setdress_enter, world, "house/shop");
    CHECK(shop->added.count >= 2);
    for (size_t i = 0; i < shop->added.count; i++) {
        CHECK(shop->added.placements[i].position[0] > 940);
        CHECK(same(((SetdressGoods *)GET(setdress_for_sale, world, shop->added.details[i].id))->item, "mug"));
    }
    CHECK(!((SetdressGoods *)GET(setdress_for_sale, world, MUG))->item);

    const SetdressHit *hit = GET(setdress_pick, world, (double[]){300, 0, 50}, (double[]){0, 1, 0});
    CHECK(same(hit->id, "house/study/desk") && hit->is_furniture && near(hit->point[1], 100));
    CHECK(!((SetdressHit *)GET(setdress_pick, world, (double[]){300, 0, 50}, (double[]){0, -1, 0}))->id);

    // A quarter turn in Unreal takes +X to +Y.
    SetdressPose pose = setdress_pose_to_json(SETDRESS_AXES_UNREAL, (SetdressPose){{500, 700, 0}, 90}, NULL);
    SetdressPose back = setdress_pose_from_json(SETDRESS_AXES_UNREAL, pose, NULL);
    CHECK(back.at[0] == 500 && back.at[1] == 700 && back.yaw == 90);
    char edit[200];
    snprintf(edit, sizeof edit, JSON({"op": "move", "id": "house/study/desk", "at": [%g, %g, %g], "yaw": %g}),
             pose.at[0], pose.at[1], pose.at[2], pose.yaw);
    const SetdressDiff *move = GET(setdress_apply, world, edit);
    const double *moved = move->moved.placements[0].position;
    CHECK(move->moved.count == 4 && near(moved[0], 500 - (mug[1] - 100)) && near(moved[1], 700 + (mug[0] - 200)));
    CHECK(((SetdressDiff *)GET(setdress_leave, world, "house/study"))->removed.count == 4);
}

static void a_scene_and_a_save_come_back(SetdressAssets *assets) {
    SetdressWorld *world = GET(setdress_dress, assets, &(SetdressScene){.text = SCENE, .seed = 7});
    uint64_t before = setdress_hash(world, NULL);
    CHECK(before != setdress_hash(GET(setdress_dress, assets, &(SetdressScene){.text = SCENE}), NULL));
    const SetdressDiff *diff = GET(setdress_apply, world, "{\"op\": \"pick_up\", \"id\": \"" MUG "\"}");
    CHECK(diff->removed.count == 1 && same(diff->removed.ids[0], MUG) && diff->added.count == 0);
    GET(setdress_apply, world, JSON({"op": "buy", "id": "house/shop", "item": "mug"}));
    const SetdressInventory *carried = GET(setdress_inventory, world);
    CHECK(carried->count == 2 && same(carried->things[0].item, "mug") && !carried->things[0].in_hand);
    CHECK(same(carried->things[1].id, MUG) && carried->things[1].in_hand);
    GET(setdress_apply, world, JSON({"op": "move", "id": "house", "yaw": 30}));
    CHECK(setdress_stock(world, "house", "mug", NULL) == 4 && setdress_hash(world, NULL) != before);

    const SetdressBytes *scene = GET(setdress_document, world, SETDRESS_DOCUMENT_SCENE);
    const SetdressBytes *save = GET(setdress_document, world, SETDRESS_DOCUMENT_SAVE);
    CHECK(save->size == strlen(save->data));
    CHECK(setdress_write(world, SETDRESS_DOCUMENT_SCENE, "café.json", NULL));
    CHECK(setdress_write(world, SETDRESS_DOCUMENT_SAVE, "save.json", NULL));
    SetdressScene copies[] = {{.text = scene->data, .save_text = save->data, .seed = 7},
                              {.path = "café.json", .save_path = "save.json", .seed = 7}};
    for (size_t i = 0; i < COUNT(copies); i++) {
        CHECK(setdress_hash(GET(setdress_dress, assets, &copies[i]), NULL) == setdress_hash(world, NULL));
        CHECK(((SetdressProblems *)GET(setdress_check, assets, &copies[i]))->count == 0);
    }

    const SetdressBytes *glb = GET(setdress_document, world, SETDRESS_DOCUMENT_GLB);
    uint32_t length;
    memcpy(&length, glb->data + 8, sizeof length);
    CHECK(memcmp(glb->data, "glTF", 4) == 0 && length == glb->size && strstr(glb->data + 20, "house/study/desk"));
    CHECK(strstr(((SetdressBytes *)GET(setdress_explain, world, "house/study/desk", false))->data, "all.uldressing"));
    CHECK(strstr(((SetdressBytes *)GET(setdress_explain, world, "house/study/desk", true))->data, "\"won\""));
}

static void plants_come_and_go_by_batch(void) {
    SetdressAssets *assets = GET(setdress_load, &(SetdressLoadOptions){.cache = "cache"});
    SetdressWorld *world = GET(setdress_open, assets, &(SetdressScene){.text = HAMLET, .plant_thinning = 0.9f});
    const SetdressDiff *entered = GET(setdress_enter_outdoors, world);
    size_t batches = ((SetdressBatches *)GET(setdress_plants, world, false))->count;
    CHECK(batches > 0 && entered->added_batches.count == batches && entered->added.count > 0);
    const SetdressDiff *diff = GET(setdress_apply, world, JSON({"op": "remove", "id": "a"}));
    CHECK(diff->removed_batches.count > 0 && same(diff->removed_batches.ids[0], entered->added_batches.batches[0].id));
    batches += diff->added_batches.count - diff->removed_batches.count;
    CHECK(((SetdressBatches *)GET(setdress_plants, world, false))->count == batches);
}

static void models_are_measured(void) {
    float corners[24];
    SetdressMesh desk = box(corners, 160, 80, 75);
    const SetdressMeasurement *it = GET(setdress_measure, &desk, SETDRESS_AXES_UNREAL);
    CHECK(near(it->size[1], 80) && it->level_count == 1 && near(it->levels[0].height, 75) && it->levels[0].is_top);
    CHECK(fabs(it->levels[0].area - 160 * 80) < 500 && isinf(it->levels[0].headroom));

    FILE *file = fopen("top.obj", "w");
    CHECK(file && fputs("v 0 0 0\nv 0 3 0\nv 0 3 2\nv 4 3 2\nv 4 3 0\nf 2 3 4 5\nf 1 2 3\n", file) >= 0);
    CHECK(fclose(file) == 0);
    it = GET(setdress_measure_file, "top.obj", 0.25f, SETDRESS_AXES_BLENDER);
    CHECK(near(it->size[1], 0.5) && it->level_count == 1 && near(it->levels[0].height, 0.75));
}

typedef struct {
    SetdressAssets *assets;
    SetdressWorld *shared;
    uint64_t hash;
} Job;

static void *work(void *argument) {
    Job *job = argument;
    SetdressWorld *own = setdress_dress(job->assets, &(SetdressScene){.text = SCENE}, NULL);
    job->hash = setdress_hash(own, NULL);
    setdress_free(own);
    setdress_free(setdress_apply(job->shared, JSON({"op": "buy", "id": "house/shop", "item": "mug"}), NULL));
    return NULL;
}

static void threads_share_assets_and_take_turns_on_a_world(SetdressAssets *assets) {
    SetdressWorld *shared = GET(setdress_dress, own_assets(), &(SetdressScene){.text = SCENE});
    uint64_t hash = setdress_hash(shared, NULL);
    Job jobs[] = {{assets, shared, 0}, {assets, shared, 0}};
    pthread_t threads[COUNT(jobs)];
    for (size_t i = 0; i < COUNT(jobs); i++) {
        CHECK(pthread_create(&threads[i], NULL, work, &jobs[i]) == 0);
    }
    for (size_t i = 0; i < COUNT(jobs); i++) {
        CHECK(pthread_join(threads[i], NULL) == 0 && jobs[i].hash == hash);
    }
    CHECK(setdress_stock(shared, "house", "mug", NULL) == 3);
}

int main(void) {
    SetdressAssets *assets = own_assets();
    threads_share_assets_and_take_turns_on_a_world(assets);
    rooms_are_entered_and_edited(assets);
    a_scene_and_a_save_come_back(assets);
    plants_come_and_go_by_batch();
    models_are_measured();
    free_all();
    return 0;
}
