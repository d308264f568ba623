// Reads the buffers and a pose of the example's arm.

#include "support.h"

static bool is_near(float found, float wanted) { return found - wanted < 1e-6F && wanted - found < 1e-6F; }

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    UscVm *vm = start(usc_registry_new(), argv, NULL);
    UscObject node = 0;
    UscBuffer positions;
    OK(usc_find_asset(vm, "Scene'Arm'.mesh Sleeve.positions", &node));
    OK(usc_buffer(vm, node, &positions));

    UscObject arm = 0;
    UscValue name = usc_string("triangles");
    UscValue found;
    UscBuffer triangles;
    OK(usc_find_asset(vm, "Scene'Arm'", &arm));
    OK(usc_call(vm, arm, "FindByType", &name, 1, &found));
    OK(usc_buffer(vm, found.object, &triangles));

    UscValue arguments[] = {usc_string("Hand"), usc_float(1)};
    UscValue pose;
    OK(usc_call(vm, arm, "FindNode", arguments, 1, &arguments[0]));
    OK(usc_call(vm, arm, "GetPose", arguments, 2, &pose));
    EXPECT(is_near(pose.items[0].items[0].real, 0.4F) && is_near(pose.items[0].items[1].real, 0.3F));

    FAILS(usc_buffer(vm, arm, &positions), "Scene'Arm' is no buffer");
    FAILS(usc_buffer(vm, 0, &positions), "this is no node of an asset");
    FAILS(usc_find_asset(vm, "Scene'Leg'", &node), "there is no asset Scene'Leg'");

    // Buffers are no loans.
    OK(usc_flush(vm));
    EXPECT(positions.count == 36 && !positions.indices && is_near(positions.floats[0], -0.06F));
    EXPECT(triangles.count == 60 && !triangles.floats && triangles.indices[5] == 3);
    usc_vm_free(vm);
    return 0;
}
