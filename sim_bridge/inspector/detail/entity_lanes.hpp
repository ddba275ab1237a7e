#pragma once

#include <sim_bridge/inspector/detail/panel_context.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sim_bridge::detail {

/// Something that held for an entity from one tick to another, both included.
struct LaneBar {
    Tick first = 0;
    Tick last = 0;
    std::string text{};
    std::string detail{};  ///< What is behind it, such as the row of a buff as it began.
    EntityRef cause{};
};

/// One line of bars, ascending and not overlapping.
struct LaneTrack {
    enum class Sort { motion, events, declared };

    Sort sort = Sort::declared;
    std::string lane{};  ///< A lane whose bars overlap has several tracks, next to one another.
    std::vector<LaneBar> bars{};
};

/// What held for one entity over the history: whether it moved, its declared lanes, and the events
/// and notes about it.
class EntityLanes {
public:
    /// Reads as much more as the frame allows, of the ticks from `first` on.
    void read(PanelContext& context, EntityRef entity, Tick first);

    [[nodiscard]] std::span<const LaneTrack> tracks() const noexcept { return tracks_; }
    /// The first tick that is yet to be read.
    [[nodiscard]] Tick next() const noexcept { return next_; }

private:
    void read_tick(PanelContext& context, Tick tick);
    void read_motion(const EntityRow& row, Tick tick);
    void read_declared(PanelContext& context, Tick tick);
    /// Lengthens the bars that go on, and returns what is new.
    std::vector<LaneEntry> lengthen_declared(Tick tick);
    void read_events(PanelContext& context, const Value& events, Tick tick);
    bool lengthen(LaneTrack& track, const LaneEntry& entry, Tick tick) const;
    void order_lanes();
    void begin_bar(LaneTrack::Sort sort, const std::string& lane, LaneBar bar);

    EntityRef entity_;
    std::uint64_t revision_ = 0;
    Tick first_ = 0;
    Tick next_ = 0;
    Tick last_read_ = -1;
    Namer namer_;
    std::optional<EntityRow::Position> position_;  // at `last_read_`
    std::vector<LaneTrack> tracks_;
    std::size_t bar_count_ = 0;
};

}  // namespace sim_bridge::detail
