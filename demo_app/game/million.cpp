#include <demo_app/game/million.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace demo {

/// Stacks of random items, with one legendary item among them.
struct Million::Haystack {
    Haystack(const Content& content, std::size_t entries) : size(entries) {
        for (const uikit::ItemId item : content.catalog.items()) {
            if (item == content.gold) continue;
            if (content.rarity_of(item) < 4) {
                hay.push_back(item);
            } else if (!needle) {
                needle = item;
            }
        }
        if (hay.empty()) size = 0;
    }

    uikit::Amount next(const uikit::Catalog& catalog) {
        if (made++ >= size * 7 / 9 && needle && !std::exchange(has_needle, true))
            return {needle, 1};
        const uikit::ItemId item = hay[static_cast<std::size_t>(random.below(hay.size()))];
        return {item, random.between(1, std::min<uikit::Count>(catalog[item].stack_limit, 99))};
    }

    std::vector<uikit::ItemId> hay;
    uikit::ItemId needle;
    bool has_needle = false;
    std::size_t size;
    std::size_t made = 0;
    uikit::Random random;
};

/// A pass over the bag from its end, where the million is.
struct Million::Sweep {
    uikit::Slot slot = 0;  ///< The slots from here on have been looked at.
    bool has_removed = true;
};

Million::Million(Services& services, const Content& content, PlayerBags& bags, BagJobs& jobs)
    : services_(services), content_(content), bags_(bags), jobs_(jobs) {
    subscriptions_ += services.commands.handle<AddMillion>(
        [this](const AddMillion& request) { return add(request.entries); });
    subscriptions_ +=
        services.commands.handle<RemoveMillion>([this](const RemoveMillion&) { return remove(); });
    subscriptions_ +=
        bags.inventory().subscribe([this](const uikit::ChangeSet& changes) { count_off(changes); });
}

uikit::Result<> Million::add(uikit::Slot entries) {
    if (!jobs_.busy()) bags_.widen();
    // With no room at all, trying one gets the refusal that says so.
    const uikit::Bag& bag = bags_.inventory()[bags_.bag()];
    const uikit::Slot room = std::max(bag.limits().slots - bag.size(), 1);
    Haystack haystack(content_, static_cast<std::size_t>(std::clamp(entries, 0, room)));
    const std::size_t size = haystack.size;
    return jobs_.start({.label = uikit::translatable("Adding"),
                        .size = size,
                        .step = [this, haystack = std::move(haystack)](
                                    std::size_t most) mutable { return add_some(haystack, most); },
                        .at_end = [this] { finish(); }});
}

uikit::Result<std::size_t> Million::add_some(Haystack& haystack, std::size_t most) {
    is_adding_ = true;
    const uikit::Bag& bag = bags_.inventory()[bags_.bag()];
    // What the player has gained in the meantime leaves less room.
    const auto room = static_cast<std::size_t>(bag.limits().slots - bag.size());
    if (haystack.made > 0) haystack.size = std::min(haystack.size, haystack.made + room);

    std::map<uikit::ItemId, uikit::Count> added;
    uikit::Trade trade = bags_.inventory().trade();
    for (; most > 0 && haystack.made < haystack.size; --most) {
        const uikit::Amount stack = haystack.next(content_.catalog);
        trade.add_stack(bags_.bag(), stack.item, stack.count);
        added[stack.item] += stack.count;
    }
    if (const auto done = bags_.commit(trade); !done) return done.error();
    for (const auto& [item, count] : added) given_[content_.catalog[item].key] += count;

    if (haystack.made == haystack.size && haystack.has_needle) {
        services_.events.push(Toast{std::string(
            tr("There is one {0} among them. Search for it!", content_.name_of(haystack.needle)))});
    }
    return haystack.size - haystack.made;
}

uikit::Result<> Million::remove() {
    if (is_adding_) jobs_.stop();
    const uikit::Bag& bag = bags_.inventory()[bags_.bag()];
    auto step = [this, &bag, sweep = Sweep(), tidy = tidying_steps(bags_)](
                    std::size_t most) mutable -> uikit::Result<std::size_t> {
        if (in_bag()) {
            if (const auto removed = remove_some(sweep, most); !removed) return removed.error();
            if (in_bag()) return static_cast<std::size_t>(bag.size()) + 1;
        }
        return tidy(most);
    };
    return jobs_.start({.label = uikit::translatable("Removing"),
                        .size = static_cast<std::size_t>(bag.size()),
                        .step = std::move(step),
                        .at_end = [this] { finish(); }});
}

uikit::Result<> Million::remove_some(Sweep& sweep, std::size_t most) {
    const uikit::Bag& bag = bags_.inventory()[bags_.bag()];
    if (sweep.slot == 0) {
        // The player may have moved a stack behind the last pass. If not, the rest is not here.
        if (!sweep.has_removed) given_.clear();
        sweep = {.slot = bag.extent(), .has_removed = false};
    }
    std::map<uikit::ItemId, uikit::Count> left;  // `given_` follows only once the trade is made
    uikit::Trade trade = bags_.inventory().trade();
    for (; most > 0 && sweep.slot > 0; --most) {
        const uikit::Entry* entry = bag.at(--sweep.slot);
        if (entry == nullptr || entry->properties || entry->is_unique) continue;
        const auto [to_take, is_first] = left.try_emplace(entry->item);
        if (is_first) {
            const auto given = given_.find(content_.catalog[entry->item].key);
            if (given != given_.end()) to_take->second = given->second;
        }
        const uikit::Count count = std::min(entry->count, to_take->second);
        if (count == 0) continue;
        to_take->second -= count;
        trade.remove(entry->id, count);
        sweep.has_removed = true;
    }
    return bags_.commit(trade);
}

void Million::finish() {
    is_adding_ = false;
    bags_.fit_capacity();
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
