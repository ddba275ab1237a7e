#pragma once

#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/sim/behavior/tree_json.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>
#include <uikit/io/json_reader.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge::battle::detail {

inline constexpr std::int64_t max_seconds = 86'400;
inline constexpr std::size_t max_rows = 10'000;

/// A time that is not 0 lasts at least one tick.
inline std::uint32_t seconds_to_ticks(Fixed seconds) {
    return static_cast<std::uint32_t>(
        std::max<std::int64_t>(round_to_int(seconds * ticks_per_second), seconds > 0));
}

/// Gives a file's bytes by its path from the scenario's folder.
using FileReader = uikit::CallbackRef<uikit::Result<std::string>(const std::string& path)>;

/// A table's reference to a tree. Trees name the tables' rows in turn, so they are compiled later.
struct TreeReference {
    std::string name;
    uikit::Place place;
    bool by_unit;  ///< Or else by a skill.
    std::size_t row;
};

/// One load under way. Each stage notes its problems in `read`, and the next runs only if there
/// were none, so one slip is not reported again by all that depends on it.
struct Loader {
    using Json = uikit::detail::Json;

    FileReader files;
    std::string folder;  ///< Before each path in a message. Empty, or ends in a separator.
    Rules& rules;

    uikit::detail::JsonReader read{};
    std::string rules_folder{};  ///< Empty, or ends in a separator.
    std::string table_encoding{};
    std::vector<std::string> languages{"zh"};  ///< Format 1's default for the key `languages`.
    std::vector<ModeRule> modes{};
    std::vector<Json> tree_groups{};
    std::vector<TreeReference> tree_references{};
    std::size_t bytes_read = 0;
    /// For each of the sources' changes, whether a file has taken it.
    std::vector<bool> changes_taken = std::vector<bool>(rules.sources.changes.size());

    /// Also keeps the file among the rules' sources.
    uikit::Result<std::string> bytes_of(const std::string& path);
    /// The root of a versioned JSON file, or an absent value. `reference` is the path's place.
    /// It has the changes to `sections`, and to its own trees.
    Json open(const std::string& path, Json reference,
              std::span<const std::string_view> sections = {});

    /// Reads an object's members with the typed calls of `LeafArgs`, and refuses any others.
    void members(Json object, uikit::CallbackRef<void(LeafArgs&)> take) {
        sim_bridge::detail::read_members(read, object, ticks_per_second, take);
    }

    /// From `name` and each `name_<language>`, whose values `text_of` gives.
    [[nodiscard]] Name name(std::string_view id,
                            uikit::CallbackRef<std::string(const std::string& key)> text_of) const;
    [[nodiscard]] Name name(std::string_view id, LeafArgs& args) const;
};

/// A tree that is not there is noted at `place`, and gives `no_rule`.
RuleIndex find_tree(Loader& loader, std::string_view name, const uikit::Place& place);
/// As `intern`, for a word of a list that nothing declares. Refuses what would otherwise become a
/// new name by a slip: several words run together, or a known name in another case.
uikit::Result<RuleIndex> intern_word(std::vector<std::string>& names, std::string_view word,
                                     std::string_view what, std::size_t most);
/// `gold 5-12; herb 2 30%; ruby`
uikit::Result<std::vector<DropRule>> parse_drops(Rules& rules, std::string_view text);
/// Whether a table of units, weapons or projectiles has a column of its own by this name.
bool is_own_column(const Loader& loader, std::string_view name);

void read_rule_file(Loader& loader, uikit::detail::Json root);
void read_rule_tables(Loader& loader);

}  // namespace sim_bridge::battle::detail
