#pragma once

#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/timeline/detail/history.hpp>

#include <vector>

namespace sim_bridge::detail {

/// One side of a diff: a value, and the history whose names it is read with.
struct NamedValue {
    const History& history;
    Value value;
    Value state;  ///< Where entities are looked up. It may be absent.
};

/// `diff` in the game's words. An entity that has gone by `tick` is named from a stored state.
std::vector<Difference> named_diff(const NamedValue& left, const NamedValue& right, Tick tick);

}  // namespace sim_bridge::detail
