#include <tests/imgui/list_scene.hpp>
#include <tests/support/allocations.hpp>
#include <uikit/imgui/list.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace {

using uikit::Index;

/// A list whose rows show the numbers of their items, which the player can reorder.
struct ItemScene : test::ListScene {
    explicit ItemScene(const uikit::ListOptions& options)
        : ListScene(options), items(static_cast<std::size_t>(options.count)) {
        std::iota(items.begin(), items.end(), 0);
        draw_row = [this](Index row) {
            test::draw_row_name(items.at(static_cast<std::size_t>(row)));
        };
        style.reorder = true;
        ui.frame();
    }

    void remove(Index row) {
        items.erase(items.begin() + row);
        list.remove(row);
    }
    void insert(Index row, Index item) {
        items.insert(items.begin() + row, item);
        list.insert(row);
    }
    unsigned alpha_of(Index item) {
        return ui.find(test::row_name(item)).color >> IM_COL32_A_SHIFT;
    }

    std::vector<Index> items;
    Index dropped_at = uikit::no_row;
    uikit::Subscription drags = list.subscribe<uikit::RowDragged>([this](uikit::RowDragged drag) {
        const Index item = items.at(static_cast<std::size_t>(drag.from));
        items.erase(items.begin() + drag.from);
        items.insert(items.begin() + drag.to, item);
        list.move(drag.from, drag.to);
    });
    uikit::Subscription drops =
        list.subscribe<uikit::RowDropped>([this](uikit::RowDropped drop) { dropped_at = drop.to; });
};

TEST_CASE("a removed row fades out with no call to draw it, and a new one fades in") {
    ItemScene scene({.count = 5, .row_size = 40, .motion_seconds = 0.2F});
    scene.remove(2);
    scene.insert(4, 9);
    scene.ui.frame(3);
    CHECK(scene.y_of(2) == 80);
    CHECK(scene.alpha_of(2) == 191);
    CHECK(scene.alpha_of(9) == 63);
    CHECK(scene.y_of(3) > 80);
    CHECK(scene.y_of(3) < 120);
    scene.ui.frame(9);
    CHECK(!scene.shows(2));
    CHECK(scene.alpha_of(9) == 255);
    CHECK(scene.y_of(3) == 80);
    CHECK(!scene.list.animating());
}

TEST_CASE("when a row removes a later one as it is drawn, no row jumps or blinks") {
    ItemScene scene({.count = 5, .row_size = 40, .motion_seconds = 0.2F});
    scene.draw_row = [&](Index row) {
        test::draw_row_name(scene.items.at(static_cast<std::size_t>(row)));
        if (scene.items.size() == 5) scene.remove(2);
    };
    scene.ui.frame();
    CHECK(scene.y_of(2) == 80);
    CHECK(scene.y_of(3) == 120);
    scene.ui.frame();
    CHECK(scene.y_of(2) == 80);
}

TEST_CASE("a warm frame of rows that arrive, leave and move allocates nothing") {
    ItemScene scene({.count = 30, .row_size = 40, .motion_seconds = 0.2F});
    scene.list.set_keys({.key_of = [&](Index row) {
        return static_cast<uikit::RowKey>(scene.items.at(static_cast<std::size_t>(row)));
    }});
    const auto churn = [&] {
        for (int round = 0; round < 3; ++round) {
            scene.remove(2);
            scene.ui.frame(13);
            scene.insert(2, 2);
            scene.ui.frame(13);
        }
    };
    churn();
    const test::Allocations allocations;
    churn();
    CHECK(allocations.count() == 0);
}

TEST_CASE("dragging a row of a short list reorders it, and Escape puts it back") {
    ItemScene scene({.count = 4, .row_size = 40});
    scene.ui.drag({50, 10}, {50, 95}, 8);
    CHECK(scene.items == std::vector<Index>{1, 2, 0, 3});
    CHECK(scene.dropped_at == 2);
    CHECK(scene.events.clicked == uikit::no_row);

    scene.ui.move_mouse({50, 130});
    scene.ui.mouse_down();
    scene.ui.move_mouse({50, 17});
    CHECK(scene.items == std::vector<Index>{3, 1, 2, 0});
    CHECK(scene.y_of(3) == 7);
    scene.ui.press(test::Key::escape);
    scene.ui.mouse_up();
    CHECK(scene.items == std::vector<Index>{1, 2, 0, 3});
    CHECK(scene.dropped_at == 2);
}

TEST_CASE("in a long list a drag scrolls, and a long press picks the row up") {
    ItemScene scene({.count = 100, .row_size = 40, .glide_seconds = 0});
    scene.ui.drag({50, 290}, {50, 210});
    CHECK(scene.list.offset_of(0) == -80);
    CHECK(std::ranges::is_sorted(scene.items));

    scene.ui.mouse_down();
    scene.ui.frame(30);
    REQUIRE(scene.list.held() == 7);
    scene.ui.move_mouse({50, 399});
    scene.ui.frame(60);
    scene.ui.mouse_up();
    CHECK(scene.dropped_at > 20);
    CHECK(scene.items.at(static_cast<std::size_t>(scene.dropped_at)) == 7);
}

TEST_CASE("an empty list can be pulled to refresh") {
    test::ListScene scene({.pull_to_refresh = 40});
    scene.style.empty_text = "No mail";
    scene.ui.frame();
    const float y = scene.ui.find("No mail").min.y;
    scene.ui.drag({50, 50}, {50, 250});
    scene.ui.frame(31);
    CHECK(scene.list.refreshing());
    CHECK(scene.ui.find("No mail").min.y == y + 40);
}

}  // namespace
