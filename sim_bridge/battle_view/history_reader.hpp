#pragma once

#include <sim_bridge/battle_view/battle_timeline.hpp>

#include <cstdint>

// Threads: use a reader only on the thread that owns its timeline.

namespace sim_bridge::battle_view {

/// The base of a model that is made from every tick of a battle's history, each once and in order.
/// After a rewind it keeps the later ticks, until a command rewrites them.
///
/// The timeline must outlive the reader.
class HistoryReader {
public:
    HistoryReader(const HistoryReader&) = delete;
    HistoryReader& operator=(const HistoryReader&) = delete;
    virtual ~HistoryReader() = default;

    /// Reads the ticks that it never saw played, as when it was made late or a seek skipped through
    /// a replay. A second battle plays them again, as far as the timeline's `budget` for this
    /// frame allows: call it once a frame.
    void catch_up();
    /// The same for up to `most_ticks`, whatever they cost.
    void catch_up(Tick most_ticks);
    /// Whether `catch_up` has ticks left to read.
    [[nodiscard]] bool behind() const noexcept { return read_until_ < timeline_->tick(); }
    /// The last tick that was read, which after a rewind is beyond the timeline's.
    [[nodiscard]] Tick read_until() const noexcept { return read_until_; }

protected:
    explicit HistoryReader(BattleTimeline timeline);

    [[nodiscard]] const BattleTimeline& timeline() const noexcept { return timeline_; }

private:
    /// Takes in the next tick.
    virtual void read(const battle::Battle& battle) = 0;
    /// Drops the ticks after `last`, or more. Returns the last that it keeps.
    virtual Tick forget_after(Tick last) = 0;

    void follow(const Stepped& step);
    void forget_rewritten();
    void read_missed(Tick most_ticks, WorkBudget& budget);

    BattleTimeline timeline_;
    Tick read_until_;
    std::uint64_t revision_;
    std::uint64_t frame_mark_ = 0;
    uikit::Subscription steps_;
};

}  // namespace sim_bridge::battle_view
