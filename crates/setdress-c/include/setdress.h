// setdress makes game worlds look lived in: the same props on every visit and machine.
//
//     SetdressProblem *error;
//     SetdressAssets *assets = setdress_load(NULL, &error);
//     SetdressScene scene = {.path = "town.json"};
//     SetdressWorld *world = setdress_dress(assets, &scene, &error);
//     SetdressPlacements *props = setdress_placements(world, false, &error);
//     SetdressDiff *diff = setdress_apply(world, "{\"op\": \"reroll\", \"id\": \"inn/bar\"}", &error);
//
// Errors. A call that fails returns NULL, false or zero. Its last argument, which may be NULL, then receives the
// problem, and otherwise receives NULL. Null pointers and text that is not UTF-8 are errors. Nothing unwinds.
//
// Ownership. Every pointer that a call returns or writes to `error` is yours, unless it is const. Pass it to
// setdress_free, in any order. What it points to is a snapshot: it lasts until then, whatever becomes of the world.
// What you pass in is copied, and need only last for the call.
//
// Threads. Any thread may make any call. Calls on one world take turns, and calls on different worlds run at once,
// even if they share their assets. Do not free a thing while another call is using it.
//
// Zeroed structs are the defaults. Text and paths are UTF-8 and end in a zero. An empty array may be NULL.
// Positions, rotations, lengths and meshes are in the SetdressAxes that you load the assets with.
//
// This file is generated from the crate setdress-c.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The `piece` of a thing whose model was made for its spot: a washing line, ivy's stems, a wall or the ground.
#define SETDRESS_NO_PIECE 4294967295

// Whose mistake a problem is.
typedef enum {
    // A mod or scene looks wrong, and the rest of it is used.
    SETDRESS_CAUSE_WARNING,
    // A file, text or edit is refused. Nothing has changed.
    SETDRESS_CAUSE_REFUSED,
    // The call is wrong, such as by a null pointer. Nothing has changed.
    SETDRESS_CAUSE_MISUSE,
    // A fault in setdress. Free the world that it happened in.
    SETDRESS_CAUSE_BUG,
} SetdressCause;

// An engine's axes, units, winding and texture coordinates, as its own glTF importer lays them. So a transform
// applies as it is to the engine's import of a piece's model.
typedef enum {
    // setdress's own, and those of glTF: right-handed, +Y up, metres. A piece's front is +Z.
    SETDRESS_AXES_GLTF,
    // Right-handed, +Z up, metres. A piece's front is -Y.
    SETDRESS_AXES_BLENDER,
    // Left-handed, +Y up, metres. A piece's front is +Z.
    SETDRESS_AXES_UNITY,
    // Left-handed, +Z up, centimetres. A piece's front is +Y.
    SETDRESS_AXES_UNREAL,
} SetdressAxes;

// What a world can be written as.
typedef enum {
    // The scene's JSON with all edits made, and with its comments and layout kept.
    SETDRESS_DOCUMENT_SCENE,
    // The player's changes, as one line of JSON.
    SETDRESS_DOCUMENT_SAVE,
    // The hash and every placement and plant, as `setdress dress --out -` prints them.
    SETDRESS_DOCUMENT_PLACEMENTS,
    // All that is entered, with its models, as binary glTF.
    SETDRESS_DOCUMENT_GLB,
} SetdressDocument;

// Rules, pieces and their models. Each model is read and measured when it is first used, once for all worlds.
typedef struct SetdressAssets SetdressAssets;

// A scene that is kept dressed. It holds on to its assets.
typedef struct SetdressWorld SetdressWorld;

// An error or a warning.
typedef struct {
    SetdressCause cause;
    // For people, in several lines: what is wrong, where, the line itself and a hint.
    const char *message;
    // NULL if it is in no file.
    const char *file;
    // Counted from 1. Zero if unknown.
    uint32_t line;
    uint32_t column;
} SetdressProblem;

// A position, and a turn about the axis that points up.
typedef struct {
    double at[3];
    // In degrees.
    double yaw;
} SetdressPose;

// One file of a mod that is in memory.
typedef struct {
    // Within the mod, such as "Rooms/Dressing/home.uldressing" or "Models/desk.glb".
    const char *path;
    const void *data;
    size_t size;
} SetdressFile;

// Your own triangles, in any state of repair.
typedef struct {
    // Three numbers for each vertex.
    const float *positions;
    size_t vertex_count;
    // Three for each triangle.
    const uint32_t *indices;
    size_t index_count;
    // The same for glass, which carries and obstructs props but does not hide them.
    const uint32_t *glass_indices;
    size_t glass_index_count;
} SetdressMesh;

