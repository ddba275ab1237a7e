#include <demo_app/game/player_bags.hpp>

#include <fmt/core.h>

namespace demo {

PlayerBags::PlayerBags(Services& services, const Content& content, std::uint64_t seed,
                       uikit::Slot bag_slots)
    : content_(content),
      inventory_(content.catalog, {.seed = seed}),
      bag_(inventory_.add_bag("bag", {.slots = bag_slots, .marks_new = true})),
      purse_(inventory_.add_bag("purse")),
      new_items_(services.dots, "bag", inventory_, bag_, {new_items_switch, services.home}),
      gold_(services.bindings) {
    subscriptions_ += inventory_.subscribe(
        [this](const uikit::ChangeSet&) { gold_.set(inventory_[purse_].count(content_.gold)); });
}

uikit::Result<> PlayerBags::begin() {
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
    return commit(trade.unmarked());
}

uikit::BagId PlayerBags::bag_for(uikit::ItemId item) const {
    return item == content_.gold ? purse_ : bag_;
}

uikit::Trade PlayerBags::gift(std::span<const uikit::Amount> amounts) {
    uikit::Trade trade = inventory_.trade();
    for (const uikit::Amount& amount : amounts) {
        trade.add(bag_for(amount.item), amount.item, amount.count);
    }
    return trade;
}

uikit::Result<> PlayerBags::commit(const uikit::Trade& trade) const {
    if (const auto done = trade.commit(); !done) return explain(done.error());
    return {};
}

uikit::Error PlayerBags::explain(const uikit::Refusal& refusal) const {
    using Reason = uikit::Refusal::Reason;
    const char* wording = nullptr;
    if (refusal.reason == Reason::not_enough) {
        wording = tr("Needs {1} {0}, has {2}", "需要{0} {1}，只有 {2}");
    } else if (refusal.reason == Reason::no_space) {
        wording = tr("No room for {3} {0}", "空间不足，还有{0} {3} 放不下");
    } else if (refusal.reason == Reason::overflow) {
        wording = tr("That is more {0} than can be counted", "{0}的数量太大了");
    } else if (refusal.reason == Reason::rule) {
        return uikit::Error(refusal.text);
    } else {
        return uikit::Error(language == Language::chinese ? "无法这样操作" : refusal.message());
    }
    return uikit::Error(fmt::format(fmt::runtime(wording), content_.name_of(refusal.item),
                                    refusal.needed, refusal.available, refusal.missing()));
}

std::string PlayerBags::list(std::span<const uikit::Amount> amounts) const {
    std::string text;
    for (const uikit::Amount& amount : amounts) {
        if (!text.empty()) text += tr(", ", "，");
        text += fmt::format(fmt::runtime(tr("{1} {0}", "{0} ×{1}")), content_.name_of(amount.item),
                            amount.count);
    }
    return text;
}

}  // namespace demo
