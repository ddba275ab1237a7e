#include <sim_bridge/battle_view/orders.hpp>

#include <algorithm>
#include <tuple>

namespace sim_bridge::battle_view {

std::vector<battle::Command> group_order(const battle::Battle& battle,
                                         std::span<const Entity> units,
                                         const battle::Command& order) {
    // Until the end, each command's point is where its unit stands.
    std::vector<battle::Command> commands;
    Fixed widest;
    for (const Entity id : units) {
        const std::optional<battle::UnitView> unit = battle.unit(id);
        if (!unit || unit->team != order.team || unit->activity == battle::Activity::dead ||
            unit->rule->role == battle::UnitRule::Role::structure) {
            continue;
        }
        battle::Command& command = commands.emplace_back(order);
        command.unit = id;
        command.point = unit->position;
        widest = std::max(widest, unit->rule->radius);
    }
    if (order.verb != battle::Verb::move && order.verb != battle::Verb::march) {
        for (battle::Command& command : commands) command.point = order.point;
        return commands;
    }

    const auto sort_by = [](auto first, auto last, Fixed Vec2::* axis) {
        std::sort(first, last, [axis](const battle::Command& a, const battle::Command& b) {
            return std::tie(a.point.*axis, a.unit) < std::tie(b.point.*axis, b.unit);
        });
    };
    const std::ptrdiff_t count = std::ssize(commands);
    const auto side = static_cast<std::ptrdiff_t>(ceil_to_int(sqrt(Fixed(count))));
    const Fixed half_spacing = widest * Percent::whole(125);
    sort_by(commands.begin(), commands.end(), &Vec2::x);
    for (std::ptrdiff_t first = 0; first < count; first += side) {
        const auto column = commands.begin() + first;
        const std::ptrdiff_t rows = std::min(side, count - first);
        sort_by(column, column + rows, &Vec2::y);
        for (std::ptrdiff_t row = 0; row < rows; ++row) {
            const Vec2 place{2 * (first / side) - (count - 1) / side, 2 * row - (rows - 1)};
            column[row].point = battle.map().standing_point(order.point + place * half_spacing);
        }
    }
    return commands;
}

}  // namespace sim_bridge::battle_view
