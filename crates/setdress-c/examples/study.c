#include <stdio.h>
#include <stdlib.h>

#include <setdress.h>

static void stop_on(SetdressProblem *error) {
    if (error) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

int main(void) {
    SetdressProblem *error;
    SetdressAssets *assets = setdress_load(&(SetdressLoadOptions){.axes = SETDRESS_AXES_UNREAL}, &error);
    stop_on(error);
    SetdressScene scene = {.text = "{\"buildings\": [{\"id\": \"home\", \"rooms\": [{\"id\": \"study\","
                                   "\"furniture\": [{\"id\": \"desk\", \"piece\": \"Desk/Office\"}]}]}]}"};
    SetdressWorld *world = setdress_dress(assets, &scene, &error);
    stop_on(error);

    SetdressPieceNames *pieces = setdress_pieces(assets, NULL);
    SetdressPlacements *props = setdress_placements(world, true, NULL);
    for (size_t i = 0; i < props->count; i++) {
        const SetdressPlacement *prop = &props->placements[i];
        printf("%s, %.0f cm up\n", pieces->names[prop->piece].name, prop->position[2]);
    }

    char edit[256];
    snprintf(edit, sizeof edit, "{\"op\": \"take\", \"id\": \"%s\"}", props->details[0].id);
    SetdressDiff *diff = setdress_apply(world, edit, &error);
    stop_on(error);
    SetdressBytes *save = setdress_document(world, SETDRESS_DOCUMENT_SAVE, NULL);
    printf("took %s, and the save is %zu bytes\n", diff->removed.ids[0], save->size);

    void *all[] = {save, diff, props, pieces, world, assets};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        setdress_free(all[i]);
    }
    return 0;
}