// Furniture or a prop of your own. Its shelves and tops are measured when it is first used.
typedef struct {
    // A path such as "Desk/Oak" or "Product/Mug/Blue". Rules choose by its leading segments.
    const char *name;
    SetdressMesh mesh;
    // The level axis that its front faces along, such as {1, 0, 0}. Default: as SetdressAxes says.
    float front[3];
    // More words for a rule's MATCH to find.
    const char *const *tags;
    size_t tag_count;
    // It can be picked up in a hand.
    bool handheld;
    // It is never a prop.
    bool wall_hung;
    // It is neither host nor prop.
    bool legacy;
} SetdressPiece;

// A mod: any of a folder, files in memory and pieces, which load in that order.
typedef struct {
    const char *folder;
    // What messages call `files`, and the name of the set that `pieces` make. Either needs it.
    const char *name;
    const SetdressFile *files;
    size_t file_count;
    const SetdressPiece *pieces;
    size_t piece_count;
} SetdressMod;

// What to load.
typedef struct {
    // In load order, after the built-in mod.
    const SetdressMod *mods;
    size_t mod_count;
    // For all that goes in and out of these assets and their worlds.
    SetdressAxes axes;
    // Leaves the built-in mod out.
    bool no_base;
    // A folder to keep measurements in, so that a later run need not measure again. With NULL nothing is written.
    const char *cache;
} SetdressLoadOptions;

// What a piece is called.
typedef struct {
    const char *set;
    const char *name;
} SetdressPieceName;

// Every piece. A placement's `piece` is an index into `names`, and holds for as long as the mods are the same.
typedef struct {
    size_t count;
    const SetdressPieceName *names;
} SetdressPieceNames;

// Errors and warnings.
typedef struct {
    size_t count;
    const SetdressProblem *problems;
} SetdressProblems;

// A scene and the player's changes to it. It needs a `path` or a `text`.
typedef struct {
    // The scene's file. With a `text` it is not read: it names that text, and says where a height map is.
    const char *path;
    // The scene's JSON.
    const char *text;
    // The save's file, which need not exist yet. With a `save_text` it only names that text.
    const char *save_path;
    const char *save_text;
    // Mixed into every seed. A save does not record it.
    uint64_t seed;
    // The share of plants that is left out, from 0 to 1. Nothing else changes.
    float plant_thinning;
} SetdressScene;

// What a ray met.
typedef struct {
    // NULL if it met nothing.
    const char *id;
    double point[3];
    // Whether it is furniture, and not a placement.
    bool is_furniture;
} SetdressHit;

// One model, standing in the world. Scale the model as it was authored, then rotate it, then move it.
typedef struct {
    double position[3];
    // A quaternion: x, y, z, w.
    float rotation[4];
    // A negative one mirrors.
    float scale[3];
    // An index into setdress_pieces, or SETDRESS_NO_PIECE.
    uint32_t piece;
} SetdressPlacement;

// How a surface looks, as in glTF. Colours are linear. An exported GLB has the other textures.
typedef struct {
    const char *name;
    // RGBA.
    float colour[4];
    // A PNG or JPEG file's bytes, which multiply the colour. NULL if there is none, or it cannot be read.
    const void *image;
    size_t image_size;
    float emissive[3];
    float metallic;
    float roughness;
    // The surface is cut away where alpha is below this.
    float alpha_cutoff;
    // Whether things behind it can be seen.
    bool is_glass;
    bool double_sided;
} SetdressMaterial;

// Triangles of one material.
typedef struct {
    size_t vertex_count;
    // Three numbers for each vertex.
    const float *positions;
    // Three for each, or NULL for flat shading.
    const float *normals;
    // Two for each, or NULL.
    const float *uvs;
    // Four for each, or NULL. They multiply the material's colour.
    const float *colours;
    size_t index_count;
    // Three for each triangle. From outside they run clockwise for Unity, and otherwise anticlockwise.
    const uint32_t *indices;
    SetdressMaterial material;
} SetdressPart;

// A model, as a placement's transform applies to it.
typedef struct {
    size_t part_count;
    const SetdressPart *parts;
} SetdressModel;

// What a placement is, beyond where it stands.
typedef struct {
    // Stable, such as "house/study/desk/desk:mug#0". Edits and diffs name it by this.
    const char *id;
    // Such as "prop", "clutter" or "laundry". For scenery: "furniture", "building", "ground" or "water".
    const char *kind;
    // The id of what carries or owns it. NULL for scenery.
    const char *on;
    // The id of the item that it is, or NULL.
    const char *item;
    // Its own model if it has no piece, and otherwise NULL. Equal pointers are one model.
    const SetdressModel *model;
    // Whether it is behind doors or in a drawer.
    bool enclosed;
} SetdressDetails;

