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
#include <utility>

// Threads: trees never change once parsed, so any number may share them.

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
};

namespace detail {

struct TreeLibrary;
using SharedTrees = std::shared_ptr<const TreeLibrary>;

uikit::Result<SharedTrees> parse_trees(std::span<const TreeFile> files, const LeafSet& leaves,
                                       const TreeOptions& options);
std::size_t tree_count(const SharedTrees& trees) noexcept;
std::optional<std::size_t> find_tree(const SharedTrees& trees, std::string_view name);
const TreeProgram& tree_at(const SharedTrees& trees, std::size_t index);

}  // namespace detail

/// Named trees that may use one another as subtrees. Copies share them.
template <class Agent>
class BehaviorTrees {
public:
    BehaviorTrees() noexcept = default;
    explicit BehaviorTrees(detail::SharedTrees trees) noexcept : trees_(std::move(trees)) {}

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
    [[nodiscard]] std::size_t size() const noexcept { return detail::tree_count(trees_); }
    /// Trees are numbered in the order of their files, so state can hold the index. O(log n).
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
        return detail::find_tree(trees_, name);
    }
    BehaviorTree<Agent> operator[](std::size_t index) const {
        return BehaviorTree<Agent>(detail::tree_at(trees_, index));
    }

private:
    detail::SharedTrees trees_;
};

}  // namespace sim_bridge
