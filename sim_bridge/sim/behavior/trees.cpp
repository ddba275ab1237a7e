#include <sim_bridge/sim/behavior/trees.hpp>

#include <sim_bridge/sim/behavior/detail/program.hpp>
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

std::size_t tree_count(const SharedTrees& trees) noexcept {
    return trees ? trees->trees.size() : 0;
}

std::optional<std::size_t> find_tree(const SharedTrees& trees, std::string_view name) {
    if (!trees) return std::nullopt;
    const auto entry = trees->by_name.find(name);
    return entry == trees->by_name.end() ? std::nullopt : std::optional(entry->second);
}

const TreeProgram& tree_at(const SharedTrees& trees, std::size_t index) {
    UIKIT_ASSERT(index < tree_count(trees), "BehaviorTrees: there is no tree at that index");
    return trees->trees[index];
}

}  // namespace sim_bridge::detail
