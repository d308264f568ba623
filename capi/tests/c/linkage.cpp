// The header is C++ too, and its functions have C linkage there.

#include <cstring>
#include <memory>
#include <usc.h>

int main() {
    const std::unique_ptr<UscRegistry, void (*)(UscRegistry *)> registry(usc_registry_new(), usc_registry_free);
    const UscCallback one = [](void *, const UscCall *call) { return usc_return(call, usc_int(1)); };
    const char *source = nullptr;
    if (usc_add_native(registry.get(), "Dice", "function int One()", one, nullptr) ||
        usc_declarations(registry.get(), "Dice", &source)) {
        return 1;
    }
    return std::strcmp(source, "native final function int One();\n") == 0 ? 0 : 1;
}
