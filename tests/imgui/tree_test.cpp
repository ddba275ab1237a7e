#include <uikit/imgui/tree.hpp>

#include <tests/imgui/list_scene.hpp>
#include <tests/support/checks.hpp>
#include <uikit/imgui/bag_grid.hpp>
#include <uikit/list/grouped_view.hpp>
#include <uikit/list/tree_view.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <string>

namespace {

using test::Key;
using uikit::Index;
using uikit::RowKey;

/// The nodes 1 to 3, with 11 to 13 beneath the first, and so on.
struct TreeScene : test::ListScene {
    explicit TreeScene(bool sections)
        : ListScene({.selection = uikit::SelectionMode::single}),
          tree({.child_count = [](RowKey node) { return node + 1 < 10 ? 3 : 0; },
                .child =
                    [](RowKey node, Index index) {
                        return (node == uikit::tree_root ? 0 : 10 * node) +
                               static_cast<RowKey>(index) + 1;
                    },
                .sections = sections}) {
        tree.open_to_depth(0);
        list.show(tree);
        draw_row = [this](Index row) {
            uikit::imgui::tree_row(tree[row], "100% ##" + std::to_string(tree[row].key));
        };
        ui.frame();
    }

    uikit::TreeView tree;
};

TEST_CASE("a click, Enter, Left and Right open and close a tree's row") {
    TreeScene scene(false);
    scene.ui.click("100% ##2");
    CHECK(scene.ui.find("100% ##21").min.x > scene.ui.find("100% ##2").min.x);
    scene.ui.press(Key::right);
    CHECK(scene.focus() == 2);
    scene.ui.press(Key::left);
    scene.ui.press(Key::left);
    CHECK(!scene.ui.shows("100% ##21"));
    scene.ui.press(Key::enter);
    CHECK(scene.ui.shows("100% ##21"));
    scene.ui.double_click(scene.ui.find("100% ##3").middle);
    CHECK(!scene.ui.shows("100% ##31"));
}

TEST_CASE(
    "without open_on_click a click selects a node, and its arrow or a double click opens it") {
    TreeScene scene(false);
    scene.style.open_on_click = false;
    scene.ui.click("100% ##2");
    CHECK(scene.list.selection().first() == 1);
    CHECK(scene.tree.count() == 3);
    scene.ui.click({8, scene.ui.find("100% ##2").middle.y});
    CHECK(scene.tree[1].open);
    scene.ui.double_click(scene.ui.find("100% ##1").middle);
    CHECK(scene.tree[0].open);
}

TEST_CASE("every chapter is collapsed, and the gamepad can still open one") {
    TreeScene scene(true);
    scene.ui.press(Key::pad_down);
    scene.ui.press(Key::pad_accept);  // enters the list
    REQUIRE(scene.tree.count() == 3);
    while (scene.focus() < 1 && ImGui::GetFrameCount() < 100) scene.ui.press(Key::pad_down);
    scene.ui.press(Key::pad_accept);
    CHECK(scene.ui.shows("100% ##21"));
    scene.ui.press(Key::pad_left);
    CHECK(!scene.ui.shows("100% ##21"));
    scene.ui.press(Key::pad_right);
    scene.ui.press(Key::pad_down);
    CHECK(scene.list.key(scene.list.selection().first()) == 21);
}

TEST_CASE("a bag grid shows a bag by category, and a trade keeps its groups right") {
    uikit::Catalog catalog;
    const auto sword = test::ok(catalog.add({.key = "Sword", .category = "gear"}));
    const auto pear = test::ok(catalog.add({.key = "Pear", .category = "food"}));
    const auto fig = test::ok(catalog.add({.key = "Fig", .category = "food"}));
    uikit::Inventory inventory(catalog);
    const auto bag = inventory.add_bag("bag");
    test::ok(inventory.trade().add(bag, pear).add(bag, sword).commit());

    uikit::BagView view(inventory, bag);
    view.group_by([&](const uikit::Entry& entry) { return catalog.category_of(entry.item); });
    view.sort_by_key([&](const uikit::Entry& entry) { return catalog[entry.item].name; });
    uikit::GroupedView groups(view.rows());
    uikit::imgui::BagGrid grid(inventory, view, {.header = [&](Index row) {
                                   const auto category = groups.group(row).value_or(0);
                                   uikit::imgui::tree_row(
                                       groups[row],
                                       catalog.categories()[static_cast<std::size_t>(category)]);
                               }});
    grid.cells().show(groups);
    test::Ui ui([&] { uikit::imgui::bag_grid("bag", grid, {.size = {300, 400}}); });

    test::ok(inventory.trade().add(bag, fig).commit());
    ui.frame();
    ui.click("Pear");
    CHECK(ui.find("Sword").min.y < ui.find("food").min.y);
    CHECK(ui.find("Fig").min.y == ui.find("Pear").min.y);
    CHECK(ui.find("Fig").min.x < ui.find("Pear").min.x);
    ui.click("gear");
    CHECK(!ui.shows("Sword"));
    REQUIRE(grid.selected() != nullptr);
    CHECK(grid.selected()->item == pear);
}

}  // namespace
