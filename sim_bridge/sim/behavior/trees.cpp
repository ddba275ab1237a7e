#include <sim_bridge/sim/behavior/trees.hpp>

#include <sim_bridge/sim/behavior/tree_json.hpp>

namespace sim_bridge::detail {

using uikit::detail::Json;
using uikit::detail::JsonReader;

Json trees_in_file(JsonReader& read, Json root) {
    read.object(root, {"version", "trees"});
    return read.require(root, "trees");
}

uikit::Result<SharedTrees> parse_trees(std::span<const TreeFile> files, const LeafSet& leaves,
                                       const TreeOptions& options) {
    JsonReader read;
    std::vector<Json> groups;
    for (const TreeFile& file : files) {
        const Json root = read.parse(std::string(file.bytes), file.name,
                                     {.max_bytes = 16U << 20U, .max_depth = 160});
        if (!read.version(read.require(root, "version"), 1) || !root) return read.error();
        groups.push_back(trees_in_file(read, root));
    }
    return read.or_value(compile_trees(read, groups, leaves, options));
}

SharedTree failing_tree() {
    LeafSet leaves;
    leaves.conditions.add("no such tree", [](LeafArgs&) { return [](void*) { return false; }; });
    const TreeFile file{"", R"({"version": 1, "trees": {"": {"condition": "no such tree"}}})"};
    return parse_trees({&file, 1}, leaves, {})->front();
}

}  // namespace sim_bridge::detail
