#include <tests/imgui/list_scene.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/table.hpp>
#include <uikit/imgui/text.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace {

using test::ListScene;
using uikit::Index;

TEST_CASE("at a fractional scale rows lie on whole pixels, meet exactly and never drift") {
    for (const float scale : {1.1F, 1.25F, 1.75F}) {
        const float size = 17 * scale;
        ListScene scene({.count = 1'000'000'000'000, .row_size = size}, {.scale = scale});
        std::vector<ImVec2> edges;
        scene.draw_row = [&](Index) {
            const float top = ImGui::GetCursorScreenPos().y;
            edges.emplace_back(top, top + ImGui::GetContentRegionAvail().y);
        };
        scene.list.scroll_to(999'999'999'999, uikit::Align::end);
        scene.ui.frame();
        CHECK(edges.back().y == 400);
        for (std::size_t i = 1; i < edges.size(); ++i) {
            CHECK(edges[i].x == edges[i - 1].y);
            CHECK(edges[i].x == std::floor(edges[i].x));
        }
        scene.ui.click(ImVec2{50, edges.back().x});
        CHECK(scene.events.clicked == 999'999'999'999);
    }
}

TEST_CASE("the first frame that shows unmeasured rows has them in their final places") {
    ListScene scene({.count = 10'000, .row_size = 50, .measured = true});
    scene.draw_row = [](Index row) {
        test::draw_row_name(row);
        ImGui::Dummy({1, 80 - 17});
    };
    scene.list.scroll_to(9'999, uikit::Align::end);
    scene.ui.frame();
    CHECK(scene.ui.screen() == "row 9995\nrow 9996\nrow 9997\nrow 9998\nrow 9999\n");
    CHECK(scene.y_of(9'995) == 0);
    scene.list.scroll_by(-200);
    scene.ui.frame();
    CHECK(scene.y_of(9'995) == 200);
    CHECK(scene.y_of(9'993) == 40);
}

TEST_CASE("rows below one that grows move in the same frame") {
    ListScene scene({.count = 100, .measured = true});
    bool open = false;
    scene.draw_row = [&](Index row) {
        test::draw_row_name(row);
        if (open && row == 2) ImGui::Dummy({1, 96});
    };
    open = true;
    scene.ui.frame();
    CHECK(scene.y_of(3) == 3 * 13 + 100);
}

TEST_CASE("after a chat is narrowed, every row moves by exactly the scroll") {
    for (const float step : {10.0F, 150.0F}) {
        ListScene scene({.count = 200, .measured = true});
        scene.draw_row = [](Index row) {
            test::draw_row_name(row);
            ImGui::Dummy({1, 8000 / ImGui::GetContentRegionAvail().x});
        };
        for (int frame = 0; frame < 12; ++frame) {
            scene.list.scroll_by(300);
            scene.ui.frame();
        }
        scene.style.size.x = 120;
        scene.ui.frame();
        const float pitch =
            scene.y_of(scene.list.visible().first + 2) - scene.y_of(scene.list.visible().first + 1);
        for (int frame = 0; frame < 20; ++frame) {
            const Index read = scene.list.visible().first + 1;
            const float before = scene.y_of(read);
            scene.list.scroll_by(-step);
            scene.ui.frame();
            CHECK(scene.y_of(read) == before + step);
            const Index top = scene.list.visible().first + 1;
            CHECK(scene.y_of(top + 1) - scene.y_of(top) == doctest::Approx(pitch).epsilon(0.02));
        }
    }
}

TEST_CASE("a full screen at 4K draws with 16-bit indices and no vertex offset") {
    uikit::VirtualList cells({.count = 100'000, .row_size = 40, .cell_size = 64});
    uikit::VirtualList rows({.count = 100'000, .row_size = 13, .measured = true});
    const std::vector<uikit::imgui::Column> columns(60);
    const auto draw_cell = [](Index cell) {
        ImGui::Text("c%lld\nabcdefgh\nabcdefgh", static_cast<long long>(cell));
    };
    bool as_table = false;
    Index clicked = uikit::no_row;
    test::Ui ui(
        [&] {
            const auto events = as_table
                                    ? uikit::imgui::table("rows", rows, columns,
                                                          [&](Index row, int) { draw_cell(row); })
                                    : uikit::imgui::grid("cells", cells, draw_cell);
            clicked = std::max(clicked, events.clicked);
        },
        {.size = {3840, 2160}, .vertex_offset = false});
    const auto check_fits = [] {
        const ImDrawData& frame = *ImGui::GetDrawData();
        CHECK(frame.TotalVtxCount > 200'000);
        for (int i = 0; i < frame.CmdListsCount; ++i)
            CHECK(frame.CmdLists[i]->VtxBuffer.Size < 65'536);
    };
    check_fits();
    const Index last = cells.visible().end - 1;
    ui.click("c" + std::to_string(last));
    CHECK(clicked == last);

    as_table = true;
    ui.frame(3);
    check_fits();
}

TEST_CASE("a grid reflows with its window, and wraps text within each cell") {
    uikit::VirtualList cells({.count = 10, .row_size = 50, .spacing = 10, .cell_size = 60});
    float width = 270;
    test::Ui ui([&] {
        uikit::imgui::grid("cells", cells,
                           [](Index cell) {
                               uikit::imgui::text_wrapped("cell" + std::to_string(cell) + " wraps");
                           },
                           {.size = {width, 400}});
    });
    CHECK(ui.find("cell7").min.x == 210);
    CHECK(ui.find("cell7").min.y == 60);
    CHECK(ui.find("wraps").min.y == 13);
    width = 269;
    ui.frame();
    CHECK(ui.find("cell7").min.x == 70);
    for (const Index count : {5, 10}) {
        cells.set_count(count);
        ui.frame();
        CHECK(static_cast<Index>(ui.texts().size()) == 2 * count);
    }
}

TEST_CASE("a sticky header hides the rows under it, and takes their clicks") {
    ListScene scene({.count = 1000, .selection = uikit::SelectionMode::single});
    scene.list.set_sections([](Index row) { return row / 50 * 50; });
    scene.list.scroll_by(20 * 60);
    scene.ui.frame();
    CHECK(scene.y_of(50) == 0);
    CHECK(!scene.shows(60));
    CHECK(scene.y_of(61) == 20);
    scene.ui.click("row 50");
    CHECK(scene.events.clicked == 50);
    CHECK(scene.list.selection().empty());
}

TEST_CASE("a row may remove itself while it is drawn") {
    ListScene scene({.count = 3, .measured = true});
    scene.style.empty_text = "No mail, 100%";
    scene.draw_row = [&](Index row) {
        CHECK(row < scene.list.count());
        if (ImGui::Button("delete")) scene.list.remove(row);
    };
    scene.ui.frame();
    for (int mail = 0; mail < 3; ++mail) scene.ui.click("delete");
    CHECK(scene.ui.screen() == "No mail, 100%\n");
}

TEST_CASE("a loop that shows an item twice gives each its own ids") {
    ListScene scene({.count = 2, .row_size = 100, .loop = true});
    std::set<ImGuiID> ids;
    scene.draw_row = [&](Index) { ids.insert(ImGui::GetID("button")); };
    scene.ui.frame();
    CHECK(ids.size() == 4);
}

TEST_CASE("a click takes the item that was pressed, though the rows move before the release") {
    ListScene scene({.count = 10, .selection = uikit::SelectionMode::single});
    scene.ui.hover("row 3");
    scene.ui.mouse_down();
    scene.list.insert(0, 2);
    scene.ui.mouse_up();
    CHECK(scene.events.clicked == 5);
    CHECK(scene.list.selection().first() == 5);

    scene.list.remove(5);
    scene.ui.mouse_down();  // soon enough for a double click, but on another item
    scene.ui.mouse_up();
    CHECK(scene.list.selection().first() == 3);
    CHECK(scene.events.activated == uikit::no_row);

    scene.ui.hover("row 7");
    scene.ui.mouse_down();
    scene.list.remove(7);
    scene.ui.mouse_up();
    CHECK(scene.list.selection().first() == 3);
}

TEST_CASE("an activated row is still its item's when the rows change in that frame") {
    for (const bool removes : {false, true}) {
        ListScene scene({.count = 10});
        scene.ui.click("row 9");
        bool done = false;
        scene.draw_row = [&](Index) {
            if (!std::exchange(done, true)) scene.list.remove(removes ? 9 : 0);
        };
        scene.ui.press(test::Key::enter);
        CHECK(scene.events.activated == (removes ? uikit::no_row : 8));
    }
}

}  // namespace
