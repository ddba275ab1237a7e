#pragma once

#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

namespace sim_bridge {

/// Any game's replay file as a timeline without a sim, which can follow the file while the game is
/// still writing it. The file is open only during a call. Use it on one thread.
class ReplayFile {
public:
    /// Reads the file as `Replay::load` does. Without `run`, it follows the game into each new run.
    static uikit::Result<ReplayFile> open(std::string_view path,
                                          std::optional<std::size_t> run = {});

    ReplayFile(ReplayFile&&) noexcept;
    ReplayFile& operator=(ReplayFile&&) noexcept;
    ~ReplayFile();

    /// It starts paused at the first tick. The reference stays valid when this object is moved.
    [[nodiscard]] AnyTimeline& timeline() const noexcept;

    /// Reads what was added to the file, and says whether the history changed. The playhead stays
    /// as near as it can. A rollback, a new run or a new file in its place changes the timeline's
    /// `revision()`. After a failure, the timeline keeps what was read before.
    uikit::Result<bool> refresh();

private:
    struct State;
    explicit ReplayFile(std::shared_ptr<State> state) noexcept;

    std::shared_ptr<State> state_;
};

}  // namespace sim_bridge
