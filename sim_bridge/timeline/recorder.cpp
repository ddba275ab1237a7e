#include <sim_bridge/timeline/recorder.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/playback.hpp>
#include <sim_bridge/timeline/detail/replay_format.hpp>
#include <uikit/io/durable_file.hpp>
#include <uikit/io/file.hpp>

#include <cerrno>
#include <cstdio>
#include <limits>
#include <system_error>

namespace sim_bridge {

class Recorder::File {
public:
    File(const AnyTimeline& timeline, std::string_view path, Tick keyframe_interval)
        : timeline_(timeline.playback()),
          playback_(*timeline.playback()),
          path_(path),
          keyframe_interval_(keyframe_interval),
          restarts_(playback_.restarts),
          last_(playback_.history().last()) {
        writer_.begin(playback_.history(), keyframe_interval);
        // A new file takes the old one's place, so a recorder that still has that open spoils
        // nothing. A pipe or a device is only written to.
        if (std::error_code unknown; !is_other(uikit::detail::to_path(path), unknown) && fits()) {
            outcome = uikit::detail::replace_files({{path_, writer_.bytes}});
            writer_.bytes.clear();
        }
        if (!outcome) return;
        stream_ = uikit::detail::open_file(path, "ab");
        stream_ != nullptr ? flush() : fail_with_errno();
        // Ahead of the game's listeners, which may crash or throw.
        steps_ = playback_.stepped.subscribe([this](const Stepped& step) { record(step); },
                                             {.priority = std::numeric_limits<int>::max()});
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
        if (playback_.restarts != restarts_)
            fail(ErrorCode::wrong_state, "the recording stops where the peer rejoined");
        return static_cast<bool>(outcome);
    }

    void record(const Stepped& step) {
        if (!step.is_new || !is_recording()) return;
        // An exception can keep a tick from being published.
        for (Tick tick = std::min(last_ + 1, step.tick); tick <= step.tick; ++tick) {
            writer_.tick(playback_.history(), tick);
        }
        last_ = step.tick;
        if (writer_.since_keyframe() >= keyframe_interval_) {
            writer_.keyframe(timeline_.state().bytes());
        }
        flush();
    }

    bool fits() {
        written_ += writer_.bytes.size();
        if (written_ <= detail::max_replay_bytes) return true;
        fail(ErrorCode::too_large,
             "a replay file holds at most 1 GB, so the recording stops there");
        return false;
    }

    void flush() {
        std::string& bytes = writer_.bytes;
        if (fits() && (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size() ||
                       std::fflush(stream_) != 0)) {
            fail_with_errno();
        }
        bytes.clear();
    }

    void fail_with_errno() {
        const int code = errno;
        fail(ErrorCode::file_access,
             "cannot write the file: " + std::generic_category().message(code));
    }
    void fail(ErrorCode code, std::string cause) {
        if (outcome) outcome = uikit::Error(code, {.file = path_}, std::move(cause));
    }

    AnyTimeline timeline_;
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
    const bool sound =
        UIKIT_EXPECT(options.keyframe_interval > 0,
                     "Recorder::start: keyframe_interval must be positive; 1 is used");
    auto file = std::make_unique<File>(timeline, path, sound ? options.keyframe_interval : 1);
    if (!file->outcome) return file->outcome.error();
    return Recorder(std::move(file));
}

Recorder::Recorder(std::unique_ptr<File> file) noexcept : file_(std::move(file)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

uikit::Result<> Recorder::finish() {
    if (!file_) return make_error(ErrorCode::wrong_state, "the recorder has been moved from");
    return file_->finish();
}

}  // namespace sim_bridge
