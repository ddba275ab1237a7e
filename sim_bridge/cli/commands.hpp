#pragma once

#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/timeline/recorder.hpp>
#include <sim_bridge/timeline/replay.hpp>
#include <uikit/core/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

/// The commands of uikit-battle. Each prints its results, and yields whether its check passed.
namespace sim_bridge::cli {

using Outcome = uikit::Result<bool>;

inline void print_line(std::string line) {
    line += '\n';
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fflush(stdout);
}

struct RunRequest {
    std::string scenario = "skirmish";
    std::uint64_t first_seed = 1;
    std::uint64_t last_seed = 1;
    Tick ticks = 18'000;
    std::size_t threads = 1;
    std::string record;
    Tick keyframe_interval = RecorderOptions{}.keyframe_interval;
    bool checkpoints = false;
    bool sync_test = false;
    bool json = false;
    bool summary = false;
    std::vector<SetupChange> changes;
};
Outcome run_battles(const RunRequest& request);

// `run` picks one of a file's runs, where the default is the last.
Outcome verify_replay(const std::string& path, std::optional<std::size_t> run, bool with_sync_test);
Outcome print_stats(const std::string& path, std::optional<std::size_t> run, bool json);
Outcome diff_replays(const std::string& left_path, const std::string& right_path,
                     std::optional<std::size_t> run);

struct TickRange {
    Tick first = 0;
    std::optional<Tick> last{};  ///< Empty for a single tick.
};

struct InspectRequest {
    std::string path;
    std::optional<std::size_t> run;
    std::optional<TickRange> ticks;
    std::string field;
    bool setup = false;
    bool commands = false;
    bool events = false;
    bool raw = false;
};
Outcome inspect_replay(const InspectRequest& request);

struct PathRequest {
    std::string map;
    std::array<std::int32_t, 2> from{};
    std::array<std::int32_t, 2> to{};
    bool json = false;
};
Outcome find_path(const PathRequest& request);

}  // namespace sim_bridge::cli
