#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <uikit/core/random.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <vector>

using test::ok;
using test::Reason;
using test::refused;
using uikit::ChangeSet;
using uikit::Entry;

namespace {

struct Warehouse : test::Village {
    /// Random stacks, in one trade.
    void stock(int stacks) {
        uikit::Trade trade = inventory.trade();
        for (int made = 0; made < stacks; ++made) {
            const uikit::ItemId item = std::array{gold, ore, bar, sword}[random.below(4)];
            const uikit::Count most = std::min<uikit::Count>(catalog[item].stack_limit, 1LL << 33);
            uikit::SharedProperties properties;
            if (random.below(4) == 0) properties = {{"tag", random.between(1, 3)}};
            trade.add_stack(hall, item, random.between(1, most), properties);
        }
        ok(trade.commit());
    }

    std::vector<Entry> entries() const {
        std::vector<Entry> all;
        for (const Entry& stack : inventory[hall]) all.push_back(stack);
        return all;
    }

    uikit::BagId hall = inventory.add_bag("hall", {.marks_new = true});
    uikit::Random random{7};
};

/// Entries by id, as a listener would know them from change sets alone.
struct Follower {
    void apply(const Entry& before, const Entry& after) {
        if (before) {
            is_right = is_right && known[before.id] == before;
            known.erase(before.id);
        }
        if (after) is_right = known.emplace(after.id, after).second && is_right;
    }

    std::map<uikit::EntryId, Entry> known;
    bool is_right = true;
};

}  // namespace

TEST_CASE_FIXTURE(Warehouse, "stacks that came by the thousand are drawn on in the usual order") {
    stock(7000);
    stock(7000);
    for (const uikit::ItemId item : {gold, ore, sword}) {
        std::vector<Entry> expected = entries();
        std::erase_if(expected, [&](const Entry& stack) { return stack.item != item; });
        std::ranges::sort(expected, [](const Entry& a, const Entry& b) {
            return std::tie(a.properties, a.count, b.slot) <
                   std::tie(b.properties, b.count, a.slot);
        });
        std::vector<Entry> visited;
        static_cast<void>(inventory[hall].count(item, [&](const Entry& stack) {
            visited.push_back(stack);
            return true;
        }));
        CHECK(visited == expected);
    }
    ok(inventory.trade().clear(hall).commit());
    CHECK(inventory[hall].find(ore) == nullptr);
}

TEST_CASE_FIXTURE(Warehouse, "a huge trade that is refused leaves nothing behind") {
    stock(100);
    const std::vector<Entry> before = entries();
    CHECK_FALSE(inventory.trade().add(hall, sword, 6000).remove(player, gold).commit());
    CHECK(entries() == before);
}

TEST_CASE_FIXTURE(Warehouse, "listeners hear each change as it was, however earlier ones trade") {
    int trades_left = 0;
    const auto meddle = [&] {
        const uikit::Bag& bag = inventory[hall];
        const Entry* stack = bag.at(static_cast<uikit::Slot>(random.below(500)));
        if (trades_left == 0 || stack == nullptr) return;
        --trades_left;
        ok(inventory.trade().remove(stack->id, 1).add(hall, bar, 7).commit());
    };
    Follower visiting;
    Follower listing;
    const auto first = inventory.subscribe(meddle);
    const auto second = inventory.subscribe([&](const ChangeSet& changes) {
        std::size_t visits = 0;
        changes.entries.each([&](const Entry& before, const Entry& after) {
            visiting.apply(before, after);
            if (++visits % 4 == 0) meddle();
        });
        CHECK(visits == changes.entries.size());
        CHECK(visits == changes.entries.count_in(hall));
        CHECK(changes.entries.count_in(player) == 0);
    });
    const auto third = inventory.subscribe([&](const ChangeSet& changes) {
        for (const auto& [before, after] : changes.entries) listing.apply(before, after);
    });

    for (const int trades : {0, 3, 100}) {
        trades_left = trades;
        stock(600);
        trades_left = trades;
        inventory.mark_seen(hall);
        trades_left = trades;
        ok(inventory.restore(ok(inventory.snapshot())));

        Follower truth;
        for (const Entry& stack : entries()) truth.apply({}, stack);
        CHECK((visiting.is_right && visiting.known == truth.known));
        CHECK((listing.is_right && listing.known == truth.known));
    }
}

