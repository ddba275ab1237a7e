#include <sim_bridge/sim/space/crowd.hpp>

#include <sim_bridge/sim/math/angle.hpp>
#include <sim_bridge/sim/prefetch.hpp>
#include <sim_bridge/state/errors.hpp>

#include <algorithm>

namespace sim_bridge {
namespace {

// All walkers correct at once, so taking half of each overlap would make a packed crowd shake.
constexpr Fixed share_of_overlap = Fixed::ratio(5, 16);
constexpr Fixed one_quarter = Fixed::ratio(1, 4);

Fixed reach_of(const Walker& walker) {
    // `abs` branches on the sign, which in a crowd is a coin toss.
    const auto size = [](Fixed part) {
        return Fixed::from_raw(detail::saturate(detail::magnitude(part.raw), false));
    };
    return walker.radius + size(walker.step.x) + size(walker.step.y);
}

/// Walkers on the same spot part in opposite directions, which differ from pair to pair.
Vec2 parting_direction(std::uint32_t own, std::uint32_t other) {
    constexpr std::uint32_t golden_angle = 0x9E37'79B9;
    const Vec2 direction = rotated({1, 0}, Angle{(own + other) * golden_angle});
    return own < other ? direction : -direction;
}

/// What `self` adds to its step because of `other`. `away` is a unit vector.
Vec2 avoidance(const Walker& self, const Walker& other, Vec2 away, Fixed apart) {
    const Fixed overlap = self.radius + other.radius - apart - dot(self.step - other.step, away);
    if (overlap <= 0) return {};
    const Vec2 push = away * (other.pinned ? overlap : overlap * share_of_overlap);
    // The part of its step that runs into the other turns along the other's edge. Head on, both
    // turn to the same hand and so pass each other.
    const Fixed wasted = std::min(-dot(self.step, away), overlap);
    if (wasted <= 0) return push;
    const Vec2 along = perpendicular(away);
    return push + along * (dot(self.step, along) < 0 ? -wasted : wasted);
}

}  // namespace

Crowd::Crowd(std::pmr::memory_resource* memory)
    : walkers_(memory), reaches_(memory), grid_({.cell_size = 1}, memory) {}

void Crowd::build() {
    longest_reach_ = 0;
    reaches_.reserve(walkers_.capacity());
    reaches_.clear();
    std::uint32_t index = 0;
    for (const Walker& walker : walkers_) {
        longest_reach_ = std::max(longest_reach_, reaches_.emplace_back(reach_of(walker)));
        grid_.add({walker.position, index++});
    }
    grid_.build();
    built_ = true;
}

Vec2 Crowd::next_position(std::size_t index, const TileMap& map) const {
    if (!UIKIT_EXPECT(index < walkers_.size(), concat("Crowd::next_position: there is no walker ",
                                                      index, " among ", walkers_.size())))
        return {};
    const Walker& self = walkers_[index];
    if (!UIKIT_EXPECT(built_, "Crowd::next_position: call build() after the last add()") ||
        self.pinned)
        return map.slide(self.position, self.step);

    // Walkers are usually asked for in order, and a large crowd does not fit in the cache.
    if (index + 16 < walkers_.size()) {
        const Fixed radius = longest_reach_ + longest_reach_;
        detail::prefetch(&walkers_[index + 16]);
        detail::GridPrefetch::cells(grid_, {walkers_[index + 6].position, radius});
        detail::GridPrefetch::points(grid_, {walkers_[index + 3].position, radius});
    }

    const Fixed reach = reaches_[index];
    Vec2 change;
    grid_.each_in(
        Circle{self.position, reach + longest_reach_}, all_layers, [&](const GridPoint& point) {
            if (point.id == index ||
                !within(self.position, point.position, reach + reaches_[point.id]))
                return;
            const Walker& other = walkers_[point.id];
            const Fixed apart = distance(self.position, other.position);
            const Vec2 away = apart == 0
                                  ? parting_direction(static_cast<std::uint32_t>(index), point.id)
                                  : (self.position - other.position) / apart;
            change += avoidance(self, other, away, apart);
        });
    if (change == Vec2{}) return map.slide(self.position, self.step);

    const Fixed speed = length(self.step);
    const Fixed limit = std::max(speed, self.radius * one_quarter);
    const auto move_by = [&](Vec2 step) {
        return map.slide(self.position, move_toward({}, step, limit)) - self.position;
    };
    Vec2 move = move_by(self.step + change);
    if (speed == 0 || !map.has_walls() || map.is_clear(self.position, self.position, 1)) {
        return self.position + move;
    }
    // Progress is judged after the walls have had their say, along the way that it would go alone.
    const Vec2 forward = with_length(move_by(self.step), 1);
    const Fixed least = speed * one_quarter;
    if (dot(move, forward) < least) move = move_by(move + forward * (least - dot(move, forward)));
    if (dot(move, forward) * 2 < least) move = move_by(self.step * one_quarter);
    return self.position + move;
}

}  // namespace sim_bridge
