// Wrong calls and bad input give errors that name the cause.

#include "support.h"

static const SetdressScene EMPTY = {.text = "{}"};
static const double ZERO[3];

static void null_handles(void) {
    MISUSED("`assets` is NULL", setdress_pieces, NULL);
    MISUSED("`assets` is NULL", setdress_mod_warnings, NULL);
    MISUSED("`assets` is NULL", setdress_model, NULL, 0);
    MISUSED("`assets` is NULL", setdress_dress, NULL, &EMPTY);
    MISUSED("`assets` is NULL", setdress_open, NULL, &EMPTY);
    MISUSED("`assets` is NULL", setdress_check, NULL, NULL);
    MISUSED("`world` is NULL", setdress_warnings, NULL);
    MISUSED("`world` is NULL", setdress_hash, NULL);
    MISUSED("`world` is NULL", setdress_stock, NULL, "a", "b");
    MISUSED("`world` is NULL", setdress_pick, NULL, ZERO, ZERO);
    MISUSED("`world` is NULL", setdress_placements, NULL, true);
    MISUSED("`world` is NULL", setdress_scenery, NULL, NULL);
    MISUSED("`world` is NULL", setdress_plants, NULL, true);
    MISUSED("`world` is NULL", setdress_apply, NULL, JSON({"op": "undo"}));
    MISUSED("`world` is NULL", setdress_enter, NULL, "a/b");
    MISUSED("`world` is NULL", setdress_leave, NULL, "a/b");
    MISUSED("`world` is NULL", setdress_enter_outdoors, NULL);
    MISUSED("`world` is NULL", setdress_document, NULL, SETDRESS_DOCUMENT_SAVE);
    MISUSED("`world` is NULL", setdress_write, NULL, SETDRESS_DOCUMENT_SAVE, "a");
    MISUSED("`world` is NULL", setdress_explain, NULL, "a", false);
    MISUSED("`mesh` is NULL", setdress_measure, NULL, SETDRESS_AXES_GLTF);
    CHECK(!setdress_dress(NULL, NULL, NULL));
    setdress_free(NULL);
}

static void bad_arguments(SetdressAssets *assets, SetdressWorld *world) {
    const char *texts[] = {NULL, "caf\xe9"}, *causes[] = {"is NULL", "is not UTF-8, at byte 3"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        MISUSED(causes[i], setdress_apply, world, texts[i]);
        MISUSED(causes[i], setdress_enter, world, texts[i]);
        MISUSED(causes[i], setdress_leave, world, texts[i]);
        MISUSED(causes[i], setdress_explain, world, texts[i], false);
        MISUSED(causes[i], setdress_stock, world, "a", texts[i]);
        MISUSED(causes[i], setdress_write, world, SETDRESS_DOCUMENT_SAVE, texts[i]);
        MISUSED(causes[i], setdress_measure_file, texts[i], 1, SETDRESS_AXES_GLTF);
    }
    MISUSED("`save_text` is not UTF-8", setdress_open, assets, &(SetdressScene){.text = "{}", .save_text = texts[1]});
    MISUSED("`owner` is not UTF-8", setdress_scenery, world, texts[1]);
    MISUSED("`scene` is NULL", setdress_dress, assets, NULL);
    MISUSED("no `path` or `text`", setdress_dress, assets, &(SetdressScene){0});
    MISUSED("`direction` is NULL", setdress_pick, world, ZERO, NULL);
    MISUSED("no piece 4294967295", setdress_model, assets, SETDRESS_NO_PIECE);
    MISUSED("`document` has no value 9", setdress_document, world, (SetdressDocument)9);
    MISUSED("`axes` has no value 4", setdress_load, &(SetdressLoadOptions){.axes = (SetdressAxes)4});
    MISUSED("`mods` is NULL", setdress_load, &(SetdressLoadOptions){.mod_count = 1});
    MISUSED("`scale` is 0", setdress_measure_file, "a.obj", 0, SETDRESS_AXES_GLTF);
}

static const SetdressProblem *bad_mod(SetdressCause cause, const char *words, SetdressMod mod) {
    return FAILS(cause, words, setdress_load, &(SetdressLoadOptions){.mods = &mod, .mod_count = 1, .no_base = true});
}

static void bad_piece(const char *words, SetdressPiece piece) {
    bad_mod(SETDRESS_CAUSE_MISUSE, words, (SetdressMod){.name = "own", .pieces = &piece, .piece_count = 1});
}

