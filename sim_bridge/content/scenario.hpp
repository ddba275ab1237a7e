#pragma once

#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/state/fields.hpp>
#include <uikit/core/result.hpp>

#include <string_view>

namespace sim_bridge {
namespace battle {

/// Reads a scenario file, with the map and the folder of rules that it names. The error lists the
/// problems that were found, each with its file, line and column. A file may have 16 MiB, and a
/// table 10,000 rows. `add_leaves` is for a `BattleWith` whose trees have leaves of its own.
///
///     auto rules = battle::load_scenario("data/battle/skirmish.json");
///     auto battle = battle::Battle::create({.rules = *rules, .seed = 7});
uikit::Result<SharedRules> load_scenario(std::string_view path, AddLeaves add_leaves = nullptr);

/// Reads a scenario from files in memory, such as `Rules::sources` or an edited copy. It opens no
/// file.
uikit::Result<SharedRules> parse_scenario(const Sources& sources, AddLeaves add_leaves = nullptr);

}  // namespace battle

/// Rules are stored as the text that they were made from, and checked again when they are read.
/// They are read with the game's own leaves of the rules that they replace, which are kept if
/// they have the same text.
template <>
struct Stored<battle::SharedRules> {
    static const battle::Sources& get(const battle::SharedRules& rules);
    static uikit::Result<> set(battle::SharedRules& rules, const battle::Sources& sources);
};

}  // namespace sim_bridge
