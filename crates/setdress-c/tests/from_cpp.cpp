// The header is C++ too, and one deleter serves every result.

#include <memory>

#include <setdress.h>

struct Free {
    void operator()(void *thing) const { setdress_free(thing); }
};

template <typename T> using Owned = std::unique_ptr<T, Free>;

int main() {
    SetdressLoadOptions options{};
    options.axes = SETDRESS_AXES_UNITY;
    SetdressScene scene{};
    scene.text = R"({"objects": [{"id": "well", "piece": "Well", "at": [3, 4]}]})";

    Owned<SetdressAssets> assets(setdress_load(&options, nullptr));
    Owned<SetdressWorld> world(setdress_dress(assets.get(), &scene, nullptr));
    Owned<SetdressPlacements> well(setdress_scenery(world.get(), "well", nullptr));
    return well && well->count == 1 && well->placements[0].position[0] == -3 ? 0 : 1;
}
