#pragma once

#include <sim_bridge/sim/behavior/trees.hpp>
#include <uikit/io/json_reader.hpp>

#include <cstdint>

// Internal: for the kit's loaders, whose JSON files hold trees and leaf arguments among other
// things.
namespace sim_bridge::detail {

inline constexpr std::int64_t max_ticks = INT32_MAX;

/// Calls `take` with the members of `object`, then refuses each one that it did not ask for.
void read_members(uikit::detail::JsonReader& read, uikit::detail::Json object,
                  std::uint32_t ticks_per_second, uikit::CallbackRef<void(LeafArgs&)> take);

/// A whole number of ticks or `{"seconds": n}`. Empty when it is absent or wrong.
std::optional<std::uint32_t> read_ticks(uikit::detail::JsonReader& read, uikit::detail::Json value,
                                        std::uint32_t ticks_per_second);

/// The object of trees by name in the root of a tree file.
uikit::detail::Json trees_in_file(uikit::detail::JsonReader& read, uikit::detail::Json root);

/// Compiles objects of trees by name. The result is usable only if `read` has no problem.
SharedTrees compile_trees(uikit::detail::JsonReader& read,
                          std::span<const uikit::detail::Json> groups, const LeafSet& leaves,
                          const TreeOptions& options);

}  // namespace sim_bridge::detail
