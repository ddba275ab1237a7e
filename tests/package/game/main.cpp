// The main job: a battle drops loot into a bag, which lights a red dot, and ImGui draws it all.

#include <sim_bridge/battle/battle.hpp>
#include <sim_bridge/content/scenario.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/inventory/inventory.hpp>
#include <uikit/tables/xlsx/xlsx.hpp>

#include <imgui.h>

#include <cstdio>

namespace {

namespace battle = sim_bridge::battle;

std::vector<battle::Loot> fight(const char* scenario) {
    auto played = *battle::Battle::create({.rules = *battle::load_scenario(scenario), .seed = 7});
    while (!played.finished() && played.tick() < 20'000) played.step();
    return played.loot();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::vector<battle::Loot> loot = fight(argv[1]);
    uikit::Catalog catalog;
    for (const battle::Loot& drop : loot) static_cast<void>(*catalog.add({.key = drop.item}));

    uikit::Inventory inventory(catalog);
    const auto bag = inventory.add_bag("bag", {.slots = 100});
    uikit::RedDots dots;
    int fresh = 0;
    const auto dot = dots.add_module("bag", [&] { return fresh; });
    const auto watch = inventory.subscribe([&](const uikit::ChangeSet& changes) {
        fresh += static_cast<int>(changes.items.size());
        dots.mark_dirty(dot);
    });
    for (const battle::Loot& drop : loot) {
        if (!inventory.trade().add(bag, catalog.find(drop.item), drop.count).commit()) return 1;
    }
    dots.flush();

    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {640, 480};
    io.IniFilename = nullptr;
    io.Fonts->Build();
    ImGui::NewFrame();
    ImGui::SetNextWindowSize({400, 400});
    ImGui::Begin("Menu");
    ImGui::Button("Bag");
    const bool lit = uikit::imgui::badge(dots, dot);
    uikit::VirtualList rows({.count = fresh, .row_size = 24});
    uikit::imgui::list("loot", rows, [&](uikit::Index row) {
        uikit::imgui::text(loot[static_cast<std::size_t>(row)].item);
    });
    ImGui::End();
    ImGui::Render();
    ImGui::DestroyContext();

    const auto table =
        uikit::tables::load_table(argv[2], {}, {.workbooks = uikit::tables::xlsx_reader()});
    std::printf("%d kinds of loot, the dot is %s, %d rows in the workbook\n", fresh,
                lit ? "lit" : "off", static_cast<int>(table->size()));
}
