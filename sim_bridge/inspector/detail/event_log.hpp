#pragma once

#include <sim_bridge/inspector/detail/event_text.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>

namespace sim_bridge::detail {

struct LogLine {
    enum class Sort : std::uint8_t { event, note, command, left, joined };

    Tick tick = 0;
    Sort sort = Sort::event;
    int player = no_player;  ///< Who sent the command, left or joined.
    std::size_t kind = 0;    ///< An event's position in `Replay::event_kinds`.
    EventText words{};
};

/// A history's events, notes and commands in words, oldest first. Of a history with more lines than
/// fit, it keeps those around the playhead.
class EventLog {
public:
    static constexpr std::size_t capacity = 100'000;

    /// Reads as much more as the frame allows.
    void read(PanelContext& context);

    [[nodiscard]] const std::deque<LogLine>& lines() const noexcept { return lines_; }
    /// A number that changes whenever lines are dropped.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }
    /// The ticks that have been read: from `first` up to, but not including, `next`.
    [[nodiscard]] Tick first() const noexcept { return first_; }
    [[nodiscard]] Tick next() const noexcept { return next_; }

private:
    void restart(const PanelContext& context, Tick from);
    bool make_room(Tick playhead);
    /// False if the tick is not ready yet.
    bool read_tick(PanelContext& context, Tick tick);
    void read_words(PanelContext& context, Tick tick, const Value& events);
    void read_notes(PanelContext& context, Tick tick);
    void add(PanelContext& context, LogLine line);

    std::deque<LogLine> lines_;
    Namer namer_;
    Tick first_ = 0;
    Tick next_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t history_revision_ = 0;
};

}  // namespace sim_bridge::detail
