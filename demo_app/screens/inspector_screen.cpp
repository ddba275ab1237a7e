#include <demo_app/screens/battle/battle_choice.hpp>
#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/widgets.hpp>
#include <sim_bridge/battle_view/log_panel.hpp>
#include <sim_bridge/battle_view/why_panels.hpp>
#include <sim_bridge/inspector/inspector.hpp>
#include <uikit/imgui/text.hpp>

#include <memory>

namespace demo {
namespace {

/// The generic inspector on the current battle, with the stock battle's own panels as extra tabs.
class InspectorScreen final : public Screen {
public:
    explicit InspectorScreen(ScreenContext context)
        : Screen(context),
          ending_(context.bus.subscribe<MatchEnding>([this] { tools_.reset(); })) {}

    void opened(std::string_view /*section*/) override {
        if (tools_) take_selection();
    }

    void closed() override {
        if (game().arena.match() != nullptr) send(PauseBattle{});
        if (tools_) send(SelectUnit{selected_unit()});
    }

    void draw() override {
        BattleTimeline* timeline = game().arena.inspected();
        if (timeline == nullptr) return draw_battle_choice(context(), replays_);
        if (!tools_) {
            tools_ = std::make_unique<Tools>(*timeline);
            take_selection();
        }

        tools_->inspector.set_translator(translator());
        log_is_behind_ = false;
        const ui::Panel panel("inspector");
        const ui::Sized small(ui::TextSize::small);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ui::em(0.3F, 0.25F));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ui::em(0.4F, 0.3F));
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ui::em(0.3F, 0.12F));
        tools_->inspector.draw_with([&] {
            draw_tab(uikit::translatable("Why"), &InspectorScreen::draw_why);
            draw_tab(uikit::translatable("Log"), &InspectorScreen::draw_log);
        });
        ImGui::PopStyleVar(3);
    }

    [[nodiscard]] bool animating() const override {
        return game().arena.running() || (tools_ && tools_->inspector.busy()) || log_is_behind_;
    }

private:
    struct Tools {
        explicit Tools(BattleTimeline& timeline) : inspector(timeline), log(timeline) {}

        sim_bridge::Inspector inspector;
        sim_bridge::battle_view::CombatLog log;
    };

    void select(sim_bridge::Entity unit) {
        if (!unit) return tools_->inspector.select("");
        tools_->inspector.select_entity("units", unit.to_uint64());
    }

    [[nodiscard]] sim_bridge::Entity selected_unit() const {
        const auto id = tools_->inspector.selected_entity("units");
        const auto unit = id ? sim_bridge::Entity::from_uint64(*id) : sim_bridge::Entity{};
        return game().arena.match()->sim().unit(unit) ? unit : sim_bridge::Entity{};
    }

    /// A selection that is no unit stays, unless the Battle screen has chosen one since.
    void take_selection() {
        const sim_bridge::Entity unit = game().arena.match()->selected;
        if (unit != selected_unit()) select(unit);
    }

    void draw_tab(const char* title, void (InspectorScreen::*draw_page)(const Match&)) {
        if (!ImGui::BeginTabItem(uikit::imgui::Label(tr(title), title).c_str())) return;
        if (ImGui::BeginChild("page")) (this->*draw_page)(*game().arena.match());
        ImGui::EndChild();
        ImGui::EndTabItem();
    }

    void draw_why(const Match& match) {
        if (const sim_bridge::Entity unit = selected_unit()) {
            sim_bridge::battle_view::draw_why(match.words(), unit);
        } else {
            ui::paragraph(tr("Select a unit under Entities or in the Log."));
        }
    }

    void draw_log(const Match& match) {
        const auto picked = draw_combat_log(tools_->log, match.words(), selected_unit());
        log_is_behind_ = tools_->log.busy();
        if (!picked) return;
        send(SeekBattle{picked->tick});
        if (picked->unit) select(picked->unit);
    }

    std::unique_ptr<Tools> tools_;
    ReplayList replays_;
    bool log_is_behind_ = false;
    uikit::Subscription ending_;
};

}  // namespace

std::unique_ptr<Screen> make_inspector_screen(ScreenContext context) {
    return std::make_unique<InspectorScreen>(context);
}

}  // namespace demo