// Two arrays of one length, in a stable order.
typedef struct {
    size_t count;
    const SetdressPlacement *placements;
    // NULL if they were not asked for.
    const SetdressDetails *details;
} SetdressPlacements;

// One copy of a batch's model.
typedef struct {
    // From the batch's origin.
    float position[3];
    float rotation[4];
    float scale[3];
    // Linear RGB, which multiplies the model's colours.
    float colour[3];
} SetdressPlant;

// The plants of one rule and one piece, in 16 m of land or on one building or object: one instanced draw.
typedef struct {
    // Stable. Diffs name it by this.
    const char *id;
    // "tree", "grass", "flower", "reed", "lily", "ivy" or "moss".
    const char *kind;
    // The id of its building or object, or "#ground".
    const char *on;
    double origin[3];
    // A box that holds every vertex, from the origin.
    float min[3];
    float max[3];
    // An index into setdress_pieces. Stems have SETDRESS_NO_PIECE, and are one copy of `model`.
    uint32_t piece;
    // NULL if it has a piece, or if details were not asked for.
    const SetdressModel *model;
    size_t count;
    const SetdressPlant *plants;
} SetdressBatch;

// Batches, in a stable order.
typedef struct {
    size_t count;
    const SetdressBatch *batches;
} SetdressBatches;

// The ids of placements or of batches.
typedef struct {
    size_t count;
    const char *const *ids;
} SetdressIds;

// Takes what you draw from one state to the next, with details. Follow it in this order, since a thing whose model
// changes is removed and then added.
typedef struct {
    SetdressIds removed;
    SetdressPlacements added;
    // They keep their models, and have a new transform or carrier.
    SetdressPlacements moved;
    SetdressIds removed_batches;
    SetdressBatches added_batches;
} SetdressDiff;

// A thing that the player carries. What lies on or in it is not listed.
typedef struct {
    // As `put` takes it.
    const char *id;
    const char *set;
    const char *piece;
    // NULL if it is no item.
    const char *item;
    bool in_hand;
} SetdressCarried;

// Oldest first. What is in the hand is last.
typedef struct {
    size_t count;
    const SetdressCarried *things;
} SetdressInventory;

// What a placement is on sale as.
typedef struct {
    // The item's id. NULL if the placement is no shop's stock.
    const char *item;
    // The name that the item is shown with.
    const char *name;
    // Negative if the item has none.
    float price;
} SetdressGoods;

// A surface that things can stand on.
typedef struct {
    // Above the model's lowest point.
    float height;
    float area;
    // The free height over most of it. Infinite under open sky.
    float headroom;
    // Whether it is the main surface: a desk's top, and not the roof of its hutch.
    bool is_top;
    // Whether it is behind doors or in a drawer.
    bool enclosed;
} SetdressLevel;

// A model's size, and its levels from the highest down.
typedef struct {
    float size[3];
    size_t level_count;
    const SetdressLevel *levels;
} SetdressMeasurement;

// Text, or a binary file.
typedef struct {
    // Followed by a zero, which `size` does not count.
    const char *data;
    size_t size;
} SetdressBytes;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0". Results may differ between versions.
const char *setdress_version(void);

// Says how many threads share large jobs. By default, the first such job starts one for each core, and from then on
// this call fails. They last as long as the process, so the library must stay loaded.
//
// A build without the `threads` feature starts none, and does all work on the calling thread.
bool setdress_set_threads(uint16_t count, SetdressProblem **error);

// Frees anything that a call returned, with all that it points to. NULL is fine.
void setdress_free(void *thing);

// Scenes, saves, edits and exports are the same in every engine, so they keep to SETDRESS_AXES_GLTF. This gives the
// `at` and `yaw` to write in them for a pose of yours.
SetdressPose setdress_pose_to_json(SetdressAxes axes, SetdressPose pose, SetdressProblem **error);

// The reverse of setdress_pose_to_json.
SetdressPose setdress_pose_from_json(SetdressAxes axes, SetdressPose pose, SetdressProblem **error);

// Loads mods. With NULL for `options`, that is the built-in mod alone.
SetdressAssets *setdress_load(const SetdressLoadOptions *options, SetdressProblem **error);

// Lists the pieces, so that you can pair each with a mesh or prefab of your own.
SetdressPieceNames *setdress_pieces(const SetdressAssets *assets, SetdressProblem **error);

