// Times Ogre on the script on standard input, up to the resolved tree. It prints the seconds and the number of nodes.

#include <Ogre.h>
#include <OgreScriptCompiler.h>

#include <chrono>
#include <iostream>
#include <sstream>

namespace {

using Clock = std::chrono::steady_clock;

std::size_t count_nodes(const Ogre::AbstractNodeList &nodes) {
    std::size_t count = 0;
    for (const auto &node : nodes) {
        if (node->type != Ogre::ANT_OBJECT) {
            count += 1;
        } else if (const auto &object = static_cast<const Ogre::ObjectAbstractNode &>(*node); !object.abstract) {
            count += 1 + count_nodes(object.children);
        }
    }
    return count;
}

// Stops the clock and the compiler before any material is made.
struct Finish : Ogre::ScriptCompilerListener {
    Clock::time_point time;
    std::size_t nodes = 0;

    bool postConversion(Ogre::ScriptCompiler *, const Ogre::AbstractNodeListPtr &tree) override {
        time = Clock::now();
        nodes = count_nodes(*tree);
        return false;
    }
};

}  // namespace

int main() try {
    Ogre::LogManager logs;
    logs.createLog("", true, false, true);
    const Ogre::Root root("", "", "");
    std::ostringstream input;
    input << std::cin.rdbuf();
    const std::string script = input.str();

    Finish finish;
    Ogre::ScriptCompiler compiler;
    compiler.setListener(&finish);
    const auto start = Clock::now();
    const bool succeeded = compiler.compile(script, "bench.material", "General");
    std::cout << std::chrono::duration<double>(finish.time - start).count() << ' ' << finish.nodes << '\n';
    return succeeded ? 0 : 1;
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
