#pragma once

#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/result.hpp>

#include <memory>
#include <string_view>

namespace sim_bridge {

struct RecorderOptions {
    /// Ticks between the file's keyframes. At 1, `compare` can name a field at any tick without the
    /// sim's code.
    Tick keyframe_interval = 300;
};

/// Writes a timeline to a replay file as it runs. Each tick goes to the operating system at once,
/// so if the game crashes, the file plays up to there. The writing happens on the timeline's
/// thread.
class Recorder {
public:
    /// Replaces the file with the history so far, then follows the timeline, rewrites included.
    static uikit::Result<Recorder> start(const AnyTimeline& timeline, std::string_view path,
                                         const RecorderOptions& options = {});

    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    /// Finishes the file, ignoring any failure.
    ~Recorder();

    /// Adds the last state and the ending, and closes the file. Reports the first write that failed
    /// since the start; recording stopped there. Calling it again gives the same answer.
    uikit::Result<> finish();

private:
    class File;
    explicit Recorder(std::unique_ptr<File> file) noexcept;

    std::unique_ptr<File> file_;
};

}  // namespace sim_bridge
