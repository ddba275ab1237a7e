#pragma once

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <tests/sim_bridge/sim/math/numbers.hpp>
#include <tests/support/checks.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace test {

namespace battle = ::sim_bridge::battle;

/// A shipped scenario by name, loaded once.
battle::SharedRules shipped(const std::string& scenario);

/// A battle on an open field of 40 by 40, under the shipped rules and whatever a test adds.
///
/// Two more unit types do nothing unless told to: a `dummy` with 1,000 health, and a `puppet` that
/// also has a longsword, a speed of 3, and every skill that the test adds.
class Arena {
public:
    using Cells = std::map<std::string, std::string>;

    Arena();

    Arena& row(const std::string& table, const Cells& cells);
    Arena& tree(const std::string& name, const std::string& json);
    /// `cells` default to a skill aimed at an enemy anywhere, with no cooldown.
    Arena& skill(const std::string& id, const std::string& json, Cells cells = {});
    /// A skill of the same id that gives its target the buff.
    Arena& buffing(const std::string& buff);
    /// Replaces the map with one of this size, whose walls are the tiles that `is_wall` picks.
    Arena& map(int width, int height, uikit::CallbackRef<bool(int x, int y)> is_wall);
    /// Changes a rule, as `--set` does.
    Arena& set(const std::string& path, const std::string& text);
    /// Units take slots in the order that they are placed. `more` is further JSON members.
    Arena& place(const std::string& team, const std::string& unit, double x, double y,
                 const std::string& more = "");

    /// JSON members of the scenario, by key.
    Cells scenario;
    battle::Sources sources;

    [[nodiscard]] battle::Sources finished_sources() const;
    [[nodiscard]] battle::SharedRules rules(battle::AddLeaves add_leaves = nullptr) const;
    [[nodiscard]] battle::Battle start(std::vector<battle::Equipment> equipment = {}) const;

private:
    std::string trees_;
    std::string squads_;
    std::string skills_;
};

battle::UnitView unit_at(const battle::Battle& game, std::uint32_t slot);
inline sim_bridge::Entity id_at(const battle::Battle& game, std::uint32_t slot) {
    return unit_at(game, slot).id;
}
battle::Command cast_command(const battle::Battle& game, std::uint32_t caster,
                             std::string_view skill, std::uint32_t target);
/// Plays `ticks` ticks, the first with the commands, and returns all their events.
std::vector<battle::Event> play(battle::Battle& game, int ticks,
                                const std::vector<battle::Command>& commands = {});
/// How many entities of a table, such as "cast", there are. It walks down from the units and mode.
int count_of(const battle::Battle& game, std::string_view table);
/// The names behind an attribute's sources, joined by commas.
std::string origins(const battle::Battle& game, std::uint32_t slot,
                    sim_bridge::Attribute attribute);
sim_bridge::Attribute attribute_named(const battle::Battle& game, std::string_view name);

template <class Wanted>
std::vector<Wanted> only(const std::vector<battle::Event>& events) {
    std::vector<Wanted> found;
    for (const battle::Event& event : events) {
        if (const Wanted* each = std::get_if<Wanted>(&event)) found.push_back(*each);
    }
    return found;
}

/// The stage of each such event, in order.
template <class Wanted>
auto stages(const std::vector<battle::Event>& events) {
    std::vector<decltype(Wanted::stage)> found;
    for (const Wanted& event : only<Wanted>(events)) found.push_back(event.stage);
    return found;
}

}  // namespace test