static void bad_pieces(void) {
    float corners[24];
    SetdressMesh sound = box(corners, 1, 1, 1);
    bad_piece("`name` is NULL", (SetdressPiece){.mesh = sound});
    bad_piece("no triangles, in `Desk`", (SetdressPiece){.name = "Desk"});
    bad_piece("`front`", (SetdressPiece){.name = "Desk", .mesh = sound, .front = {0, 1, 0}});
    const char *tag = NULL;
    bad_piece("`tags` is NULL", (SetdressPiece){.name = "Desk", .mesh = sound, .tags = &tag, .tag_count = 1});
    bad_piece("`positions` is NULL", (SetdressPiece){.name = "Desk", .mesh = {NULL, 8, BOX, 36, NULL, 0}});
    bad_piece("multiple of 3", (SetdressPiece){.name = "Desk", .mesh = {corners, 8, BOX, 35, NULL, 0}});
    bad_piece("index is 7, and there are 7", (SetdressPiece){.name = "Desk", .mesh = {corners, 7, NULL, 0, BOX, 36}});
    bad_piece("more than memory", (SetdressPiece){.name = "Desk", .mesh = {corners, SIZE_MAX, BOX, 36, NULL, 0}});
    corners[4] = NAN;
    MISUSED("not finite", setdress_measure, &sound, SETDRESS_AXES_GLTF);
}

static void bad_files(SetdressAssets *assets, SetdressWorld *world) {
    SetdressFile rules = text_file("Rooms\\Dressing\\a.uldressing", "return {\n  RULES = os.exit() }");
    SetdressMod mod = {.name = "own", .files = &rules, .file_count = 1};
    const SetdressProblem *problem = bad_mod(SETDRESS_CAUSE_REFUSED, "RULES = os.exit() }", mod);
    CHECK(same(problem->file, "own/Rooms/Dressing/a.uldressing") && problem->line == 2 && problem->column > 0);
    bad_mod(SETDRESS_CAUSE_MISUSE, "`name` is NULL", (SetdressMod){.files = &rules, .file_count = 1});
    bad_mod(SETDRESS_CAUSE_MISUSE, "has no `folder`", (SetdressMod){0});
    bad_mod(SETDRESS_CAUSE_REFUSED, "absent", (SetdressMod){.folder = "absent"});

    SetdressScene scene = {.path = "town.json", .text = JSON({"objects": [{"id": "a", "piece": "Wel"}]})};
    CHECK(same(REFUSED("\"piece\": \"Wel\"", setdress_dress, assets, &scene)->file, "town.json"));
    REFUSED("absent.json", setdress_dress, assets, &(SetdressScene){.path = "absent.json"});
    REFUSED("not a save", setdress_dress, assets, &(SetdressScene){.text = "{}", .save_text = "{}"});
    REFUSED("| {\"op\": \"tkae\"}", setdress_apply, world, JSON({"op": "tkae"}));
    REFUSED("nothing to undo", setdress_apply, world, JSON({"op": "undo"}));
    REFUSED("a/b", setdress_enter, world, "a/b");
    REFUSED("absent/a.glb", setdress_write, world, SETDRESS_DOCUMENT_GLB, "absent/a.glb");
    REFUSED("absent.obj", setdress_measure_file, "absent.obj", 1, SETDRESS_AXES_GLTF);
}

static void starts_with(const SetdressProblems *list, SetdressCause cause, const char *words) {
    CHECK(list->count >= 1 && list->problems[0].cause == cause && strstr(list->problems[0].message, words));
}

static void warnings_and_checks(void) {
    SetdressFile rules = text_file("Rooms/Dressing/a.uldressing", "return { RULSE = {} }");
    SetdressMod mod = {.name = "own", .files = &rules, .file_count = 1};
    SetdressAssets *assets = GET(setdress_load, &(SetdressLoadOptions){.mods = &mod, .mod_count = 1, .no_base = true});
    starts_with(GET(setdress_mod_warnings, assets), SETDRESS_CAUSE_WARNING, "return { RULSE");
    starts_with(GET(setdress_check, assets, NULL), SETDRESS_CAUSE_WARNING, "`RULES`");
    starts_with(GET(setdress_check, assets, &(SetdressScene){.text = "{oops"}), SETDRESS_CAUSE_REFUSED, "| {oops");
    SetdressWorld *world = GET(setdress_dress, assets, &(SetdressScene){.text = JSON({"sede": 1, "buildings": []})});
    starts_with(GET(setdress_warnings, world), SETDRESS_CAUSE_WARNING, "| {\"sede\": 1");
}

int main(void) {
    SetdressAssets *assets = GET(setdress_load, NULL);
    SetdressWorld *world = GET(setdress_dress, assets, &EMPTY);
    null_handles();
    bad_arguments(assets, world);
    bad_pieces();
    bad_files(assets, world);
    warnings_and_checks();
    free_all();
    return 0;
}
