#pragma once

#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/client.hpp>

#include <cmath>
#include <optional>

namespace test {

namespace battle = sim_bridge::battle;

/// The client on its battle screen, paused in the first second of the skirmish.
struct BattleClient {
    explicit BattleClient(uikit::Slot bag_slots = 100)
        : ui({.game = {.bag_slots = bag_slots, .replay_folder = folder.path()}}) {
        ui.click("To battle");
        ui.click("Start");
        ui.click("Pause");
        ui.click("View");
        ui.click("Show the whole field");
    }

    [[nodiscard]] const demo::Match& match() { return *ui.game().arena.match(); }
    [[nodiscard]] battle::UnitView unit(std::string_view type) {
        std::optional<battle::UnitView> first;
        match().sim().each_unit([&](const battle::UnitView& view) {
            if (!first && view.rule->name.id == type) first = view;
        });
        return first.value();
    }
    /// Where a point is on the screen while the whole field is shown. The ground is the one thing
    /// that is clipped to a box of the map's shape.
    ImVec2 pixel(sim_bridge::Vec2 point) {
        const auto width = static_cast<float>(match().sim().map().width());
        const auto height = static_cast<float>(match().sim().map().height());
        const ImDrawData& drawn = *ImGui::GetDrawData();
        for (int list = 0; list < drawn.CmdListsCount; ++list) {
            for (const ImDrawCmd& command : drawn.CmdLists[list]->CmdBuffer) {
                const ImVec4 box = command.ClipRect;
                const float scale = (box.z - box.x) / width;
                if (scale < 5 || std::abs(box.w - box.y - height * scale) > 0.1F) continue;
                return {box.x + static_cast<float>(to_double(point.x)) * scale,
                        box.y + static_cast<float>(to_double(point.y)) * scale};
            }
        }
        FAIL("the whole field is not on the screen");
        return {};
    }
    /// Plays ticks without drawing them.
    void step_until(const auto& done) {
        while (!done()) {
            REQUIRE_FALSE(match().timeline.at_end());
            ui.app().context().send(demo::StepBattle{});
        }
        ui.frame(3);
    }

    TempFolder folder;
    Client ui;
};

}  // namespace test
