#pragma once

#include <sim_bridge/content/detail/loader.hpp>
#include <uikit/tables/table.hpp>

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>

// `Sources::changes` are written into the files' text as it is loaded, so a changed value passes
// the very checks that a typed one does. The first word of a change's path says which file it is
// for.
namespace sim_bridge::battle::detail {

inline constexpr std::array<std::string_view, 8> scenario_sections{
    "name", "mode", "map", "time_limit", "teams", "player", "squads", "script"};
inline constexpr std::array<std::string_view, 4> rule_file_sections{"attributes", "keys",
                                                                    "formulas", "modes"};

/// The root of a JSON file after the changes to its `sections`, and to the trees that it has.
uikit::detail::Json with_changes(Loader& loader, uikit::detail::Json root,
                                 std::span<const std::string_view> sections);
/// The new text of each table that has changes, by the table's name.
std::map<std::string, std::string> changed_tables(Loader& loader,
                                                  const uikit::tables::TableSet& tables);
/// Call it once all else has loaded.
void refuse_stray_changes(Loader& loader);

}  // namespace sim_bridge::battle::detail
