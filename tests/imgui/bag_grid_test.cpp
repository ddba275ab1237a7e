#include <uikit/imgui/bag_grid.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/inventory/village.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/imgui/text.hpp>

using test::ok;

namespace {

/// Two grids of four 50 px cells a line, with 4 px between: the pack's at y = 0, the chest's at
/// 300.
struct TwoGrids : test::Village {
    static ImVec2 in_pack(int column) { return {25 + 54 * static_cast<float>(column), 25}; }
    static ImVec2 in_chest(int column) { return {in_pack(column).x, 325}; }

    void show(const char* id, uikit::imgui::BagGrid& grid, float top) {
        ImGui::SetCursorPos({0, top});
        const auto did = uikit::imgui::bag_grid(id, grid,
                                                {.size = {400, 200},
                                                 .cell_size = {50, 50},
                                                 .columns = 4,
                                                 .drag_and_drop = drag_and_drop});
        if (did.hovered) inventory.mark_seen(did.hovered);
        if (did.activated) activated = did.activated;
        if (!did.move) return;
        const auto done = inventory.trade().apply(*did.move).commit();
        if (!done) complaint = done.error().message();
    }

    void draw() {
        show("pack", upper, 0);
        show("chest", lower, 300);
        ImGui::SetCursorPos({600, 0});
        ImGui::Button("Bin");
        if (const auto part = uikit::imgui::dropped_entry(inventory)) {
            ok(inventory.trade().remove(part->id, part->count).commit());
        }
    }

    uikit::BagId pack = inventory.add_bag("pack", {.marks_new = true});
    uikit::BagId chest = inventory.add_bag("chest", {.slots = 4, .categories = {"material"}});
    uikit::BagView view{inventory, pack};
    uikit::imgui::BagGrid upper{inventory, pack};
    uikit::imgui::BagGrid lower{inventory, chest};
    bool drag_and_drop = true;
    uikit::EntryId activated;
    std::string complaint;
    test::Ui ui{[this] { draw(); }};
};

}  // namespace

TEST_CASE_FIXTURE(TwoGrids, "dragging in a bag grid merges, swaps and moves") {
    ok(inventory.trade()
           .add_stack(pack, ore, 15)
           .add_stack(pack, ore, 9)
           .add(pack, sword)
           .unmarked()
           .commit());
    ui.drag(in_pack(1), in_pack(0));
    CHECK(slots(pack) == "ore:20 ore:4 sword:1");
    ui.drag(in_pack(2), in_pack(0));
    CHECK(slots(pack) == "sword:1 ore:4 ore:20");
    ui.drag(in_pack(2), in_chest(3));
    CHECK(slots(chest) == "- - - ore:20");

    ui.drag(in_pack(0), in_chest(0));
    CHECK(complaint == "Sword does not go there");
    ui.drag(in_pack(0), {700, 500});
    CHECK(slots(pack) == "sword:1 ore:4");
    ui.drag(in_pack(1), ui.find("Bin").middle);
    CHECK(slots(pack) == "sword:1");
}

TEST_CASE_FIXTURE(TwoGrids, "a bag grid without drag and drop moves nothing") {
    drag_and_drop = false;
    give(chest, ore, 5);
    ui.drag(in_chest(0), in_chest(2));
    ui.click(in_chest(0));
    for (const auto key : {test::Key::space, test::Key::right, test::Key::enter}) ui.press(key);
    CHECK(slots(chest) == "ore:5");
}

TEST_CASE_FIXTURE(TwoGrids, "a stack is split by Shift and a drag, or from its menu") {
    give(chest, ore, 19);
    ui.hold(test::Key::shift);
    ui.drag(in_chest(0), in_chest(2));
    ui.hold(test::Key::shift, false);
    CHECK(slots(chest) == "ore:9 - ore:10");

    ui.click(in_chest(0), ImGuiMouseButton_Right);
    ui.click("Split");
    CHECK(slots(chest) == "ore:5 ore:4 ore:10");
    CHECK_FALSE(ui.shows("Split"));
}

