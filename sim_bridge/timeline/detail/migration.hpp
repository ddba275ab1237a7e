#pragma once

#include <sim_bridge/timeline/detail/any_sim.hpp>
#include <sim_bridge/timeline/replay.hpp>
#include <uikit/core/result.hpp>

namespace sim_bridge::detail {

/// Whether the replay is of an earlier version of this sim, and the sim has a hook to migrate it.
bool needs_migration(const SimCode& code, const Replay& replay);
/// The replay as the present version would have recorded it. Its states and hashes stay as they
/// are.
uikit::Result<Replay> migrated(const SimCode& code, const Replay& replay);

}  // namespace sim_bridge::detail
