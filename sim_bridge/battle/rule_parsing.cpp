#include <sim_bridge/battle/rule_parsing.hpp>

#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>

namespace sim_bridge::battle::detail {

namespace {

constexpr std::array<std::string_view, 9> input_words{
    "shooter", "weapon", "projectile", "target", "mode", "distance", "roll", "power", "stacks"};
constexpr std::size_t party_count = 5;

uikit::Result<RuleIndex> find_party(std::string_view name, std::size_t among) {
    const std::span<const std::string_view> parties = std::span(input_words).first(among);
    if (name == "self") return RuleIndex{0};
    const auto found = std::find(parties.begin(), parties.end(), name);
    if (found != parties.end()) return static_cast<RuleIndex>(found - parties.begin());
    return bad_data("expected ", uikit::detail::list_names(parties), " before the dot, found ",
                    in_quotes(name));
}

uikit::Result<std::uint32_t> find_input(const Rules& rules, std::string_view name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos) {
        for (std::uint32_t word = party_count; word < input_words.size(); ++word) {
            if (input_words[word] == name) return input_handle(word, 0);
        }
        return bad_data(in_quotes(name),
                        " is not an earlier step, a party's key such as target.armor, or ",
                        uikit::detail::list_names(std::span(input_words).subspan(party_count)));
    }
    const uikit::Result<RuleIndex> party = find_party(name.substr(0, dot), party_count);
    if (!party) return party.error();
    const uikit::Result<std::uint16_t> key = rules.keys.resolve(name.substr(dot + 1));
    if (!key) return key.error();
    const BoardValue& initial = rules.keys.rules()[*key].initial;
    if (!std::holds_alternative<Fixed>(initial) && !std::holds_alternative<bool>(initial)) {
        return bad_data(in_quotes(name), " is neither a number nor a flag");
    }
    return input_handle(*party, *key);
}

uikit::Result<PartyModifier> parse_party_modifier(const Rules& rules, std::string_view text,
                                                  Party last_allowed) {
    std::string_view name = text.substr(0, text.find_first_of(" \t+-*=<>"));
    const std::string_view change = text.substr(name.size());
    PartyModifier parsed;
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
        const uikit::Result<RuleIndex> party =
            find_party(name.substr(0, dot), static_cast<std::size_t>(last_allowed) + 1);
        if (!party) return party.error();
        parsed.party = static_cast<Party>(*party);
        name.remove_prefix(dot + 1);
    }

    const uikit::Result<RuleIndex> attribute =
        find_id(names_of(rules.attributes), name, "attribute");
    if (!attribute) return attribute.error();
    const uikit::Result<Modifier> modifier = parse_modifier({*attribute}, change);
    if (!modifier) return bad_data(name, ": ", modifier.error().message());
    if (const AttributeRule& rule = rules.attributes[*attribute];
        !rule.takes(modifier->operation)) {
        return bad_data(name, rule.is_flag ? " is a flag, so it takes only lock, =0 or =1"
                                           : " is a number, so it cannot be locked");
    }
    parsed.modifier = *modifier;
    return parsed;
}

}  // namespace

