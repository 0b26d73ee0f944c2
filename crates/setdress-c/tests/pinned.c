// pinned SCENE [MOD] prints a scene's hash on one line, and then its placements.

#include <inttypes.h>

#include "support.h"

int main(int count, char **arguments) {
    CHECK(count >= 2 && setdress_set_threads(3, NULL));
    MISUSED("cannot start 2 threads", setdress_set_threads, 2);
    SetdressMod mod = {.folder = arguments[2]};
    SetdressAssets *assets = GET(setdress_load, &(SetdressLoadOptions){.mods = &mod, .mod_count = count > 2});
    SetdressWorld *world = GET(setdress_dress, assets, &(SetdressScene){.path = arguments[1]});
    const SetdressBytes *placements = GET(setdress_document, world, SETDRESS_DOCUMENT_PLACEMENTS);
    printf("%016" PRIx64 "\n%s", setdress_hash(world, NULL), placements->data);
    free_all();
    return 0;
}
