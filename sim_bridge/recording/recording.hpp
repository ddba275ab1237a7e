#pragma once

#include <sim_bridge/state/names.hpp>
#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <sim_bridge/timeline/detail/any_sim.hpp>
#include <sim_bridge/timeline/note.hpp>
#include <uikit/core/executor.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace sim_bridge {

struct RecordingOptions {
    std::string name = "sim";
    std::uint32_t version = 1;
    /// The speed at which a viewer plays the ticks.
    int ticks_per_second = 30;
    /// What the run started from, such as `Snapshot::of(match_settings)`. `compare` looks here
    /// first.
    Snapshot setup{};
    /// Compresses and writes, so that `record` costs only a snapshot. It must outlive the
    /// recording. While over 64 ticks or 64 MiB wait for it, `record` does some of that work. Null
    /// does all of it in `record`.
    uikit::Executor* executor = nullptr;
    /// Ticks between keyframes. Each other state is compressed against the one before, so a seek
    /// unpacks at most this many.
    Tick keyframe_interval = 64;
};

/// The part of a `Recording` that does not depend on the game's types.
class AnyRecording {
public:
    AnyRecording(AnyRecording&&) noexcept;
    AnyRecording& operator=(AnyRecording&&) noexcept;
    /// Finishes the file. A failure that the game has not heard of goes to the assert hook.
    ~AnyRecording();

    /// Sets the game's names, from the next tick on. Without this call they are `Names::of(state)`,
    /// taken at the start of each run. Use it for tables that are no part of the state, or that
    /// grow.
    void set_names(Names names);

    /// Adds a line of text about the whole game to the next tick that is recorded. If `write` or
    /// `finish` comes first, it goes to the last one.
    void note(std::string_view text) { add_note({.text = std::string(text)}); }
    /// Adds a note about an entity of the first table in the game's `Names`. Its id has the type
    /// that the state uses, such as an integer, an `entt::entity`, a declared handle or a string.
    template <class Id>
    void note(const Id& entity, std::string_view text) {
        note({}, entity, text);
    }
    /// Adds a note about an entity of the table at the path `table`.
    template <class Id>
    void note(std::string_view table, const Id& entity, std::string_view text) {
        using Key =
            std::conditional_t<std::is_convertible_v<const Id&, std::string_view>, std::string, Id>;
        if (!is_on()) return;
        const std::uint64_t id = detail::id_number(Snapshot::of(Key(entity)).root());
        add_note({std::string(table), id, std::string(text)});
    }

    /// Writes the ticks that wait for the executor. Reports the first failure since the start, such
    /// as a full disk; recording stopped there.
    uikit::Result<> flush();
    /// Flushes, ends the file and closes it. Calling it again gives the same answer.
    uikit::Result<> finish();

    /// Writes what a ring holds as a replay file, replacing the file in one step. Recording goes
    /// on.
    uikit::Result<> write(std::string_view path);
    /// The bytes that `write` would write, for a bug report that goes over the network.
    uikit::Result<std::string> to_bytes();

protected:
    struct Types {
        const detail::StateWriter& state;
        const detail::StateWriter* events;
        Names (*names_of)(const void* state);
    };

    AnyRecording() noexcept;
    uikit::Result<> start_file(const Types& types, std::string_view path,
                               const RecordingOptions& options);
    void start_ring(const Types& types, std::size_t bytes, const RecordingOptions& options);

    [[nodiscard]] bool is_on() const noexcept;
    void add_checkpoint(std::string_view system, const void* state);
    void add_tick(Tick tick, const void* state, const void* events, std::uint64_t marks);

private:
    class Run;
    void add_note(Note note);

    std::unique_ptr<Run> run_;
};

/// Records a game that has its own loop, as a replay that `uikit-inspect`, `Replay` and `compare`
/// read without the game's code. `State` is any declared type, even one that could not be restored,
/// and `Event` a declared type or a variant of them. Use a recording on one thread at a time.
///
///     auto recording = sim_bridge::Recording<World>::start("run.replay");
///     if (recording) recording->record(tick, world);
template <class State, class Event = std::monostate>
class Recording : public AnyRecording {
public:
    /// A recording that is switched off: it ignores what it is given.
    Recording() = default;

    /// Replaces the file. Each tick goes to the operating system as soon as it is compressed, so if
    /// the game crashes, the file reads up to there. The next start keeps such an unfinished file
    /// as `<path>.previous`.
    static uikit::Result<Recording> start(std::string_view path,
                                          const RecordingOptions& options = {}) {
        Recording recording;
        if (auto started = recording.start_file(types(), path, options); !started)
            return started.error();
        return recording;
    }
    /// Keeps the latest ticks in memory, as many as fit in `bytes` once compressed, until `write`
    /// is called. A ring has at most 512 MiB, and grows only if it is too small for the names and
    /// a tick or two.
    static Recording ring(std::size_t bytes, const RecordingOptions& options = {}) {
        Recording recording;
        recording.start_ring(types(), bytes, options);
        return recording;
    }

    /// Adds the state that a tick ended in, with the events, notes and checkpoints since the last
    /// call. Ticks may be skipped. Going back by up to 600 is a rollback, which replaces those
    /// ticks. Going back further, or to the run's first tick, begins another run, and the file
    /// keeps both.
    ///
    /// A full disk or a limit stops the recording. This call then tells the assert hook, which
    /// prints to stderr by default. With an executor, the first call after the failure does.
    void record(Tick tick, const State& state) {
        add_tick(tick, &state, &events_, std::exchange(marks_, 0));
        events_.clear();
    }
    /// Adds an event to the next tick that is recorded.
    void event(Event happened) {
        if (!is_on()) return;
        marks_ |= detail::event_mark(happened);
        events_.push_back(std::move(happened));
    }
    /// Hashes the state just after a system ran, so that a desync names its system. It costs a
    /// snapshot.
    void checkpoint(std::string_view system, const State& state) { add_checkpoint(system, &state); }

private:
    static Types types() {
        constexpr bool has_events = !std::is_same_v<Event, std::monostate>;
        return {detail::state_writer<State>(),
                has_events ? &detail::state_writer<std::vector<Event>>() : nullptr,
                [](const void* state) { return Names::of(*static_cast<const State*>(state)); }};
    }

    std::vector<Event> events_;
    std::uint64_t marks_ = 0;
};

}  // namespace sim_bridge
