#pragma once

#include <sim_bridge/timeline/timeline.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace sim_bridge::cli {

/// Loads a replay, and says on stderr if the file was cut short or has other runs.
uikit::Result<Replay> load_replay(const std::string& path, std::optional<std::size_t> run);

/// A timeline to read a replay with. Where a file of the stock battle lacks names or states, the
/// battle supplies them.
AnyTimeline readable(Replay replay);

}  // namespace sim_bridge::cli
