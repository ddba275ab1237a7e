#pragma once

#include <sim_bridge/battle/find_rule.hpp>
#include <sim_bridge/battle/rules.hpp>
#include <sim_bridge/sim/behavior/leaf_args.hpp>
#include <sim_bridge/sim/behavior/leaves.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Internal, shared with the content loader: reads the names, formulas, modifiers and leaves of a
// battle's files into `Rules`. Errors have no file.
namespace sim_bridge::battle::detail {

/// An AI's cursor is in every unit's row of every snapshot, so it is the smaller.
inline constexpr std::size_t ai_cursor_words = 16;
inline constexpr std::size_t cursor_words = 32;

/// Blackboard keys that are read from a unit's row or the clock. They follow the attributes.
enum class Field : std::uint8_t { health, shield, team, position, seconds };
void declare_field_keys(Keys& keys);

/// The battle's own attributes, as numbered in `attribute`, with their initial values.
void declare_own_attributes(Rules& rules);

/// A formula's input is a party's key or one of these, which follow the parties.
enum class HitValue : std::uint8_t { distance = 5, roll, power, stacks };
constexpr std::uint32_t input_handle(std::uint32_t party_or_hit_value, std::uint16_t key) {
    return party_or_hit_value << 16U | key;
}

/// The signals that the battle sends by itself. They start `Rules::signals`.
inline constexpr RuleIndex hit_signal = 0;
inline constexpr RuleIndex healed_signal = 1;
inline constexpr RuleIndex killed_signal = 2;

/// The position of `name` in `names`, which takes it if it is new and there is room.
uikit::Result<RuleIndex> intern(std::vector<std::string>& names, std::string_view name,
                                std::string_view what, std::size_t most = 10'000);

/// The trimmed parts of `text` between semicolons, without the empty ones.
std::vector<std::string_view> split_list(std::string_view text);

uikit::Result<Formula> parse_formula(const Rules& rules, std::string_view text);
/// `armor +5; weapon.range *1.2`. A modifier with no party is the shooter's.
uikit::Result<std::vector<PartyModifier>> parse_modifiers(const Rules& rules, std::string_view text,
                                                          Party last_allowed);

template <class T>
T argument_or_refusal(LeafArgs& args, std::string_view key, uikit::Result<T> parsed) {
    if (parsed) return *std::move(parsed);
    if (args.has(key)) args.refuse(key, parsed.error().problems().front().cause);
    return {};
}
Team team_argument(LeafArgs& args, const Rules& rules);
Vec2 place_argument(LeafArgs& args, std::string_view key, const Rules& rules);
Squad read_squad(LeafArgs& args, const Rules& rules);

// The factories look names up in `rules`, and add cues and signals to them.
void add_unit_leaves(Leaves<Agent>& leaves, Rules& rules);
void add_skill_leaves(Leaves<Agent>& leaves, Rules& rules);
void add_script_leaves(Leaves<Agent>& leaves, Rules& rules);

}  // namespace sim_bridge::battle::detail
