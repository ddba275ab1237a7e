#include <sim_bridge/sim/behavior/trees.hpp>

#include <sim_bridge/sim/behavior/detail/compile.hpp>
#include <sim_bridge/sim/behavior/detail/program.hpp>
#include <uikit/io/encoding.hpp>

namespace sim_bridge::detail {

using uikit::detail::Json;
using uikit::detail::JsonDocument;
using uikit::detail::JsonReader;

uikit::Result<SharedTrees> read_trees(std::span<const Json> groups, const LeafSet& leaves,
                                      const TreeOptions& options) {
    JsonReader read;
    return compile_trees(read, groups, leaves, options);
}

uikit::Result<SharedTrees> parse_trees(std::span<const TreeFile> files, const LeafSet& leaves,
                                       const TreeOptions& options) {
    JsonReader read;
    std::vector<JsonDocument> documents;
    std::vector<Json> groups;
    for (const TreeFile& file : files) {
        const auto text = uikit::detail::decode_text(std::string(file.bytes), file.name);
        if (!text) return text.error();
        const auto document =
            JsonDocument::parse(*text, file.name, {.max_bytes = 16U << 20U, .max_depth = 160});
        if (!document) return document.error();
        const Json root = documents.emplace_back(*document).root();
        const Json version = read.require(root, "version");
        if (version && version.integer() != 1) {
            read.expected(version, "1, the only version of tree files that this build reads");
            return read.error();
        }
        read.object(root, {"version", "trees"});
        groups.push_back(read.require(root, "trees"));
    }
    return compile_trees(read, groups, leaves, options);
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