TEST_CASE_FIXTURE(TwoGrids, "a keyboard or a gamepad moves, halves and splits stacks") {
    using test::Key;
    bool pad = false;
    SUBCASE("keyboard") {}
    SUBCASE("gamepad") {
        pad = true;
    }
    const Key grab = pad ? Key::pad_extra : Key::space;
    const Key accept = pad ? Key::pad_accept : Key::enter;
    const Key cancel = pad ? Key::pad_cancel : Key::escape;
    const Key left = pad ? Key::pad_left : Key::left;
    const Key right = pad ? Key::pad_right : Key::right;
    const Key up = pad ? Key::pad_up : Key::up;
    const Key down = pad ? Key::pad_down : Key::down;
    const auto press = [&](std::initializer_list<Key> keys) {
        for (const Key key : keys) ui.press(key);
    };
    ok(inventory.trade().add(chest, ore, 20).add(chest, bar, 2).commit());
    ui.click(in_chest(0));
    ui.move_mouse({700, 500});

    press({grab, right, right, accept});
    CHECK(slots(chest) == "- bar:2 ore:20");
    CHECK(lower.selected()->item == ore);
    press({grab, grab, grab, right, grab});
    CHECK(slots(chest) == "- bar:2 ore:15 ore:5");
    press({grab, grab, accept});
    CHECK(slots(chest) == "ore:3 bar:2 ore:15 ore:2");
    press({grab, left, accept, grab, left, accept});
    CHECK(slots(chest) == "ore:3 ore:17 bar:2");
    CHECK_FALSE(activated);

    SUBCASE("cancelling lets go, and stays in the grid") {
        press({grab, right, cancel, left, accept});
        CHECK(slots(chest) == "ore:3 ore:17 bar:2");
        CHECK(activated == entry(chest, 1));
    }
    SUBCASE("an arrow at the edge carries it into the next grid") {
        press({grab, up, right, accept});
        CHECK(slots(pack) == "- ore:17");
        press({accept});
        CHECK(activated == entry(pack, 1));
        press({grab, down, down, accept});
        CHECK(slots(chest) == "ore:3 ore:17 bar:2");
    }
    SUBCASE("accepting a whole stack on its own cell opens its menu") {
        press({grab, accept});
        REQUIRE(ui.shows("Split"));
        press({right, pad ? accept : grab});
        CHECK(slots(chest) == "ore:3 ore:9 bar:2 ore:8");
    }
    SUBCASE("a stack that goes while it is carried is left alone") {
        press({grab, right, right});
        ok(inventory.trade().remove(entry(chest, 1)).commit());
        press({accept});
        CHECK(slots(chest) == "ore:3 - bar:2");
    }
    CHECK(complaint.empty());
}

TEST_CASE_FIXTURE(TwoGrids, "keys carry a stack into a view that is empty, and split it there") {
    using test::Key;
    upper = uikit::imgui::BagGrid(inventory, view);
    give(chest, ore, 8);
    ui.click(in_chest(0));
    ui.press(Key::shift, Key::space);
    for (const Key key : {Key::up, Key::enter}) ui.press(key);
    CHECK(slots(pack) == "ore:4");
    for (const Key key : {Key::right, Key::space, Key::space, Key::enter}) ui.press(key);
    CHECK(slots(pack) == "ore:2 ore:2");
}

TEST_CASE_FIXTURE(TwoGrids, "an entry that goes during a drag or under its menu is left alone") {
    give(chest, ore, 5);
    ui.move_mouse(in_chest(0));
    ui.mouse_down();
    ui.move_mouse(in_chest(1));
    ok(inventory.trade().clear(chest).add(chest, bar, 2).commit());
    ui.mouse_up();
    CHECK(slots(chest) == "bar:2");
    CHECK(complaint.empty());

    ui.click(in_chest(0), ImGuiMouseButton_Right);
    ok(inventory.trade().clear(chest).commit());
    ui.frame(2);
    CHECK_FALSE(ui.shows("Split"));
}

