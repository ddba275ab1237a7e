#pragma once

#include <sim_bridge/sim/behavior/leaves.hpp>
#include <sim_bridge/sim/behavior/tree.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sim_bridge {

struct TreeFile {
    std::string_view name{};   ///< For messages.
    std::string_view bytes{};  ///< JSON of at most 16 MiB, in UTF-8 or with a byte order mark.
};

struct TreeOptions {
    /// Turns `{"seconds": n}` into the nearest number of ticks. Must be positive.
    std::uint32_t ticks_per_second = 30;
    /// The size of the game's cursors. A tree that needs more is refused.
    std::size_t cursor_words = TreeCursor().size();
    /// When a condition makes an earlier child of a reactive node take over, the running actions
    /// leave before the new one starts. Replays that were recorded with release 1.0 need `false`.
    bool leave_before_start = true;
};

namespace detail {

using SharedTree = std::shared_ptr<const TreeProgram>;
using SharedTrees = std::vector<SharedTree>;

uikit::Result<SharedTrees> parse_trees(std::span<const TreeFile> files, const LeafSet& leaves,
                                       const TreeOptions& options);
SharedTree failing_tree();

}  // namespace detail

/// Named trees that may use one another as subtrees. Copies share the trees, which never change, so
/// any threads may use them.
template <class Agent>
class BehaviorTrees {
public:
    BehaviorTrees() noexcept = default;
    explicit BehaviorTrees(const detail::SharedTrees& trees) : trees_(trees.begin(), trees.end()) {}

    /// Reads `{"version": 1, "trees": {name: node, ...}}` from each file. The error lists every
    /// problem with its place. `leaves` is needed only during the call.
    static uikit::Result<BehaviorTrees> parse(std::span<const TreeFile> files,
                                              const Leaves<Agent>& leaves,
                                              const TreeOptions& options = {}) {
        const auto trees = detail::parse_trees(files, leaves.erased(), options);
        if (!trees) return trees.error();
        return BehaviorTrees(*trees);
    }
    static uikit::Result<BehaviorTrees> parse(const TreeFile& file, const Leaves<Agent>& leaves,
                                              const TreeOptions& options = {}) {
        return parse(std::span(&file, 1), leaves, options);
    }
    [[nodiscard]] std::size_t size() const noexcept { return trees_.size(); }
    /// The index of the tree with that name. Trees are numbered in the order of their files, so
    /// state can hold the index. O(trees).
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
        for (std::size_t index = 0; index < size(); ++index) {
            if (trees_[index].name() == name) return index;
        }
        return std::nullopt;
    }
    /// An index that is not below `size()` is a mistake, and gives a tree that only fails.
    const BehaviorTree<Agent>& operator[](std::size_t index) const {
        if (index < size()) [[likely]]
            return trees_[index];
        UIKIT_MISTAKE("BehaviorTrees: there is no tree " + std::to_string(index) + "; use find()");
        static const BehaviorTree<Agent> missing(detail::failing_tree());
        return missing;
    }

private:
    std::vector<BehaviorTree<Agent>> trees_;
};

}  // namespace sim_bridge
