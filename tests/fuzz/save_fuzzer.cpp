#include <tests/fuzz/fuzzer.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/red_dot/row_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>
#include <uikit/save/detail/envelope.hpp>
#include <uikit/save/save_game.hpp>

#include <algorithm>
#include <string>

namespace {

/// Every section that the kit has.
struct Game {
    Game() {
        inventory.add_bag("player");
        inventory.add_bag("pack", {.slots = 8, .weight = 50});
        inventory.define_bag("shop", {.drops = {{.item = ore, .count = 30}}}, {.slots = 4});
        seen.add_once("intro");
        save.add_section("bags", inventory.save_section());
        save.add_section("dots", dots.save_section());
        save.add_section("seen", seen.save_section());
        save.add_section("rows", rows.save_section());
    }

    uikit::Catalog catalog;
    uikit::ItemId gold = *catalog.add({.key = "gold"});
    uikit::ItemId ore = *catalog.add({.key = "ore", .stack_limit = 20, .weight = 0.1});
    uikit::ItemId sword = *catalog.add({.key = "sword", .stack_limit = 1, .weight = 3});
    uikit::Inventory inventory{catalog};
    uikit::RedDots dots;
    uikit::SeenMarks seen{dots};
    uikit::RowDots rows{dots, "rows"};
    uikit::SaveGame save;
};

void check_save(std::string_view text) {
    Game game;
    const std::string before = *game.save.to_bytes();
    if (!game.save.parse(text)) {
        UIKIT_ASSERT(*game.save.to_bytes() == before, "a failed load changes nothing");
        return;
    }
    game.dots.flush();
    if (game.inventory[game.inventory.find_bag("player")].size() > 1000) return;  // too slow
    if (const auto shop = game.inventory.open_bag("shop")) {
        (void)game.inventory.move_up_to(*shop, game.inventory.find_bag("pack"), game.ore);
    }
    const auto written = game.save.to_bytes();
    UIKIT_ASSERT(written && Game().save.parse(*written), "what loads is saved and loads again");
}

}  // namespace

void fuzz(std::string_view input) {
    namespace detail = uikit::detail;
    check_save(input);

    // Nearly every change breaks the checksum, so the sections are also tried under a new one.
    const auto tree = detail::SaveTree::parse(input, input.size(), [](float) { return true; });
    const detail::SaveValue* sections = tree ? tree->root().find("sections") : nullptr;
    if (sections == nullptr || !detail::well_formed_sections(*sections)) return;
    if (std::ranges::count(input, '[') + std::ranges::count(input, '{') > 1000) return;  // too deep
    detail::SectionCopies copies;
    for (const auto& [name, section] : sections->members()) {
        copies.emplace(name, detail::copy_of_section(section));
    }
    const auto sealed = detail::seal_save(copies, {.max_bytes = UINT32_MAX}, "f");
    if (sealed) check_save(*sealed);
}
