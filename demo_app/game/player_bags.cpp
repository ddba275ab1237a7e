#include <demo_app/game/player_bags.hpp>

#include <algorithm>

namespace demo {

PlayerBags::PlayerBags(Services& services, const Content& content, std::uint64_t seed,
                       uikit::Slot bag_slots)
    : content_(content),
      inventory_(content.catalog, {.seed = seed}),
      most_slots_(bag_slots),
      bag_(inventory_.add_bag("bag", {.slots = bag_slots, .marks_new = true})),
      purse_(inventory_.add_bag("purse")),
      new_items_(services.dots, "bag", inventory_, bag_, {new_items_switch, services.home}),
      gold_(services.bindings) {
    subscriptions_ += inventory_.subscribe(
        [this](const uikit::ChangeSet&) { gold_.set(inventory_[purse_].count(content_.gold)); });
}

uikit::Result<> PlayerBags::begin() {
    widen();
    std::vector<uikit::Amount> amounts;
    for (const uikit::ItemId item : content_.guest_items) {
        if (inventory_.total(item) == 0) amounts.push_back({item, 1});
    }
    const bool is_new_player = content_.guest_items.empty() && !inventory_.was_done("start");
    if (is_new_player) {
        uikit::Random random;
        amounts = content_.loot_of("start").roll(random);
    }
    uikit::Trade trade = gift(amounts);
    if (is_new_player) trade.once("start");
    auto given = commit(trade.unmarked());
    fit_capacity();
    return given;
}

// Neither limit is below what the bag holds, so neither can be refused.

void PlayerBags::widen() {
    static_cast<void>(inventory_.set_limits(bag_, {.slots = most_slots_}));
}

void PlayerBags::fit_capacity() {
    const uikit::Slot needed = inventory_[bag_].extent();
    const uikit::Slot slots = needed <= usual_slots ? usual_slots : needed + usual_slots;
    static_cast<void>(
        inventory_.set_limits(bag_, {.slots = std::min(slots, inventory_[bag_].limits().slots)}));
}

uikit::BagId PlayerBags::bag_for(uikit::ItemId item) const {
    return item == content_.gold ? purse_ : bag_;
}

uikit::Trade PlayerBags::gift(std::span<const uikit::Amount> amounts) {
    uikit::Trade trade = inventory_.trade();
    for (const uikit::Amount& amount : amounts) {
        trade.add(bag_for(amount.item), amount.item, amount.count, amount.properties);
    }
    return trade;
}

uikit::Result<> PlayerBags::commit(const uikit::Trade& trade) const {
    if (const auto done = trade.commit(); !done) return explain(done.error());
    return {};
}

uikit::Error PlayerBags::explain(const uikit::Refusal& refusal) const {
    return uikit::Error(refusal.message(content_.catalog, translator()));
}

std::string PlayerBags::list(std::span<const uikit::Amount> amounts) const {
    std::string text;
    for (const uikit::Amount& amount : amounts) {
        const uikit::Translation one = tr("{1} {0}", content_.name_of(amount.item), amount.count);
        text = text.empty() ? one : tr("{0}, {1}", text, one);
    }
    return text;
}

}  // namespace demo
