#include <uikit/inventory/inventory.hpp>

#include <cstdint>
#include <cstdio>
#include <string>

int main() {
    uikit::Catalog catalog;
    const auto potion = *catalog.add({.key = "potion", .stack_limit = 20});
    uikit::Inventory inventory(catalog);
    const auto bag = inventory.add_bag("bag", {.slots = 3});
    const auto mail = inventory.add_bag("mail");
    const std::int64_t now = 1000;

    const auto expiry = [](const uikit::Entry& stack) {
        return stack.properties->integer("expires", INT64_MAX);
    };
    const auto paid = inventory.trade()
                          .add(bag, potion, 3, {{"expires", 900}})
                          .add(bag, potion, 5, {{"expires", 2000}})
                          .add(bag, potion, 30, {{"bound", true}})
                          .overflow(bag, mail)
                          .commit();
    std::puts(std::to_string(paid.arrived(mail)).c_str());  // 10

    const uikit::StackChoice expired{.filter = [=](auto& stack) { return expiry(stack) <= now; }};
    const uikit::StackChoice soonest{
        .less = [=](auto& a, auto& b) { return expiry(a) < expiry(b); }};
    if (!inventory.trade().clear(bag, expired).remove(bag, potion, 6, soonest).commit()) return 1;
    std::puts(std::to_string(inventory[bag].count(potion)).c_str());  // 19, all bound
}
