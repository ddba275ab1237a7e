#pragma once

#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/executor.hpp>
#include <uikit/core/result.hpp>

#include <memory>
#include <string_view>

namespace sim_bridge {

struct RecorderOptions {
    /// Ticks between the file's keyframes. Each other state is compressed against the one before,
    /// so a seek unpacks at most this many.
    Tick keyframe_interval = 64;
    /// Without this, only keyframes have a state. The file is smaller, and needs the sim for the
    /// rest.
    bool every_state = true;
    /// Compresses and writes. Null does both on the timeline's thread. It must outlive the
    /// recorder.
    uikit::Executor* executor = nullptr;
};

/// Writes a timeline to a replay file as it runs. Each tick goes to the operating system as soon as
/// it is compressed, so if the game crashes, the file plays up to there. It is in the target
/// `uikit::recording`. For a game with its own loop, see `Recording`.
///
/// A full disk or a limit stops the recording, and the assert hook is told as the timeline steps.
class Recorder {
public:
    /// Replaces the file with the history so far, which is played again in a second sim. Then
    /// follows the timeline, rewrites included. When a peer rejoins, the file begins another run.
    /// A file that a crash left unfinished is kept as `<path>.previous`.
    static uikit::Result<Recorder> start(const AnyTimeline& timeline, std::string_view path,
                                         const RecorderOptions& options = {});

    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    /// Finishes the file. A failure that the game has not heard of goes to the assert hook.
    ~Recorder();

    /// Writes what is waiting and the ending, and closes the file. Reports the first write that
    /// failed since the start; recording stopped there. Calling it again gives the same answer.
    uikit::Result<> finish();

private:
    class File;
    explicit Recorder(std::unique_ptr<File> file) noexcept;

    std::unique_ptr<File> file_;
};

}  // namespace sim_bridge
