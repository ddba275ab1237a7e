#include <demo_app/game/quests.hpp>

#include <algorithm>

namespace demo {

Quests::Quests(Services& services, const Content& content, const PlayerStats& stats,
               PlayerBags& bags)
    : services_(services), stats_(stats), bags_(bags), seen_(services.new_labels) {
    for (const Quest& quest : content.quests) {
        entries_.push_back({quest, "quest:" + quest.id, "quest:" + quest.after});
    }

    // A stage follows from the stats and the claims, so those two dirty every mark.
    const auto follow_stage = [&](uikit::RedDots& graph, uikit::Dot module) {
        graph.dirty_on<StatAdded>(module, services.bus);
        return graph.dirty_on(module, bags.inventory());
    };
    const uikit::Dot all_fresh = services.new_labels.add_collection("quests");
    const uikit::Dot all_complete = services.done_labels.add_collection("quests");
    for (Entry& entry : entries_) {
        const auto is = [&](Stage wanted) {
            return [this, &entry, wanted] { return stage(entry) == wanted; };
        };
        entry.fresh = follow_stage(
            services.new_labels,
            seen_.add_once(entry.claim_key, {new_quests_switch, all_fresh}, is(Stage::active)));
        entry.complete = follow_stage(
            services.done_labels,
            services.done_labels.add_module(entry.claim_key, {complete_quests_switch, all_complete},
                                            is(Stage::complete)));
    }
    follow_stage(services.dots,
                 services.dots.add_module("quests.rewards",
                                          {complete_quests_switch, services.add_menu_dot("quests")},
                                          [this] { return count(Stage::complete); }));

    subscriptions_ += services.commands.handle<SeeQuest>([this](const SeeQuest& see) {
        services_.new_labels.mark_seen(entries_.at(see.index).fresh);
    });
    subscriptions_ += services.commands.handle<ClaimQuest>(
        [this](const ClaimQuest& request) { return claim(entries_.at(request.index)); });
}

Quests::Stage Quests::stage(const Entry& entry) const {
    const uikit::Inventory& inventory = bags_.inventory();
    if (inventory.was_done(entry.claim_key)) return Stage::claimed;
    if (!entry.quest.after.empty() && !inventory.was_done(entry.unlock_key)) return Stage::hidden;
    return stats_.reached(entry.quest.goal) ? Stage::complete : Stage::active;
}

uikit::Count Quests::count(Stage wanted) const {
    return std::count_if(entries_.begin(), entries_.end(),
                         [&](const Entry& entry) { return stage(entry) == wanted; });
}

uikit::Result<> Quests::claim(const Entry& entry) {
    if (stage(entry) != Stage::complete) {
        return uikit::Error(tr("This quest has no reward to claim"));
    }
    const std::span reward(&entry.quest.reward, 1);
    const auto paid = bags_.gift(reward).once(entry.claim_key).commit();
    if (!paid) return bags_.explain(paid.error());
    services_.events.push(
        Toast{std::string(tr("Reward: {0}", bags_.list(reward))), Toast::Tone::gain});
    return {};
}

}  // namespace demo
