#include <sim_bridge/timeline/recorder.hpp>

#include <sim_bridge/timeline/detail/playback.hpp>
#include <sim_bridge/timeline/detail/replay_format.hpp>
#include <uikit/io/file.hpp>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace sim_bridge {

class Recorder::File {
public:
    File(const AnyTimeline& timeline, std::string_view path, Tick keyframe_interval)
        : timeline_(timeline),
          playback_(timeline.playback()),
          path_(path),
          keyframe_interval_(keyframe_interval),
          restarts_(playback_.restarts),
          last_(playback_.history().last()) {
        stream_ = uikit::detail::open_file(path, "wb");
        if (stream_ == nullptr) {
            fail_with_errno();
            return;
        }
        writer_.begin(playback_.history(), keyframe_interval);
        flush();
        // Ahead of the game's listeners, which may crash.
        steps_ = playback_.stepped.subscribe([this](const Stepped& step) { record(step); },
                                             {.priority = 1});
    }
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() { static_cast<void>(finish()); }

    uikit::Result<> finish() {
        steps_.end();
        if (stream_ != nullptr && is_recording()) {
            // A rewrite that no tick has followed yet is not in the file, and neither is its state.
            if (writer_.since_keyframe() > 0 && playback_.history().last() == last_) {
                if (const auto state = timeline_.state_at(last_)) writer_.keyframe(state->bytes());
            }
            writer_.end();
            flush();
        }
        if (stream_ != nullptr && std::fclose(std::exchange(stream_, nullptr)) != 0) {
            fail_with_errno();
        }
        return outcome;
    }

    uikit::Result<> outcome;

private:
    bool is_recording() {
        if (playback_.restarts != restarts_) fail("the recording stops where the peer rejoined");
        return static_cast<bool>(outcome);
    }

    void record(const Stepped& step) {
        if (!step.is_new || !is_recording()) return;
        last_ = step.tick;
        writer_.tick(playback_.history(), step.tick);
        if (writer_.since_keyframe() >= keyframe_interval_) {
            writer_.keyframe(timeline_.state().bytes());
        }
        flush();
    }

    void flush() {
        std::string& bytes = writer_.bytes;
        written_ += bytes.size();
        if (written_ > detail::max_replay_bytes) {
            fail("a replay file holds at most 1 GB, so the recording stops there");
        } else if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size() ||
                   std::fflush(stream_) != 0) {
            fail_with_errno();
        }
        bytes.clear();
    }

    void fail_with_errno() {
        const int code = errno;
        fail("cannot write the file: " + std::generic_category().message(code));
    }
    void fail(std::string cause) {
        if (outcome) outcome = uikit::Error({.file = path_}, std::move(cause));
    }

    const AnyTimeline& timeline_;
    detail::Playback& playback_;
    std::string path_;
    Tick keyframe_interval_;
    std::uint64_t restarts_;
    Tick last_;
    std::uint64_t written_ = 0;
    std::FILE* stream_ = nullptr;
    detail::ReplayWriter writer_;
    uikit::Subscription steps_;
};

uikit::Result<Recorder> Recorder::start(const AnyTimeline& timeline, std::string_view path,
                                        const RecorderOptions& options) {
    const bool sound = UIKIT_EXPECT(options.keyframe_interval > 0,
                                    "Recorder::start: keyframe_interval must be positive");
    auto file = std::make_unique<File>(timeline, path, sound ? options.keyframe_interval : 1);
    if (!file->outcome) return file->outcome.error();
    return Recorder(std::move(file));
}

Recorder::Recorder(std::unique_ptr<File> file) noexcept : file_(std::move(file)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

uikit::Result<> Recorder::finish() {
    return file_->finish();
}

}  // namespace sim_bridge
