#include <demo_app/game/quests.hpp>

namespace demo {

Quests::Quests(Services& services, const Content& content, const PlayerStats& stats,
               PlayerBags& bags)
    : services_(services), content_(content), stats_(stats), bags_(bags), seen_(services.dots) {
    follow_content();
    subscriptions_ += services.commands.handle<SeeQuest>(
        [this](const SeeQuest& see) { services_.dots.mark_seen(entries_.at(see.index).dot); });
    subscriptions_ += services.commands.handle<ClaimQuest>(
        [this](const ClaimQuest& request) { return claim(entries_.at(request.index)); });
}

void Quests::follow_content() {
    dots_.clear();
    entries_.clear();
    for (const Quest& quest : content_.quests) {
        entries_.push_back({quest, "quest:" + quest.id, "quest:" + quest.after});
    }

    // A stage follows from the stats and the claims, and the dots see both for themselves.
    const uikit::Dot quests = dots_.add_collection("quests", {.parent = services_.home});
    const uikit::Dot all_fresh = dots_.add_collection("quests.new", {.parent = quests});
    const uikit::Dot all_complete = dots_.add_collection("quests.rewards", {.parent = quests});
    for (Entry& entry : entries_) {
        const auto is = [&](Stage wanted) {
            return [this, &entry, wanted] { return stage(entry) == wanted; };
        };
        const uikit::Dot fresh = dots_.adopt(
            seen_.add_once(entry.claim_key, {new_quests_switch, all_fresh, uikit::DotKind::fresh},
                           is(Stage::active)));
        const uikit::Dot complete = dots_.add_module(
            entry.claim_key + " is complete",
            {complete_quests_switch, all_complete, uikit::DotKind::reward}, is(Stage::complete));
        entry.dot =
            dots_.add_collection(entry.claim_key + " card", {.parent = quests}, {fresh, complete});
    }
}

Quests::Stage Quests::stage(const Entry& entry) const {
    const uikit::Inventory& inventory = bags_.inventory();
    if (inventory.was_done(entry.claim_key)) return Stage::claimed;
    if (!entry.quest.after.empty() && !inventory.was_done(entry.unlock_key)) return Stage::hidden;
    return stats_.reached(entry.quest.goal) ? Stage::complete : Stage::active;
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
