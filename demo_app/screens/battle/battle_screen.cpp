#include <demo_app/screens/battle/battle_choice.hpp>
#include <demo_app/screens/battle/replay_list.hpp>
#include <demo_app/screens/battle/stage.hpp>
#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <optional>

namespace demo {
namespace {

class BattleScreen final : public Screen {
public:
    explicit BattleScreen(ScreenContext context)
        : Screen(context),
          ending_(context.bus.subscribe<MatchEnding>([this] { stage_.reset(); })) {}

    void opened(std::string_view /*section*/) override {
        if (resume_ && stage_) send(PauseBattle{false});
        resume_ = false;
        if (!stage_) return;
        take_selection();
        stage_->cue = Stage::Cue::none;
    }

    /// Nobody loses a battle while looking at the bag.
    void closed() override {
        resume_ = game().arena.running();
        if (resume_) send(PauseBattle{});
        if (!stage_) return;
        const Figure* subject = stage_->subject();
        send(SelectUnit{subject != nullptr ? subject->view.id : Entity{}});
    }

    [[nodiscard]] bool animating() const override {
        return game().arena.running() || game().arena.busy() || (stage_ && stage_->busy());
    }

    void draw() override {
        if (game().arena.match() == nullptr) return draw_battle_choice(context(), replays_);
        if (!stage_) {
            stage_.emplace(context(), *game().arena.match());
            take_selection();
        }
        // A new battle destroys the stage, so it waits until nothing is drawing that.
        std::optional<StartBattle> request = draw_toolbar();
        start_focus_here();  // unless the stage has a better place for it
        if (draw_stage(*stage_)) {
            request.emplace();
            if (!stage_->match.scenario.empty()) request->scenario = stage_->match.scenario;
        }
        if (request) send(*request);
        if (const auto replay = replays_.draw()) send(*replay);
    }

private:
    /// A group stays selected if the inspector is still on one of its units.
    void take_selection() {
        if (stage_->selection.contains(key_of(stage_->match.selected))) return;
        stage_->selection.clear();
        stage_->focus(stage_->match.selected);
    }

    static float side_width() {
        return std::clamp(ImGui::GetWindowWidth() * 0.27F, ui::em(14.5F), ui::em(22));
    }

    std::optional<StartBattle> draw_toolbar() {
        const char* view = tr("View");
        const char* save = tr("Save replay");
        const char* open = tr("Replays");
        const char* fresh = tr("New battle");
        const ImGuiStyle& style = ImGui::GetStyle();
        const float buttons = ui::text_width(view) + ui::text_width(save) + ui::text_width(open) +
                              ui::text_width(fresh) + 8 * style.FramePadding.x +
                              3 * style.ItemSpacing.x;
        draw_armies(*stage_, ImGui::GetContentRegionAvail().x - std::max(buttons, side_width()) -
                                 style.ItemSpacing.x);
        ui::same_line_at_right(buttons);
        if (ImGui::Button(view)) ImGui::OpenPopup("view");
        draw_view_menu(*stage_);
        ImGui::SameLine();
        if (ImGui::Button(save)) send(SaveReplay{});
        ImGui::SameLine();
        if (ImGui::Button(open)) replays_.open(game().arena);
        ImGui::SameLine();
        if (ImGui::Button(fresh)) ImGui::OpenPopup("scenarios");
        return draw_scenario_menu();
    }

    static void draw_view_menu(Stage& stage) {
        if (!ImGui::BeginPopup("view")) return;
        ImGui::Checkbox(uikit::imgui::Label(tr("Grid")).c_str(), &stage.overlays.grid);
        ImGui::Checkbox(uikit::imgui::Label(tr("Paths")).c_str(), &stage.overlays.paths);
        ImGui::Checkbox(uikit::imgui::Label(tr("Ranges")).c_str(), &stage.overlays.ranges);
        ImGui::Separator();
        if (uikit::imgui::selectable(tr("Follow the fighting"), stage.camera.following()))
            stage.camera.resume_following();
        if (uikit::imgui::selectable(tr("Show the whole field"))) stage.camera.show_all();
        constexpr auto stay = ImGuiSelectableFlags_DontClosePopups;
        const Figure* subject = stage.subject();
        const ImVec2 anchor =
            subject != nullptr ? stage.camera.to_screen(subject->motion.to) : stage.camera.middle();
        if (uikit::imgui::selectable(tr("Zoom in"), false, stay)) stage.camera.zoom(1.5F, anchor);
        if (uikit::imgui::selectable(tr("Zoom out"), false, stay))
            stage.camera.zoom(1 / 1.5F, anchor);
        ImGui::EndPopup();
    }

    [[nodiscard]] std::optional<StartBattle> draw_scenario_menu() const {
        if (!ImGui::BeginPopup("scenarios")) return std::nullopt;
        std::optional<StartBattle> request;
        for (const Scenario& scenario : content().scenarios) {
            if (uikit::imgui::selectable(
                    sim_bridge::battle_view::name_of(scenario.rules->name, translator())))
                request = StartBattle{scenario.id};
        }
        ImGui::EndPopup();
        return request;
    }

    /// Returns whether the player wants to fight again.
    static bool draw_stage(Stage& stage) {
        constexpr ImGuiWindowFlags fixed =
            ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
        const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
        ImGui::BeginChild("main", {-side_width() - spacing.x, 0}, false, fixed);
        const float bars = skill_bar_height(stage) + ImGui::GetFrameHeight() + 2 * spacing.y;
        ImGui::BeginChild("field", {0, -bars}, false, fixed);
        draw_field(stage);
        const bool again = draw_result(stage);
        ImGui::EndChild();
        draw_skill_bar(stage);
        draw_target_menu(stage);
        draw_transport(stage);
        ImGui::EndChild();
        ImGui::SameLine();
        draw_side_panel(stage);
        return again;
    }

    std::optional<Stage> stage_;
    ReplayList replays_;
    bool resume_ = false;
    uikit::Subscription ending_;
};

}  // namespace

std::unique_ptr<Screen> make_battle_screen(ScreenContext context) {
    return std::make_unique<BattleScreen>(context);
}

}  // namespace demo
