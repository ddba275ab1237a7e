#include <uikit/imgui/list.hpp>
#include <uikit/imgui/table.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/list/sorted_view.hpp>

#include <imgui.h>

#include <array>
#include <cstdio>
#include <string>
#include <type_traits>
#include <vector>

struct Item {
    std::string name;
    int price;
};

struct ShopWindow {
    ShopWindow() { rows.show(view); }
    // The view's functions capture `this`, so the window must not move.
    ShopWindow(const ShopWindow&) = delete;
    ShopWindow& operator=(const ShopWindow&) = delete;

    void draw() {
        uikit::imgui::list(
            "ledger", ledger,
            [](uikit::Index i) { ImGui::Text("Sale %lld", static_cast<long long>(i)); },
            {.size = {0, 120}});

        uikit::imgui::search_box("find", query);
        view.search(query);

        static constexpr std::array<uikit::imgui::Column, 2> columns{
            {{.title = "Item"}, {.title = "Price", .width = 60, .sorted_at_first = true}}};
        const auto draw_cell = [this](uikit::Index row, int column) {
            const Item& item = items[view.item(row)];
            if (column == 0) uikit::imgui::text(item.name);
            if (column == 1) ImGui::Text("%d", item.price);
        };
        const auto sort = [this](uikit::imgui::SortOrder order) {
            const auto less = [this, order](std::size_t a, std::size_t b) {
                if (order.column == 1) return items[a].price < items[b].price;
                return items[a].name < items[b].name;
            };
            view.sort_by(less, {.descending = order.descending});
        };
        const auto events = uikit::imgui::table("stock", rows, columns, draw_cell, sort);
        if (const auto item = view.find_item(events.activated)) set_price(*item, 0);
    }

    void set_price(std::size_t item, int price) {
        items[item].price = price;
        view.changed(item);  // one row moves, and its selection with it
    }

    uikit::VirtualList ledger{{.count = 10'000'000'000'000'000, .row_size = 24}};

    std::vector<Item> items{{"Iron sword", 120}, {"Shield", 90}, {"Wooden SWORD", 15}};
    std::string query;
    uikit::SortedView view{
        {.count = items.size(), .text = [this](std::size_t item) { return items[item].name; }}};
    uikit::VirtualList rows{{.row_size = 24, .selection = uikit::SelectionMode::single}};
};

static_assert(!std::is_move_constructible_v<ShopWindow> && !std::is_move_assignable_v<ShopWindow>);

// A game has its own frame loop and renderer. This one draws to nowhere.
int main() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {640, 480};
    io.IniFilename = nullptr;
    io.Fonts->Build();

    ShopWindow shop;
    shop.ledger.scroll_to(9'999'999'999'999'999, uikit::Align::end);
    shop.query = "sword";
    for (int frame = 0; frame < 2; ++frame) {
        ImGui::NewFrame();
        ImGui::SetNextWindowSize({400, 400});
        ImGui::Begin("Shop");
        shop.draw();
        ImGui::End();
        ImGui::Render();
        std::printf("cheapest: %s\n", shop.items[shop.view.item(0)].name.c_str());
        shop.set_price(0, 10);
    }
    std::printf("ledger starts at %lld\n", static_cast<long long>(shop.ledger.visible().first));
    ImGui::DestroyContext();
}