void declare_own_attributes(Rules& rules) {
    const auto declare = [&](const AttributeRule& rule, Fixed initial) {
        rules.attributes.push_back(rule);
        static_cast<void>(rules.keys.declare(
            {rule.name, rule.is_flag ? BoardValue{true} : BoardValue{initial}, true}));
    };
    declare({.name = "max_health", .lowest = 1, .highest = 1'000'000'000}, 1);
    declare({.name = "speed", .lowest = 0, .highest = 300}, 0);
    declare({.name = "sight", .lowest = 0, .highest = 4096}, 10);
    declare({.name = "range", .lowest = 0, .highest = 4096}, 0);
    declare({.name = "reload", .lowest = 0, .highest = 3600}, 1);
    for (const char* flag : {"can_move", "can_aim", "can_cast", "can_be_hit"}) {
        declare({.name = flag, .is_flag = true}, 1);
    }
}

void declare_field_keys(Keys& keys) {
    for (const std::string_view name : {"health", "shield", "team", "position", "seconds"}) {
        static_cast<void>(keys.declare(
            {std::string(name), name == "position" ? BoardValue{Vec2{}} : BoardValue{}, true}));
    }
}

uikit::Result<RuleIndex> find_id(std::span<const std::string_view> ids, std::string_view id,
                                 std::string_view what) {
    const auto found = std::find(ids.begin(), ids.end(), id);
    if (found != ids.end()) return static_cast<RuleIndex>(found - ids.begin());
    return make_error(ErrorCode::not_found, "there is no ", what, ' ', in_quotes(id),
                      uikit::detail::suggestion(id, ids));
}

uikit::Result<RuleIndex> intern(std::vector<std::string>& names, std::string_view name,
                                std::string_view what, std::size_t most) {
    const auto position = std::find(names.begin(), names.end(), name) - names.begin();
    if (static_cast<std::size_t>(position) == names.size()) {
        if (names.size() == most) {
            return make_error(ErrorCode::too_large, in_quotes(name),
                              " is one too many: there may be ", most, " different ", what);
        }
        names.emplace_back(name);
    }
    return static_cast<RuleIndex>(position);
}

std::vector<std::string_view> split_list(std::string_view text) {
    constexpr std::string_view full_width = "\xEF\xBC\x9B";  // what a Chinese keyboard types for ;
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        std::size_t end = 0;
        while (end < text.size() && text[end] != ';' && text[end] != '\n' &&
               !text.substr(end).starts_with(full_width)) {
            ++end;
        }
        const std::string_view part = uikit::detail::trim(text.substr(0, end));
        if (!part.empty()) parts.push_back(part);
        text.remove_prefix(end);
        text.remove_prefix(text.starts_with(full_width) ? full_width.size() : !text.empty());
    }
    return parts;
}

uikit::Result<Formula> parse_formula(const Rules& rules, std::string_view text) {
    std::size_t inputs = 0;
    return Formula::parse(text, [&](std::string_view name) -> uikit::Result<std::uint32_t> {
        if (++inputs > max_formula_inputs) {
            return make_error(ErrorCode::too_large, "a formula reads at most ", max_formula_inputs,
                              " values");
        }
        return find_input(rules, name);
    });
}

uikit::Result<std::vector<PartyModifier>> parse_modifiers(const Rules& rules, std::string_view text,
                                                          Party last_allowed) {
    std::vector<PartyModifier> modifiers;
    for (const std::string_view part : split_list(text)) {
        const uikit::Result<PartyModifier> parsed = parse_party_modifier(rules, part, last_allowed);
        if (!parsed) return parsed.error();
        if (modifiers.size() == 16)
            return make_error(ErrorCode::too_large, "a list holds at most 16 modifiers");
        modifiers.push_back(*parsed);
    }
    return modifiers;
}

Team team_argument(LeafArgs& args, const Rules& rules) {
    return static_cast<Team>(rule_argument(args, "team", rules.teams));
}

Vec2 place_argument(LeafArgs& args, std::string_view key, const Rules& rules) {
    const Vec2 point = args.point(key);
    if (!rules.map.contains(tile_at(point))) {
        args.refuse(key, concat(to_string(point), " is outside the map, which is ",
                                rules.map.width(), " by ", rules.map.height()));
    }
    return point;
}

Squad read_squad(LeafArgs& args, const Rules& rules) {
    Squad squad;
    squad.unit = rule_argument(args, "unit", rules.units);
    squad.team = team_argument(args, rules);
    squad.count = static_cast<std::uint32_t>(args.integer("count", 1, max_units, 1));
    squad.at = place_argument(args, "at", rules);
    const Fixed side = ceil_to_int(sqrt(Fixed{squad.count}));
    squad.size = args.point("size", Vec2{side, side});
    if (squad.size.x <= 0 || squad.size.y <= 0 || squad.size.x > rules.map.width() ||
        squad.size.y > rules.map.height()) {
        args.refuse("size", "a squad's box must have positive sides, and fit the map");
    }
    squad.scattered = args.boolean("scattered", false);
    if (args.has("weapon")) {
        squad.weapon = rule_argument(args, "weapon", rules.weapons);
    } else if (squad.unit != no_rule) {
        squad.weapon = rules.units[squad.unit].weapon;
    }
    const std::size_t most =
        squad.weapon == no_rule ? 0 : rules.weapons[squad.weapon].awakenings.size();
    squad.awakening =
        static_cast<std::uint8_t>(args.integer("awakening", 0, static_cast<std::int64_t>(most), 0));
    squad.marches = args.has("march_to");
    if (squad.marches) squad.march_to = place_argument(args, "march_to", rules);
    return squad;
}

}  // namespace sim_bridge::battle::detail