TEST_CASE_FIXTURE(TwoGrids, "a bag grid shows users' text as it is, and reports the pointer") {
    const auto odd = define({.key = "odd", .name = "a##%s", .description = "100%d"});
    ok(inventory.trade()
           .add_instance(pack, odd, {{"luck", 7}})
           .add(pack, gold, 123'456'789)
           .commit());
    ui.move_mouse(in_pack(0));
    ui.frame(2);
    for (const char* shown : {"a##%s", "100%d", "luck", "123M"}) {
        CHECK(ui.screen() == test::Containing{shown});
    }
    CHECK(inventory[pack].new_count() == 1);
    ui.double_click(in_pack(1));
    CHECK(activated == entry(pack, 1));
    CHECK(upper.selected()->item == gold);
}

TEST_CASE_FIXTURE(TwoGrids, "the game replaces the cell, the tooltip and the menu") {
    give(chest, ore, 1);
    lower = uikit::imgui::BagGrid(
        inventory, chest,
        {.cell = [](const uikit::Entry* held,
                    ImVec2) { uikit::imgui::text(held ? "full" : "none"); },
         .tooltip = [](const uikit::Entry&) { uikit::imgui::text("own tip"); },
         .menu = [](const uikit::Entry&) { uikit::imgui::text("own menu"); }});
    ui.move_mouse(in_chest(0));
    ui.frame(2);
    CHECK((ui.shows("full") && ui.shows("none") && ui.shows("own tip") && !ui.shows("Ore")));
    ui.click(in_chest(0), ImGuiMouseButton_Right);
    ui.frame();
    CHECK(ui.shows("own menu"));
}

TEST_CASE_FIXTURE(TwoGrids, "a grid over a view takes drops, and draws only the cells in sight") {
    int icons = 0;
    upper = uikit::imgui::BagGrid(inventory, view, {.icon = [&](const uikit::Item&) {
                                      ++icons;
                                      return uikit::imgui::Icon{.texture = ImTextureID(42)};
                                  }});
    give(chest, ore, 5);
    ui.drag(in_chest(0), in_pack(3));
    CHECK(slots(pack) == "ore:5");

    give(pack, sword, 20'000);
    ui.move_mouse({700, 500});
    ui.frame(3);
    icons = 0;
    const test::Allocations allocations;
    ui.frame();
    CHECK(allocations.count() == 0);
    CHECK(icons == 16);
    CHECK_FALSE(ui.shows("Sword"));
}

TEST_CASE("a grid follows its inventory and view when they move, and outlasts both") {
    uikit::Catalog catalog;
    const auto ore = ok(catalog.add({.key = "ore"}));
    auto inventory = std::make_unique<uikit::Inventory>(catalog);
    const auto pack = inventory->add_bag("pack");
    ok(inventory->trade().add(pack, ore, 3).commit());
    auto view = std::make_unique<uikit::BagView>(*inventory, pack);
    uikit::imgui::BagGrid grid(*inventory, *view);
    grid.cells().selection().pick(0);
    test::Ui ui{[&] { uikit::imgui::bag_grid("pack", grid, {.size = {400, 200}}); }};

    inventory = std::make_unique<uikit::Inventory>(std::move(*inventory));
    view = std::make_unique<uikit::BagView>(std::move(*view));
    ui.frame();
    REQUIRE(grid.selected() != nullptr);
    CHECK(grid.selected()->count == 3);

    view.reset();
    ui.frame();
    CHECK(grid.cells().count() == 0);
    inventory.reset();
    CHECK(test::mistakes_in([&] { ui.frame(); }) == test::Containing{"destroyed"});
    CHECK(grid.selected() == nullptr);
}

TEST_CASE_FIXTURE(test::Village, "a bag that fills a 4K screen draws with 16-bit indices") {
    const uikit::BagId hoard = inventory.add_bag("hoard", {.slots = 10'000});
    uikit::imgui::BagGrid grid(inventory, hoard);
    const test::Ui ui(
        [&] {
            ImGui::GetStyle().FrameRounding = 4;
            (void)uikit::imgui::bag_grid("hoard", grid);
        },
        {.size = {3840, 2160}, .vertex_offset = false});
    const ImDrawData& frame = *ImGui::GetDrawData();
    CHECK(frame.TotalVtxCount > 65'536);
    for (int i = 0; i < frame.CmdListsCount; ++i) CHECK(frame.CmdLists[i]->VtxBuffer.Size < 65'536);
}
