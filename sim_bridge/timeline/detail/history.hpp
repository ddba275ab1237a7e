#pragma once

#include <sim_bridge/state/names.hpp>
#include <sim_bridge/state/sim.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <sim_bridge/timeline/detail/packed_states.hpp>
#include <sim_bridge/timeline/note.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge {

/// The hash of the state at a checkpoint, just after a system ran.
struct SystemHash {
    std::string system;
    std::uint64_t hash = 0;

    SIM_BRIDGE_FIELDS(SystemHash, system, hash)
};

}  // namespace sim_bridge

namespace sim_bridge::detail {

struct SimCode;

/// The bytes of an empty list of commands.
inline constexpr std::string_view no_commands{"\0\0\0\0", sizeof(Count)};

/// Adds one encoded list to the end of another.
void join_commands(std::string& list, std::string_view more);

/// The input of a tick that is yet to be played.
struct TickInput {
    std::string commands{no_commands};
    std::vector<std::int8_t> senders{};  ///< One for each command.
    std::uint64_t left = 0;
    std::uint64_t joined = 0;

    static TickInput of(std::string_view commands, const Players& players);

    [[nodiscard]] Players players() const noexcept { return {senders, left, joined}; }
    /// Adds an encoded list of commands.
    void add(std::string_view list, int sender);
    /// Takes an edited list. A command that was kept or changed in place keeps its sender.
    void edit(const Schema& schema, std::string_view list);

    friend bool operator==(const TickInput&, const TickInput&) = default;
    SIM_BRIDGE_FIELDS(TickInput, commands, senders, left, joined)
};

/// What a sim is, apart from its setup and its state.
struct SimType {
    std::string name{};
    std::uint32_t version = 0;
    std::int32_t ticks_per_second = 0;
    std::vector<std::string> event_kinds{};
    std::shared_ptr<const Schema> state{};
    std::shared_ptr<const Schema> commands{};  ///< Of a list of them.
    std::shared_ptr<const Schema> events{};    ///< Of a list of them, or null.
};

/// Tells the hook of names that do not suit the types. `call` is the user's.
void report_unfit_names(std::string_view call, const Names& names, const SimType& type,
                        const Snapshot& setup);

/// States by tick, in one block, so that keeping another allocates nothing once it is reserved.
class Keyframes {
public:
    struct Entry {
        Tick tick;
        std::size_t offset;
        std::size_t size;
    };

    [[nodiscard]] std::span<const Entry> entries() const noexcept { return entries_; }
    [[nodiscard]] std::string_view bytes(const Entry& entry) const noexcept {
        return {block_.data() + entry.offset, entry.size};
    }
    [[nodiscard]] std::size_t total_bytes() const noexcept { return total_bytes_; }
    /// Null when there is none.
    [[nodiscard]] const Entry* at(Tick tick) const noexcept;
    [[nodiscard]] const Entry* at_or_before(Tick tick) const noexcept;

    void reserve(std::size_t bytes);
    /// Does nothing if the tick has one.
    void add(Tick tick, std::string_view state);
    void drop_after(Tick tick);
    /// Moves no bytes: each later `add` closes up only as many gaps as it needs.
    void keep_if(uikit::CallbackRef<bool(Tick)> keep);

private:
    void make_room(std::size_t size);

    std::vector<Entry> entries_;
    std::vector<char> block_;
    std::size_t total_bytes_ = 0;
    std::size_t packed_end_ = 0;     // there is no gap before it
    std::vector<Entry> after_gaps_;  // the entries beyond `packed_end_`, the nearest last
};

/// A run of ascending ticks, of which the first has a keyframe. Only a game's own loop skips any.
class History {
public:
    struct Row {
        std::uint64_t hash = 0;
        std::uint64_t marks = 0;
        std::string_view commands = no_commands;
        std::span<const SystemHash> systems{};
        Players players{};
        std::string_view events{};  ///< Only from a file, and unchecked.
        std::span<const Note> notes{};
    };

    SimType type;
    Snapshot setup;
    std::shared_ptr<const void> decoded_setup;  ///< What the sim of `code` gave.
    Names names;
    Keyframes keyframes;
    /// A few more states, near where the last scrub went. No file holds them.
    Keyframes waypoints;
    PackedStates packed;
    /// What can re-simulate the history, once a timeline has played it. Otherwise null.
    const SimCode* code = nullptr;
    bool cut_short = false;
    /// Which of its file's runs this is.
    std::size_t run = 0;
    std::size_t run_count = 1;

    [[nodiscard]] Tick first() const noexcept { return first_; }
    [[nodiscard]] Tick last() const noexcept {
        return ends_.empty() ? first_ - 1 : ends_.back().tick;
    }
    [[nodiscard]] bool spans(Tick tick) const noexcept { return tick >= first_ && tick <= last(); }
    [[nodiscard]] bool has(Tick tick) const noexcept {
        return spans(tick) && next(tick - 1) == tick;
    }
    [[nodiscard]] bool skips_ticks() const noexcept { return last() - first_ >= std::ssize(ends_); }
    [[nodiscard]] std::size_t system_count() const noexcept { return systems_.size(); }
    /// The first tick that it has after `tick`, or else `last() + 1`.
    [[nodiscard]] Tick next(Tick tick) const noexcept;
    /// Of a tick that it has. Valid until the history changes.
    [[nodiscard]] Row row(Tick tick) const noexcept;
    [[nodiscard]] Row row_or_empty(Tick tick) const noexcept {
        return has(tick) ? row(tick) : Row{};
    }

    /// The last tick with a stored state that is not after `tick`, or else `first()`.
    [[nodiscard]] Tick state_tick_before(Tick tick) const noexcept;
    [[nodiscard]] std::optional<Tick> state_tick_after(Tick tick) const noexcept;

    /// A copy with no keyframe but the first. It names every other member, so add a new one there.
    [[nodiscard]] History without_keyframes() const;

    /// Drops every tick and keyframe. The next `append` is `first`.
    void restart(Tick first);
    /// Replaces each list of commands that is not empty by one of the same length. A failure leaves
    /// the history half rewritten.
    uikit::Result<> rewrite_commands(
        uikit::CallbackRef<uikit::Result<std::string>(std::string_view list)> rewrite);
    void append(const Row& row) { append(last() + 1, row); }
    /// `tick` is after the last one.
    void append(Tick tick, const Row& row);
    void drop_after(Tick tick);
    /// Takes a sim's type of events. Stored events of another layout go: the sim works them out
    /// anew.
    void adopt_events(std::shared_ptr<const Schema> schema);

private:
    struct Ends {
        Tick tick;
        std::uint64_t hash;
        std::uint64_t marks;
        std::size_t commands;
        std::size_t systems;
        std::size_t senders;
        std::size_t events;
        std::size_t notes;
        std::uint64_t left;
        std::uint64_t joined;
    };

    /// How many of the ticks are before `tick`.
    [[nodiscard]] std::size_t index_of(Tick tick) const noexcept;

    Tick first_ = 0;
    std::vector<Ends> ends_;
    std::string commands_;
    std::vector<SystemHash> systems_;
    std::vector<std::int8_t> senders_;
    std::string events_;
    std::vector<Note> notes_;
};

}  // namespace sim_bridge::detail
