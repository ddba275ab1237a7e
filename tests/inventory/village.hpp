#pragma once

#include <tests/support/checks.hpp>
#include <uikit/inventory/inventory.hpp>

#include <algorithm>
#include <initializer_list>
#include <string>

namespace test {

using Reason = uikit::Refusal::Reason;

/// A few items, and the player's bag.
struct Village {
    Village() = default;
    Village(const Village&) = delete;
    Village& operator=(const Village&) = delete;

    uikit::ItemId define(uikit::Item item) { return ok(catalog.add(std::move(item))); }
    void give(uikit::BagId bag, uikit::ItemId item, uikit::Count count) {
        ok(inventory.trade().add(bag, item, count).commit());
    }
    uikit::EntryId entry(uikit::BagId bag, uikit::Slot slot) const {
        REQUIRE(inventory[bag].at(slot) != nullptr);
        return inventory[bag].at(slot)->id;
    }

    /// The slots as text: `ore:20 - sword:1{attack=3}*`, where `*` is a "new" mark.
    std::string slots(uikit::BagId bag) const {
        std::string text;
        for (uikit::Slot slot = 0; slot < inventory[bag].extent(); ++slot) {
            if (slot > 0) text += ' ';
            const uikit::Entry* held = inventory[bag].at(slot);
            text += held ? catalog[held->item].key + ':' + std::to_string(held->count) : "-";
            if (held) {
                for (const auto& [name, value] : *held->properties) {
                    text += '{' + name + '=' + uikit::to_string(value) + '}';
                }
            }
            if (held && held->is_new) text += '*';
        }
        return text;
    }

    /// A copy of the catalog without some items, to edit and then assign to it.
    uikit::Catalog catalog_without(std::initializer_list<uikit::ItemId> dropped) const {
        uikit::Catalog copy;
        for (const uikit::ItemId item : catalog.items()) {
            if (std::ranges::count(dropped, item) == 0) ok(copy.add(catalog[item]));
        }
        return copy;
    }

    uikit::Catalog catalog;
    uikit::ItemId gold = define({.key = "gold", .name = "Gold", .category = "currency"});
    uikit::ItemId ore = define(
        {.key = "ore", .name = "Ore", .category = "material", .stack_limit = 20, .weight = 0.1});
    uikit::ItemId bar = define(
        {.key = "bar", .name = "Bar", .category = "material", .stack_limit = 10, .weight = 1});
    uikit::ItemId sword = define(
        {.key = "sword", .name = "Sword", .category = "weapon", .stack_limit = 1, .weight = 3});

    uikit::Inventory inventory{catalog};
    uikit::BagId player = inventory.add_bag("player");
    int events = 0;
    uikit::Subscription counting =
        inventory.subscribe([this](const uikit::ChangeSet&) { ++events; });
};

template <class T>
uikit::Refusal refused(const uikit::Result<T, uikit::Refusal>& result) {
    REQUIRE_MESSAGE(!result, "the trade was expected to be refused");
    return result.error();
}

}  // namespace test
