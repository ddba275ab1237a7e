#include <sim_bridge/battle/totals.hpp>
#include <sim_bridge/cli/commands.hpp>
#include <sim_bridge/cli/open_replay.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/io/json.hpp>

#include <algorithm>

namespace sim_bridge::cli {
namespace {

using battle::Total;
using battle::Totals;

struct Grouping {
    Totals::By by;
    std::string_view noun;
};
constexpr std::array<Grouping, 3> groupings{
    {{Totals::By::unit, "unit"}, {Totals::By::weapon, "weapon"}, {Totals::By::skill, "skill"}}};

std::string totals_as_json(const Totals& totals, Tick ticks) {
    const auto id = [](const battle::Name* name) {
        return name != nullptr ? uikit::detail::json_string(name->id) : "null";
    };
    std::string json = concat(R"({"ticks": )", ticks);
    for (const auto& [by, noun] : groupings) {
        std::string rows;
        for (const Total& row : totals.rows(by)) {
            rows += concat(rows.empty() ? "" : ", ", R"({"team": )", id(row.team), ", \"", noun,
                           "\": ", id(row.name), R"(, "damage": )", to_string(row.damage),
                           R"(, "healing": )", to_string(row.healing), R"(, "kills": )", row.kills,
                           '}');
        }
        json += concat(", \"", noun, "s\": [", rows, ']');
    }
    return json + '}';
}

/// Names come last, since a terminal's widths for them are not known.
std::string table_line(const std::array<std::string, 3>& numbers, std::string_view name) {
    constexpr std::size_t width = 9;
    std::string line;
    for (const std::string& number : numbers) {
        line.append(width - std::min(width - 1, number.size()), ' ') += number;
    }
    return concat(line, "  ", name);
}

std::string totals_as_text(const Totals& totals, Tick ticks) {
    const auto id = [](const battle::Name* name, const char* otherwise) {
        return name != nullptr ? uikit::detail::printable(name->id) : otherwise;
    };
    const auto whole = [](Fixed amount) { return concat(round_to_int(amount)); };
    std::string text = concat("totals of ", ticks, " ticks");
    for (const auto& [by, noun] : groupings) {
        text += "\n\n" + table_line({"damage", "healing", "kills"}, noun);
        for (const Total& row : totals.rows(by)) {
            text +=
                '\n' + table_line({whole(row.damage), whole(row.healing), concat(row.kills)},
                                  concat(id(row.team, "scenario"), ' ', id(row.name, "(other)")));
        }
    }
    return text;
}

}  // namespace

Outcome print_stats(const std::string& path, std::optional<std::size_t> run, bool json) {
    auto replay = load_replay(path, run);
    if (!replay) return replay.error();
    auto timeline = Timeline<battle::Battle>::open(*std::move(replay), {.keyframe_budget = 0});
    if (!timeline) return uikit::Error({.file = path}, timeline.error().message());

    Totals totals(timeline->sim().setup().rules);
    while (!timeline->at_end() && !timeline->divergence()) {
        timeline->step();
        totals.add(timeline->sim());
    }
    if (const auto& divergence = timeline->divergence()) {
        return uikit::Error({.file = path}, concat("tick ", divergence->tick,
                                                   " does not come out as it was recorded"));
    }
    const Tick ticks = timeline->tick() - timeline->replay().first_tick();
    print_line(json ? totals_as_json(totals, ticks) : totals_as_text(totals, ticks));
    return true;
}

}  // namespace sim_bridge::cli
