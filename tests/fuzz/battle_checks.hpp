#pragma once

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>

#include <algorithm>
#include <string>

/// `text` is a series of files, parted by form feeds, each with its name on its first line.
inline uikit::Result<sim_bridge::battle::SharedRules> load_joined_files(std::string_view text) {
    sim_bridge::battle::Sources sources{.scenario = "a.json"};
    while (!text.empty()) {
        const std::string_view file = text.substr(0, text.find('\f'));
        text.remove_prefix(std::min(file.size() + 1, text.size()));
        const std::size_t name_end = file.find('\n');
        sources.files.emplace(file.substr(0, name_end), file.substr(name_end + 1));
    }
    return parse_scenario(sources);
}

/// Asks a battle all that a client's screens and "why" panels ask.
inline void look_at_battle(const sim_bridge::battle::Battle& battle) {
    using namespace sim_bridge::battle;
    const auto look_at_tree = [](const TreeView& tree) {
        UIKIT_ASSERT(tree.shape.accepts(tree.cursor), "a running tree accepts its cursor");
    };
    battle.each_unit([&](const UnitView& unit) {
        UIKIT_ASSERT(battle.map().contains(tile_at(unit.position)), "a unit is on the map");
        battle.each_buff(unit.id, [&](const BuffView& buff) { (void)battle.origin(buff.id); });
        battle.each_skill(unit.id, [](const SkillView&) {});
        battle.each_tree(unit.id, look_at_tree);
        (void)battle.why(unit.id, attribute::can_move);
        (void)battle.why(unit.weapon, attribute::reload);
        for (const auto owned : battle.world().owned(unit.id)) (void)battle.origin(owned);
    });
    battle.each_projectile(
        [&](const ProjectileView& shot) { (void)battle.why(shot.id, attribute::speed); });
    battle.each_area([&](const AreaView& area) { (void)battle.origin(area.id); });
    battle.each_cue([&](const CueView& cue) { (void)battle.origin(cue.id); });
    battle.each_tree(battle.mode(), look_at_tree);
    for (const Event& event : battle.events()) {
        (void)describe(battle.rules(), event);
        if (const Hit* hit = std::get_if<Hit>(&event)) (void)explain(battle.rules(), hit->working);
    }
    (void)battle.loot();
}

/// Seeking restores states that steps led to, and has no way to fail.
inline void check_restorable(sim_bridge::battle::Battle& battle) {
    const auto restored = sim_bridge::Snapshot::of(battle.state()).restore(battle.state());
    UIKIT_ASSERT(restored, "a battle refuses its own state: " + restored.error().message());
}
