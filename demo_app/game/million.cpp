#include <demo_app/game/million.hpp>

#include <algorithm>
#include <vector>

namespace demo {
namespace {

struct Haystack {
    std::vector<uikit::Amount> stacks{};
    uikit::ItemId needle{};
};

/// Stacks of random items, with one legendary item among them.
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

}  // namespace

Million::Million(Services& services, const Content& content, PlayerBags& bags)
    : services_(services), content_(content), bags_(bags) {
    subscriptions_ += services.commands.handle<AddMillion>(
        [this](const AddMillion& request) { return add(request.entries); });
    subscriptions_ +=
        services.commands.handle<RemoveMillion>([this](const RemoveMillion&) { return remove(); });
    subscriptions_ +=
        bags.inventory().subscribe([this](const uikit::ChangeSet& changes) { count_off(changes); });
}

uikit::Result<> Million::add(uikit::Slot entries) {
    bags_.widen();
    // With no room at all, trying one gets the refusal that says so.
    const uikit::Bag& bag = bags_.inventory()[bags_.bag()];
    const Haystack haystack =
        make_haystack(content_, std::min(entries, std::max(bag.limits().slots - bag.size(), 1)));
    uikit::Trade trade = bags_.inventory().trade();
    for (const uikit::Amount& stack : haystack.stacks) {
        trade.add_stack(bags_.bag(), stack.item, stack.count);
    }
    trade.unmarked();
    auto added = bags_.commit(trade);
    bags_.fit_capacity();
    if (!added) return added;

    for (const uikit::Amount& stack : haystack.stacks) {
        given_[content_.catalog[stack.item].key] += stack.count;
    }
    if (haystack.needle) {
        services_.events.push(Toast{std::string(
            tr("There is one {0} among them. Search for it!", content_.name_of(haystack.needle)))});
    }
    return {};
}

uikit::Result<> Million::remove() {
    const uikit::Bag& bag = bags_.inventory()[bags_.bag()];
    uikit::Trade trade = bags_.inventory().trade();
    for (const auto& [key, given] : given_) {
        const uikit::ItemId item = content_.catalog.find(key);  // new tables may lack it
        const uikit::Count left = item ? std::min(given, bag.count(item)) : 0;
        if (left > 0) trade.remove(bags_.bag(), item, left);
    }
    trade.tidy(bags_.bag());
    auto removed = bags_.commit(trade);
    if (removed) given_.clear();
    bags_.fit_capacity();
    return removed;
}

void Million::count_off(const uikit::ChangeSet& changes) {
    if (changes.cause != uikit::ChangeSet::Cause::trade) return;
    for (const auto& [bag, item, change] : changes.items) {
        if (bag != bags_.bag() || change >= 0) continue;
        const auto given = given_.find(content_.catalog[item].key);
        if (given == given_.end()) continue;
        given->second += change;
        if (given->second <= 0) given_.erase(given);
    }
}

uikit::SaveSection Million::save_section() {
    const auto write = [this](uikit::SaveWriter out) {
        for (const auto& [key, count] : given_) out[key] = count;
    };
    const auto read = [this](uikit::SaveReader in) {
        Counts given;
        in.each_member([&](std::string_view key, uikit::SaveReader count) {
            given.emplace(key, count.integer<std::uint32_t>());
        });
        return [this, given = std::move(given)] { given_ = given; };
    };
    return {.write = write, .read = read};
}

}  // namespace demo
