#include <demo_app/game/player_stats.hpp>

#include <algorithm>

namespace demo {

PlayerStats::PlayerStats(Services& services) {
    const auto add = [this](const StatAdded& added) {
        uikit::Count& count = counts_[std::string(added.stat)];
        count += std::min(added.count, uikit::unlimited - count);
        tracked_.changed();
    };
    // First, so that the event's other listeners read the new count.
    counting_ = services.bus.subscribe<StatAdded>(add, {.priority = 1});
}

uikit::Count PlayerStats::count(std::string_view stat) const {
    tracked_.read();
    const auto found = counts_.find(stat);
    return found != counts_.end() ? found->second : 0;
}

uikit::SaveSection PlayerStats::save_section() {
    return {
        .write =
            [this](uikit::SaveWriter out) {
                for (const auto& [stat, count] : counts_) out[stat] = count;
            },
        .read =
            [this](uikit::SaveReader in) {
                Counts counts;
                in.each_member([&](std::string_view stat, uikit::SaveReader count) {
                    if (count.integer() < 0) count.refuse("a count cannot be negative");
                    counts.emplace(stat, count.integer());
                });
                return [this, counts = std::move(counts)] {
                    counts_ = counts;
                    tracked_.changed();
                };
            },
    };
}

}  // namespace demo