TEST_CASE_FIXTURE(Warehouse, "a listener may load a game while others wait to hear a trade") {
    Follower follower;
    const auto loading = inventory.subscribe([&] { ok(inventory.restore({})); }, {.once = true});
    std::vector<std::size_t> sizes;
    const auto following = inventory.subscribe([&](const ChangeSet& changes) {
        changes.entries.each([&](const Entry& was, const Entry& is) { follower.apply(was, is); });
        sizes.push_back(follower.known.size());
    });
    stock(300);
    CHECK(sizes == std::vector<std::size_t>{300, 0});
    CHECK(follower.is_right);
}

TEST_CASE_FIXTURE(Warehouse, "marking all as seen copies no entry, even if a listener trades") {
    stock(8000);
    const auto reward = inventory.subscribe([&] { give(player, gold, 1); }, {.once = true});
    const test::Allocations allocations;
    inventory.mark_seen(hall);
    CHECK(allocations.bytes() < 8000 * sizeof(Entry) / 2);
    CHECK(inventory[hall].new_count() == 0);
    CHECK(inventory[hall].new_count("material") == 0);
    CHECK(std::ranges::none_of(entries(), &Entry::is_new));
}

TEST_CASE_FIXTURE(Warehouse, "a shortage among thousands of stacks is found without moving them") {
    ok(inventory.trade().add(hall, ore, 100'000).commit());
    ok(inventory.set_limits(hall, {.slots = 5000}));
    const test::Allocations allocations;
    const uikit::Refusal refusal = refused(inventory.trade()
                                               .move(hall, player, ore, 100'001)
                                               .remove(hall, ore, 4)
                                               .remove(player, ore, 100'001)
                                               .remove(hall, gold, 3)
                                               .add(hall, bar)
                                               .commit());
    CHECK(allocations.bytes() < 5000 * sizeof(Entry));
    // Had the ore moved, the player would have it, and the hall would have room for the bar.
    REQUIRE(refusal.several.size() == 2);
    CHECK(refusal.several[0].reason == Reason::not_enough);
    CHECK(refusal.several[0].needed == 100'005);
    CHECK(refusal.several[0].available == 100'000);
    CHECK(refusal.several[1].item == gold);
}

TEST_CASE_FIXTURE(Warehouse, "thousands of stacks are refused by a small bag without being moved") {
    const auto pouch = inventory.add_bag("pouch", {.slots = 3});
    ok(inventory.trade().add(hall, gold, 5).add(hall, ore, 100'000).add(hall, sword).commit());
    const test::Allocations allocations;
    const uikit::Refusal some = refused(inventory.trade().move(hall, pouch, ore, 90'000).commit());
    const uikit::Refusal all = refused(inventory.trade().move_all(hall, pouch).commit());
    CHECK(allocations.bytes() < 5000 * sizeof(Entry) / 4);
    CHECK(std::tuple(some.reason, some.needed, some.available) ==
          std::tuple(Reason::no_space, 90'000, 60));
    REQUIRE(all.several.size() == 2);
    CHECK(std::tuple(all.item, all.needed, all.available) == std::tuple(ore, 100'000, 40));
    CHECK(all.several[1].item == sword);

    // Passing through is no refusal.
    ok(inventory.trade().move(hall, pouch, ore, 50'000).remove(pouch, ore, 50'000).commit());
    ok(inventory.trade().move_all(hall, pouch).move(pouch, hall, ore, 49'999).commit());
    CHECK(inventory[pouch].size() == 3);
    ok(inventory.trade().clear(hall).add(hall, sword, 2000).commit());
    uikit::Trade by_id = inventory.trade();
    by_id.move_all(hall, pouch);
    for (const Entry& stack : inventory[hall]) by_id.remove(stack.id);
    ok(by_id.commit());
}

TEST_CASE_FIXTURE(Warehouse, "a step that many later ones supply looks at each stack once") {
    ok(inventory.trade().add(hall, sword, 300).commit());
    int looks = 0;
    uikit::Trade trade = inventory.trade();
    trade.remove(player, sword, 300, {.filter = [&](const Entry&) { return ++looks > 0; }});
    for (const Entry& stack : inventory[hall]) trade.move(stack.id, player);
    ok(trade.commit());
    CHECK(inventory.total(sword) == 0);
    CHECK(looks == 300);
}

TEST_CASE("a bag finds each of many kinds as they come and go") {
    uikit::Catalog catalog;
    for (int item = 0; item < 300; ++item) ok(catalog.add({.key = std::to_string(item)}));
    uikit::Inventory inventory(catalog);
    const uikit::BagId bag = inventory.add_bag("bag");
    uikit::Random random(3);
    std::vector<uikit::Count> held(catalog.size());
    bool is_right = true;
    for (int step = 0; step < 3000; ++step) {
        const uikit::ItemId item = catalog.items()[random.below(catalog.size())];
        is_right = is_right && inventory[bag].count(item) == held[item.index];
        uikit::Trade trade = inventory.trade();
        ok((held[item.index] > 0 ? trade.remove(bag, item) : trade.add(bag, item)).commit());
        held[item.index] ^= 1;
    }
    CHECK(is_right);
}

TEST_CASE_FIXTURE(Warehouse, "tidying in parts leaves the stacks that tidying at once does") {
    const auto kinds_and_counts = [&] {
        std::vector<std::tuple<uikit::Slot, uikit::ItemId, uikit::SharedProperties, uikit::Count>>
            all;
        for (const Entry& stack : entries()) {
            all.emplace_back(stack.slot, stack.item, stack.properties, stack.count);
        }
        return all;
    };
    stock(400);
    ok(inventory.trade()
           .clear(hall, {.filter = [](const Entry& stack) { return stack.slot % 5 == 0; }})
           .add_instance(hall, ore, {})
           .add_instance(hall, ore, {})
           .commit());
    const uikit::InventorySnapshot messy = ok(inventory.snapshot());
    ok(inventory.trade().tidy(hall).commit());
    const auto tidy = kinds_and_counts();

    for (const uikit::Slot part : {1, 7, 100}) {
        ok(inventory.restore(messy));
        std::size_t most_changed = 0;
        const auto measuring = inventory.subscribe([&](const ChangeSet& changes) {
            most_changed = std::max(most_changed, changes.entries.size());
        });
        for (uikit::Slot first = 0; first < inventory[hall].extent();) {
            first = ok(inventory.tidy_part(hall, first, part));
        }
        CHECK(kinds_and_counts() == tidy);
        CHECK(most_changed <= 2 * static_cast<std::size_t>(part) + 1);
    }
}

TEST_CASE_FIXTURE(Warehouse,
                  "tidying in parts ends, and loses nothing, whatever is traded between") {
    stock(300);
    uikit::Count ore_held = inventory[hall].count(ore);
    int parts = 0;
    for (uikit::Slot first = 0; first < inventory[hall].extent(); ++parts) {
        REQUIRE(parts < 300);
        first = ok(inventory.tidy_part(hall, first, 9));
        const Entry* last = inventory[hall].at(first - 1);
        if (last != nullptr && last->item != ore && parts % 3 == 0) {
            ok(inventory.trade().remove(last->id).commit());
        } else if (parts % 3 == 1) {
            ok(inventory.trade().add_stack(hall, ore, 2).commit());
            ore_held += 2;
        }
    }
    CHECK(inventory[hall].count(ore) == ore_held);
    CHECK(inventory[hall].extent() - inventory[hall].size() <= 1);
}

TEST_CASE_FIXTURE(Warehouse, "a part of a tidy is refused as a trade would be") {
    bool is_locked = false;
    const auto safe = inventory.add_bag("safe", {.rule = [&](auto&, auto&) -> uikit::Result<> {
                                            if (is_locked) return uikit::Error("locked");
                                            return {};
                                        }});
    ok(inventory.trade().add(safe, sword).add(safe, ore).commit());
    is_locked = true;
    CHECK(refused(inventory.tidy_part(safe, 0, 5)).reason == Reason::rule);
    CHECK(slots(safe) == "sword:1 ore:1");
    CHECK(refused(inventory.tidy_part({}, 0, 5)).reason == Reason::unknown_bag);
    CHECK(refused(inventory.tidy_part(safe, -1, 5)).reason == Reason::no_such_slot);
    CHECK(refused(inventory.tidy_part(safe, 0, 0)).reason == Reason::bad_amount);
    CHECK(ok(inventory.tidy_part(safe, 9, 5)) == 9);
}
