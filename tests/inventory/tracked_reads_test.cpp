#include <tests/inventory/village.hpp>
#include <uikit/binding/observable.hpp>
#include <uikit/core/random.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/inventory/server_bag.hpp>

#include <deque>
#include <functional>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

namespace {

using uikit::Count;

/// Every way to read a bag or an inventory, each as a number.
struct EveryRead : test::Village {
    [[nodiscard]] const uikit::Bag& pack() const { return inventory[bag]; }

    void change_something(uikit::Random& random) {
        const uikit::ItemId item = catalog.items()[random.below(4)];
        const Count count = 1 + static_cast<Count>(random.below(12));
        switch (random.below(13)) {
            case 0: static_cast<void>(inventory.trade().remove(bag, item, count).commit()); break;
            case 1: static_cast<void>(inventory.move_up_to(bag, player, item)); break;
            case 2: inventory.mark_seen(bag); break;
            case 3:
                static_cast<void>(
                    inventory.set_limits(bag, {.slots = static_cast<uikit::Slot>(count)}));
                break;
            case 4: static_cast<void>(inventory.trade().once("gift").commit()); break;
            case 5:
                if (const uikit::BagId chest = inventory.find_bag("chest")) {
                    test::ok(inventory.remove_bag(chest));
                } else {
                    inventory.add_bag("chest");
                }
                break;
            case 6:
                if (count == 1) test::ok(inventory.restore({}));
                break;
            case 7: view.filter_by([count](auto& held) { return held.count >= count; }); break;
            case 8:
                view.sort_by([](auto& a, auto& b) { return a.count < b.count; },
                             {.descending = count > 6});
                break;
            case 9: {
                uikit::Catalog reloaded = catalog_without({});
                static_cast<void>(reloaded.add({.key = "gem", .price = count}));
                catalog = catalog.find("gem") ? catalog_without({catalog.find("gem")})
                                              : std::move(reloaded);
                break;
            }
            default: static_cast<void>(inventory.trade().add(bag, item, count).commit());
        }
    }

    uikit::BagId bag = inventory.add_bag("pack", {.slots = 6, .marks_new = true});
    uikit::BagView view{inventory, bag};
    std::vector<std::pair<std::string, std::function<Count()>>> reads{
        {"count", [this] { return pack().count(ore); }},
        {"count with a filter",
         [this] { return pack().count(ore, [](auto& held) { return held.is_new; }); }},
        {"room_for", [this] { return pack().room_for(ore); }},
        {"weight", [this] { return static_cast<Count>(pack().weight() * 10); }},
        {"new_count", [this] { return pack().new_count(); }},
        {"new_count of a category", [this] { return pack().new_count("material"); }},
        {"size", [this] { return pack().size(); }},
        {"extent", [this] { return pack().extent(); }},
        {"limits", [this] { return pack().limits().slots; }},
        {"at", [this] { return pack().at(1) != nullptr ? pack().at(1)->count : 0; }},
        {"find", [this] { return pack().find(bar) != nullptr ? pack().find(bar)->slot : -1; }},
        {"a loop",
         [this] {
             Count sum = 0;
             for (const uikit::Entry& held : pack()) sum += held.count;
             return sum;
         }},
        {"a view's count", [this] { return view.count(); }},
        {"a view's rows", [this] { return view.rows().count(); }},
        {"a view's first row", [this] { return view.count() > 0 ? view[0].count : 0; }},
        {"row_of",
         [this] {
             return view.row_of(pack().at(0) != nullptr ? pack().at(0)->id : uikit::EntryId{});
         }},
        {"a price",
         [this] { return catalog.find("gem") ? catalog[catalog.find("gem")].price : 0; }},
        {"the catalog's size", [this] { return std::ssize(catalog.items()); }},
        {"total", [this] { return inventory.total(gold); }},
        {"bags", [this] { return std::ssize(inventory.bags()); }},
        {"find_bag", [this] { return inventory.find_bag("chest") ? 1 : 0; }},
        {"was_done", [this] { return inventory.was_done("gift") ? 1 : 0; }},
        {"dry_run", [this] { return inventory.trade().add(bag, sword, 2).dry_run() ? 1 : 0; }},
    };
};

}  // namespace

TEST_CASE_FIXTURE(EveryRead, "whatever a function reads of a bag, it follows") {
    uikit::Bindings bindings;
    std::deque<uikit::Derived<Count>> followers;
    for (const auto& [name, read] : reads) followers.emplace_back(bindings, read);
    uikit::Random random(1);
    for (int step = 0; step < 500; ++step) {
        change_something(random);
        for (std::size_t i = 0; i < reads.size(); ++i) {
            CAPTURE(reads[i].first);
            REQUIRE(followers[i].get() == reads[i].second());
        }
    }
}

TEST_CASE_FIXTURE(test::Village, "a function that counts one item does not run for another") {
    uikit::Bindings bindings;
    int runs = 0;
    const uikit::Derived ores(bindings, [&] {
        ++runs;
        return inventory[player].count(ore) + inventory.total(ore);
    });
    CHECK(ores.get() == 0);
    give(player, define({.key = "gem"}), 5);
    CHECK(ores.get() == 0);
    CHECK(runs == 1);
    give(player, ore, 2);
    CHECK(ores.get() == 4);
}

TEST_CASE_FIXTURE(test::Village, "a function follows a link's state, even when no entry changes") {
    uikit::ServerBag link;
    uikit::Bindings bindings;
    const uikit::Derived is_idle(bindings, [&] { return link.number() && link.pending().empty(); });
    CHECK_FALSE(is_idle.get());
    link = {inventory, player};
    test::ok(link.apply_snapshot(1, {}));
    CHECK(is_idle.get());
    test::ok(link.predict(1, inventory.trade().add(player, ore)));
    CHECK_FALSE(is_idle.get());
    link.confirm(1, 2);
    test::ok(link.apply_delta(2, std::vector<uikit::ServerEntry>{{5, "ore", 1}}));
    CHECK(is_idle.get());
    link.restart();
    CHECK_FALSE(is_idle.get());
}

TEST_CASE_FIXTURE(test::Village, "a function follows an item that the catalog gains later") {
    uikit::Bindings bindings;
    const uikit::Derived gems(bindings,
                              [&] { return inventory[player].count(catalog.find("gem")); });
    CHECK(gems.get() == 0);
    give(player, define({.key = "gem"}), 3);
    CHECK(gems.get() == 3);
}
