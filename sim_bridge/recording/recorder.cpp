#include <sim_bridge/timeline/recorder.hpp>

#include <sim_bridge/recording/detail/write_queue.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/playback.hpp>

#include <algorithm>
#include <limits>

namespace sim_bridge {

class Recorder::File {
public:
    File(const AnyTimeline& timeline, std::string_view path, const RecorderOptions& options)
        : timeline_(timeline.playback()),
          playback_(*timeline.playback()),
          options_(options),
          queue_(std::make_shared<detail::WriteQueue>(std::make_unique<detail::FileOutput>(path),
                                                      options.keyframe_interval, options.executor)),
          restarts_(playback_.restarts) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() {
        stop_following();
        queue_->abandon();
    }

    uikit::Result<> start() {
        const detail::History& history = playback_.history();
        if (auto begun = queue_->begin(history.type, history.setup); !begun) return begun;
        queue_->next().names = history.names;
        add_from_history(history.first(), history.last());
        // Ahead of the game's listeners, which may crash or throw.
        steps_ = playback_.stepped.subscribe([this](const Stepped& step) { record(step); },
                                             {.priority = std::numeric_limits<int>::max()});
        return queue_->flush();
    }

    uikit::Result<> finish() {
        stop_following();
        return queue_->finish();
    }

private:
    void stop_following() {
        steps_.end();
        // A rewrite that no tick has followed yet is not in the file, and neither is its state.
        const bool is_current =
            playback_.history().last() == last_ && playback_.restarts == restarts_;
        if (queue_->is_open() && since_state_ > 0 && is_current) {
            if (const auto state = timeline_.state_at(last_)) {
                const std::string bytes(state->bytes());
                queue_->next().assign(playback_.history(), last_, playback_.reader, false);
                queue_->next().state = bytes;
                queue_->push();
            }
        }
    }

    void record(const Stepped& step) {
        if (!step.is_new || !queue_->is_open()) return;
        const detail::History& history = playback_.history();
        const bool has_restarted =
            std::exchange(restarts_, playback_.restarts) != playback_.restarts;
        // An exception can keep a tick from being published.
        add_from_history(has_restarted ? history.first() : last_ + 1, step.tick - 1);

        detail::RecordedTick& next = queue_->next();
        next.details.assign(step.tick, history.row(step.tick));
        playback_.instance.sim().capture_events(events_);
        next.details.events = events_.bytes();
        next.state = wants_state(step.tick) ? timeline_.state().bytes() : std::string_view();
        push();
    }

    void add_from_history(Tick from, Tick to) {
        const detail::History& history = playback_.history();
        for (Tick tick = from; tick <= to && queue_->is_open(); tick = history.next(tick)) {
            queue_->next().assign(history, tick, playback_.reader, wants_state(tick));
            queue_->next().details.begins_run = tick == history.first();
            push();
        }
    }

    [[nodiscard]] bool wants_state(Tick tick) const {
        return options_.every_state || tick == playback_.history().first() ||
               since_state_ + 1 >= options_.keyframe_interval;
    }

    void push() {
        last_ = queue_->next().details.tick;
        since_state_ = queue_->next().state.empty() ? since_state_ + 1 : 0;
        queue_->push();
    }

    AnyTimeline timeline_;
    detail::Playback& playback_;
    RecorderOptions options_;
    std::shared_ptr<detail::WriteQueue> queue_;
    std::uint64_t restarts_;
    Tick last_ = 0;
    Tick since_state_ = 0;
    Snapshot events_;
    uikit::Subscription steps_;
};

uikit::Result<Recorder> Recorder::start(const AnyTimeline& timeline, std::string_view path,
                                        const RecorderOptions& options) {
    if (options.keyframe_interval <= 0) {
        UIKIT_MISTAKE("Recorder::start: keyframe_interval must be positive; 1 is used");
    }
    auto file = std::make_unique<File>(timeline, path, options);
    if (auto started = file->start(); !started) return started.error();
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
