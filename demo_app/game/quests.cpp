#include <demo_app/game/quests.hpp>

#include <algorithm>

namespace demo {

Quests::Quests(Kit& kit, const Content& content, const Deeds& deeds, Holdings& holdings)
    : kit_(kit), deeds_(deeds), holdings_(holdings), seen_(kit.fresh) {
    for (const Quest& quest : content.quests) {
        entries_.push_back({quest, "quest:" + quest.id, "quest:" + quest.after});
    }

    // A stage follows from the deeds and the claims, so those two dirty every mark.
    const auto follow_stage = [&](uikit::RedDots& graph, uikit::Dot module) {
        graph.dirty_on<Did>(module, kit.bus);
        return graph.dirty_on(module, holdings.inventory());
    };
    const uikit::Dot all_fresh = kit.fresh.add_collection("quests");
    const uikit::Dot all_complete = kit.complete.add_collection("quests");
    for (Entry& entry : entries_) {
        const auto is = [&](Stage wanted) {
            return [this, &entry, wanted] { return stage(entry) == wanted; };
        };
        entry.fresh = follow_stage(
            kit.fresh,
            seen_.add_once(entry.claim_key, {new_quests_switch, all_fresh}, is(Stage::active)));
        entry.complete = follow_stage(
            kit.complete,
            kit.complete.add_module(entry.claim_key, {complete_quests_switch, all_complete},
                                    is(Stage::complete)));
    }
    follow_stage(kit.dots, kit.dots.add_module("quests.rewards",
                                               {complete_quests_switch, kit.add_menu_dot("quests")},
                                               [this] { return count(Stage::complete); }));

    subscriptions_ += kit.commands.handle<SeeQuest>(
        [this](const SeeQuest& see) { kit_.fresh.mark_seen(entries_.at(see.index).fresh); });
    subscriptions_ += kit.commands.handle<ClaimQuest>(
        [this](const ClaimQuest& wish) { return claim(entries_.at(wish.index)); });
}

Quests::Stage Quests::stage(const Entry& entry) const {
    const uikit::Inventory& inventory = holdings_.inventory();
    if (inventory.was_done(entry.claim_key)) return Stage::claimed;
    if (!entry.quest.after.empty() && !inventory.was_done(entry.unlock_key)) return Stage::hidden;
    return deeds_.reached(entry.quest.goal) ? Stage::complete : Stage::active;
}

uikit::Count Quests::count(Stage wanted) const {
    return std::count_if(entries_.begin(), entries_.end(),
                         [&](const Entry& entry) { return stage(entry) == wanted; });
}

uikit::Result<> Quests::claim(const Entry& entry) {
    if (stage(entry) != Stage::complete) {
        return uikit::Error(tr("This quest has no reward to claim", "该任务没有可领取的奖励"));
    }
    const std::span reward(&entry.quest.reward, 1);
    const auto paid = holdings_.gift(reward).once(entry.claim_key).commit();
    if (!paid) return holdings_.explain(paid.error());
    kit_.events.push(Toast{tr("Reward: ", "奖励：") + holdings_.list(reward), Toast::Tone::gain});
    return {};
}

}  // namespace demo
