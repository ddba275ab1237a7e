#include <sim_bridge/recording/recording.hpp>

#include <sim_bridge/recording/detail/write_queue.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/io/durable_file.hpp>

#include <algorithm>
#include <optional>

namespace sim_bridge {
namespace {

constexpr std::size_t max_ring_bytes = 512U << 20U;
constexpr Tick max_rollback = 600;

uikit::Error switched_off() {
    return make_error(ErrorCode::wrong_state, "the recording is switched off");
}

}  // namespace

class AnyRecording::Run {
public:
    Run(const Types& types, std::unique_ptr<detail::Output> output, const RecordingOptions& options)
        : queue(std::make_shared<detail::WriteQueue>(std::move(output), options.keyframe_interval,
                                                     options.executor)),
          types_(types) {}
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run() {
        settle_notes();
        queue->abandon();
    }

    uikit::Result<> begin(const RecordingOptions& options) {
        if (options.ticks_per_second <= 0 || options.keyframe_interval <= 0) {
            UIKIT_MISTAKE(
                "Recording: ticks_per_second and keyframe_interval must be positive; 1 is used");
        }
        setup_ = options.setup ? options.setup : Snapshot::of(std::monostate{});
        type_ = {.name = options.name,
                 .version = options.version,
                 .ticks_per_second = std::max(options.ticks_per_second, 1),
                 .state = types_.state.schema,
                 .commands = detail::state_writer<std::vector<std::monostate>>().schema};
        if (types_.events != nullptr) {
            type_.events = types_.events->schema;
            type_.event_kinds = detail::event_kinds(*type_.events);
        }
        return queue->begin(type_, setup_);
    }

    void set_names(Names names) {
        has_own_names_ = true;
        send_names(std::move(names));
    }

    void add_checkpoint(std::string_view system, const void* state) {
        detail::RecordedTick& next = queue->next();
        types_.state.write(state, next.state);
        // An entry keeps the names of an earlier tick, whose memory serves again.
        std::vector<SystemHash>& systems = next.details.systems;
        if (checkpoints_ == systems.size()) systems.emplace_back();
        systems[checkpoints_].system = system;
        systems[checkpoints_++].hash = detail::hash_bytes(next.state);
    }

    void add_tick(Tick tick, const void* state, const void* events, std::uint64_t marks) {
        detail::WriteQueue::Entry& next = queue->next();
        types_.state.write(state, next.state);
        if (types_.events != nullptr) types_.events->write(events, next.details.events);
        if (!last_) check_readable(next.state);
        const bool begins_run =
            !last_ || *last_ - tick > max_rollback || (tick <= first_ && tick != last_);
        if (begins_run) first_ = tick;
        if (begins_run && !has_own_names_) send_names(types_.names_of(state));

        next.details.tick = tick;
        next.details.marks = marks;
        next.details.begins_run = begins_run;
        next.details.systems.resize(std::exchange(checkpoints_, 0));
        std::swap(next.details.notes, notes);
        notes.clear();
        last_ = tick;
        queue->push();
    }

    /// Gives the last tick the notes that no tick has followed.
    void settle_notes() {
        if (notes.empty() || !last_) return;
        queue->add_notes(notes);
        notes.clear();
    }

    uikit::Result<> finish() {
        settle_notes();
        return queue->finish();
    }

    std::shared_ptr<detail::WriteQueue> queue;
    const detail::RingOutput* ring = nullptr;
    std::vector<Note> notes;

private:
    void send_names(Names names) {
        detail::report_unfit_names("Recording", names, type_, setup_);
        queue->next().names = std::move(names);
    }

    /// The programmer should hear of this now, and not from a tester whose file does not open.
    void check_readable(std::string_view state) const {
        const auto sound = detail::check_bytes(*types_.state.schema, state);
        if (!sound)
            UIKIT_MISTAKE("Recording::record: no reader will take this state: " +
                          sound.error().message());
    }

    Types types_;
    detail::SimType type_;
    Snapshot setup_;
    bool has_own_names_ = false;
    Tick first_ = 0;
    std::optional<Tick> last_;
    std::size_t checkpoints_ = 0;
};

AnyRecording::AnyRecording() noexcept = default;
AnyRecording::AnyRecording(AnyRecording&&) noexcept = default;
AnyRecording& AnyRecording::operator=(AnyRecording&&) noexcept = default;
AnyRecording::~AnyRecording() = default;

uikit::Result<> AnyRecording::start_file(const Types& types, std::string_view path,
                                         const RecordingOptions& options) {
    run_ = std::make_unique<Run>(types, std::make_unique<detail::FileOutput>(path), options);
    return run_->begin(options);
}

void AnyRecording::start_ring(const Types& types, std::size_t bytes,
                              const RecordingOptions& options) {
    auto output = std::make_unique<detail::RingOutput>(std::min(bytes, max_ring_bytes));
    const detail::RingOutput* ring = output.get();
    run_ = std::make_unique<Run>(types, std::move(output), options);
    run_->ring = ring;
    if (const auto begun = run_->begin(options); !begun) {
        UIKIT_MISTAKE("Recording::ring: nothing will be recorded: " + begun.error().message());
    }
}

bool AnyRecording::is_on() const noexcept {
    return run_ && run_->queue->is_open();
}

void AnyRecording::set_names(Names names) {
    if (is_on()) run_->set_names(std::move(names));
}

void AnyRecording::add_note(Note note) {
    if (is_on()) run_->notes.push_back(std::move(note));
}

void AnyRecording::add_checkpoint(std::string_view system, const void* state) {
    if (is_on()) run_->add_checkpoint(system, state);
}

void AnyRecording::add_tick(Tick tick, const void* state, const void* events, std::uint64_t marks) {
    if (is_on() && UIKIT_EXPECT(tick >= 0 && tick <= max_tick,
                                concat("Recording::record: tick ", tick,
                                       " is left out; ticks run from 0 to ", max_tick))) {
        run_->add_tick(tick, state, events, marks);
    }
}

uikit::Result<> AnyRecording::flush() {
    return run_ ? run_->queue->flush() : uikit::Result<>();
}

uikit::Result<> AnyRecording::finish() {
    return run_ ? run_->finish() : uikit::Result<>();
}

uikit::Result<std::string> AnyRecording::to_bytes() {
    if (!run_) return switched_off();
    if (run_->ring == nullptr) {
        return make_error(ErrorCode::wrong_state,
                          "the recording is no ring: call flush, and copy its file");
    }
    run_->settle_notes();
    // After a failure, the ticks before it are still worth having.
    const auto flushed = run_->queue->drain();
    run_->queue->report_failure(flushed);
    if (!run_->ring->empty()) return run_->ring->to_bytes();
    return flushed ? make_error(ErrorCode::wrong_state, "no tick has been recorded yet")
                   : flushed.error();
}

uikit::Result<> AnyRecording::write(std::string_view path) {
    const auto bytes = to_bytes();
    if (!bytes) return bytes.error();
    return uikit::detail::replace_files({{std::string(path), *bytes}});
}

}  // namespace sim_bridge
