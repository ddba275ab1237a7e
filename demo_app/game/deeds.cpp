#include <demo_app/game/deeds.hpp>

#include <algorithm>

namespace demo {

Deeds::Deeds(Kit& kit) {
    const auto add = [this](const Did& did) {
        uikit::Count& count = counts_[std::string(did.deed)];
        count += std::min(did.count, uikit::unlimited - count);
    };
    // First, so that the event's other listeners read the new count.
    counting_ = kit.bus.subscribe<Did>(add, {.priority = 1});
}

uikit::Count Deeds::count(std::string_view deed) const {
    const auto found = counts_.find(deed);
    return found != counts_.end() ? found->second : 0;
}

uikit::SaveSection Deeds::save_section() {
    return {
        .write =
            [this](uikit::SaveWriter out) {
                for (const auto& [deed, count] : counts_) out[deed] = count;
            },
        .read =
            [this](uikit::SaveReader in) {
                Counts counts;
                in.each_member([&](std::string_view deed, uikit::SaveReader count) {
                    if (count.integer() < 0) count.refuse("a count cannot be negative");
                    counts.emplace(deed, count.integer());
                });
                return [this, counts = std::move(counts)] { counts_ = counts; };
            },
    };
}

}  // namespace demo