// The warnings of the mods' text files, and of the models that have been read since the last call.
SetdressProblems *setdress_mod_warnings(const SetdressAssets *assets, SetdressProblem **error);

// Opens a scene, and dresses every room and the outdoors.
SetdressWorld *setdress_dress(const SetdressAssets *assets, const SetdressScene *scene, SetdressProblem **error);

// Opens a scene, and dresses nothing until it is entered.
SetdressWorld *setdress_open(const SetdressAssets *assets, const SetdressScene *scene, SetdressProblem **error);

// Lists all that looks like a mistake in the mods, and in `scene` unless that is NULL. It reads every model.
SetdressProblems *setdress_check(const SetdressAssets *assets, const SetdressScene *scene, SetdressProblem **error);

// The warnings of the scene, of the rooms that have been entered, and of the last GLB that was made.
SetdressProblems *setdress_warnings(const SetdressWorld *world, SetdressProblem **error);

// A hash of all that is placed and entered. It is the same on every machine, in any axes and from the command line.
uint64_t setdress_hash(const SetdressWorld *world, SetdressProblem **error);

// Finds the first placement or furniture on a ray, in the entered rooms. Each vector is three numbers.
SetdressHit *setdress_pick(const SetdressWorld *world,
                           const double *origin,
                           const double *direction,
                           SetdressProblem **error);

// The dressing of all that is entered, plants aside. A carrier comes before its load.
// Without `details` no text or model is built, which is several times faster.
SetdressPlacements *setdress_placements(const SetdressWorld *world, bool details, SetdressProblem **error);

// What the scene itself holds, with details: furniture, floors, walls, buildings, objects, ground and water.
//
// `owner` is the id of one building or object, "#ground" for the land, or NULL for the outdoors and all entered rooms.
// Diffs leave scenery out, so ask again for an owner that you have edited. One that is gone has none.
// With no terrain, the ground reaches as far as what stands on it.
SetdressPlacements *setdress_scenery(const SetdressWorld *world, const char *owner, SetdressProblem **error);

// Every plant, once the outdoors is entered. Without `details`, the models of stems are not built.
SetdressBatches *setdress_plants(const SetdressWorld *world, bool details, SetdressProblem **error);

// Carries out one edit of the scene or of the save, such as {"op": "take", "id": "house/study/desk/desk:mug#0"}.
// Other ops are move, add, remove, set, reroll, undo, put and buy. docs/edits.md and docs/saves.md list them all.
SetdressDiff *setdress_apply(SetdressWorld *world, const char *edit, SetdressProblem **error);

// Dresses one room, such as "house/study". That costs the same however large the world is.
SetdressDiff *setdress_enter(SetdressWorld *world, const char *room, SetdressProblem **error);

// Drops one room's dressing. The player's changes to it stay in the save.
SetdressDiff *setdress_leave(SetdressWorld *world, const char *room, SetdressProblem **error);

// Dresses the outdoors, and grows its plants.
SetdressDiff *setdress_enter_outdoors(SetdressWorld *world, SetdressProblem **error);

// The model of one of setdress_pieces.
SetdressModel *setdress_model(const SetdressAssets *assets, uint32_t piece, SetdressProblem **error);

// Lists what the player carries.
SetdressInventory *setdress_inventory(const SetdressWorld *world, SetdressProblem **error);

// Tells whether a placement of an entered room can be bought, and for how much.
SetdressGoods *setdress_for_sale(const SetdressWorld *world, const char *id, SetdressProblem **error);

// How many of an item the shops of a building or room have left, or -1 if there is no limit.
int64_t setdress_stock(const SetdressWorld *world, const char *id, const char *item, SetdressProblem **error);

// Finds the levels of your own triangles, as dressing would.
SetdressMeasurement *setdress_measure(const SetdressMesh *mesh, SetdressAxes axes, SetdressProblem **error);

// The same for a glTF, GLB or OBJ file. `scale` turns its units into metres.
SetdressMeasurement *setdress_measure_file(const char *path, float scale, SetdressAxes axes, SetdressProblem **error);

// Writes a document to memory, such as the save for a field of your own save file.
SetdressBytes *setdress_document(const SetdressWorld *world, SetdressDocument document, SetdressProblem **error);

// Writes a document to a file. It is replaced in one step, so a crash leaves the old one or the new one whole.
bool setdress_write(const SetdressWorld *world, SetdressDocument document, const char *path, SetdressProblem **error);

// Says why a placement, furniture, room or building is as it is: which rule won, and what refused each object.
// The answer is for people, or with `as_json` for programs.
SetdressBytes *setdress_explain(const SetdressWorld *world, const char *id, bool as_json, SetdressProblem **error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
