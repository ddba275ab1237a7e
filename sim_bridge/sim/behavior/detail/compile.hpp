#pragma once

#include <sim_bridge/sim/behavior/trees.hpp>
#include <uikit/io/json_reader.hpp>

namespace sim_bridge::detail {

/// Turns objects of trees by name into programs. Fails if `read` has any problem, also an earlier
/// one.
uikit::Result<SharedTrees> compile_trees(uikit::detail::JsonReader& read,
                                         std::span<const uikit::detail::Json> groups,
                                         const LeafSet& leaves, const TreeOptions& options);

}  // namespace sim_bridge::detail
