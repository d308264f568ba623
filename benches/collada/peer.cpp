// Times assimp on a file, with triangulation only. It prints the seconds and the triangles of all instances.

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <chrono>
#include <iostream>

namespace {

std::size_t count_triangles(const aiScene &scene, const aiNode &node) {
    std::size_t count = 0;
    for (unsigned mesh = 0; mesh < node.mNumMeshes; ++mesh) {
        count += scene.mMeshes[node.mMeshes[mesh]]->mNumFaces;
    }
    for (unsigned child = 0; child < node.mNumChildren; ++child) {
        count += count_triangles(scene, *node.mChildren[child]);
    }
    return count;
}

}  // namespace

int main(int argc, char **argv) {
    Assimp::Importer importer;
    const auto start = std::chrono::steady_clock::now();
    const aiScene *scene = argc == 2 ? importer.ReadFile(argv[1], aiProcess_Triangulate) : nullptr;
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    if (scene == nullptr) {
        std::cerr << importer.GetErrorString() << '\n';
        return 1;
    }
    std::cout << time.count() << ' ' << count_triangles(*scene, *scene->mRootNode) << '\n';
    return 0;
}
