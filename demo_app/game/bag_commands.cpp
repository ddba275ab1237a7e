#include <demo_app/game/bag_commands.hpp>

#include <algorithm>
#include <map>

namespace demo {
namespace {

struct Haystack {
    std::vector<uikit::Amount> stacks{};
    uikit::ItemId needle{};
};

/// The same every time, so that it can be taken back.
Haystack make_haystack(const Content& content, uikit::Slot entries) {
    Haystack haystack;
    std::vector<uikit::ItemId> hay;
    for (const uikit::ItemId item : content.catalog.items()) {
        if (item == content.gold) continue;
        if (content.rarity_of(item) < 4) {
            hay.push_back(item);
        } else if (!haystack.needle) {
            haystack.needle = item;
        }
    }
    uikit::Random random;
    for (uikit::Slot made = 0; made < entries && !hay.empty(); ++made) {
        const uikit::ItemId item = hay[static_cast<std::size_t>(random.below(hay.size()))];
        const uikit::Count most = std::min<uikit::Count>(content.catalog[item].stack_limit, 99);
        haystack.stacks.push_back({item, random.between(1, most)});
    }
    if (haystack.needle && !haystack.stacks.empty()) {
        haystack.stacks[haystack.stacks.size() * 7 / 9] = {haystack.needle, 1};
    }
    return haystack;
}

uikit::Result<> add_haystack(Services& services, const Content& content, PlayerBags& bags,
                             uikit::Slot entries) {
    // With no room at all, trying one gets the refusal that says so.
    const uikit::Bag& bag = bags.inventory()[bags.bag()];
    const Haystack haystack =
        make_haystack(content, std::min(entries, std::max(bag.limits().slots - bag.size(), 1)));
    uikit::Trade trade = bags.inventory().trade();
    for (const auto& [item, count] : haystack.stacks) trade.add_stack(bags.bag(), item, count);
    auto added = bags.commit(trade.unmarked());
    if (added && haystack.needle) {
        services.events.push(Toast{std::string(
            tr("There is one {0} among them. Search for it!", content.name_of(haystack.needle)))});
    }
    return added;
}

uikit::Result<> remove_haystack(const Content& content, PlayerBags& bags, uikit::Slot entries) {
    std::map<uikit::ItemId, uikit::Count> totals;
    for (const auto& [item, count] : make_haystack(content, entries).stacks) totals[item] += count;
    uikit::Trade trade = bags.inventory().trade();
    for (const auto& [item, added] : totals) {
        const uikit::Count left = std::min(added, bags.inventory()[bags.bag()].count(item));
        if (left > 0) trade.remove(bags.bag(), item, left);
    }
    return bags.commit(trade.tidy(bags.bag()));
}

}  // namespace

uikit::Subscriptions handle_bag_commands(Services& services, const Content& content,
                                         PlayerBags& bags) {
    uikit::Inventory& inventory = bags.inventory();
    uikit::Commands& commands = services.commands;
    uikit::Subscriptions handlers;
    handlers += commands.handle<uikit::BagMove>(
        [&](const uikit::BagMove& move) { return bags.commit(inventory.trade().apply(move)); });
    handlers += commands.handle<TidyBag>(
        [&](TidyBag) { return bags.commit(inventory.trade().tidy(bags.bag())); });
    handlers +=
        commands.handle<MarkItemSeen>([&](MarkItemSeen seen) { inventory.mark_seen(seen.entry); });
    handlers += commands.handle<MarkAllItemsSeen>(
        [&](MarkAllItemsSeen) { inventory.mark_seen(bags.bag()); });
    handlers += commands.handle<AddMillion>(
        [&](AddMillion add) { return add_haystack(services, content, bags, add.entries); });
    handlers += commands.handle<RemoveMillion>(
        [&](RemoveMillion remove) { return remove_haystack(content, bags, remove.entries); });
    return handlers;
}

}  // namespace demo
