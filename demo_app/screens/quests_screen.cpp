#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/marks.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/navigation.hpp>

#include <cstddef>
#include <vector>

namespace demo {
namespace {

using namespace ui;

class QuestsScreen final : public Screen {
public:
    using Screen::Screen;

    void draw() override {
        const auto entries = game().quests.entries();
        shown_.clear();
        for (const Stage stage : {Stage::complete, Stage::active, Stage::claimed}) {
            for (std::size_t index = 0; index < entries.size(); ++index) {
                if (game().quests.stage(entries[index]) == stage) shown_.push_back(index);
            }
        }
        rows_.set_count(std::ssize(shown_));
        rows_.set_row_size(em(4));
        const uikit::imgui::ListEvents events = uikit::imgui::list(
            "quests", rows_, [this](uikit::Index row) { draw_quest(quest_in(row)); });
        if (events.hovered != uikit::no_row) see(quest_in(events.hovered));
        if (events.activated != uikit::no_row) send(ClaimQuest{quest_in(events.activated)});
    }

    [[nodiscard]] bool animating() const override { return rows_.animating(); }

private:
    using Stage = Quests::Stage;

    [[nodiscard]] std::size_t quest_in(uikit::Index row) const {
        return shown_[static_cast<std::size_t>(row)];
    }

    void see(std::size_t index) const {
        const uikit::Dot dot = game().quests.entries()[index].dot;
        if (game().services.dots.top(dot).kind == uikit::DotKind::fresh) send(SeeQuest{index});
    }

    void draw_quest(std::size_t index) const {
        const Quests::Entry& entry = game().quests.entries()[index];
        const Stage stage = game().quests.stage(entry);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size = ImGui::GetContentRegionAvail();
        const float right = corner.x + size.x;
        ImGui::GetWindowDrawList()->AddRectFilled(corner, {right, corner.y + size.y}, color::panel,
                                                  em(0.4F));

        ImGui::SetCursorScreenPos({corner.x + em(0.8F), corner.y + em(0.75F)});
        label(tr(entry.quest.title.c_str()), stage == Stage::claimed ? color::muted : color::text);
        if (uikit::imgui::has_focus()) see(index);
        {
            const Sized small(TextSize::small);
            uikit::imgui::badge(game().services.dots, entry.dot,
                                {.place = uikit::imgui::BadgePlace::after, .kinds = quest_marks},
                                translator());
        }
        draw_text({corner.x + em(0.8F), corner.y + em(2.2F)}, color::muted,
                  tr(entry.quest.task.c_str()));

        ImGui::SetCursorScreenPos({right - em(21), corner.y + em(1.1F)});
        amount(content(), entry.quest.reward);

        ImGui::SetCursorScreenPos(
            {right - em(9), corner.y + em(stage == Stage::complete ? 1.1F : 1.5F)});
        if (stage == Stage::complete) {
            if (primary_button(tr("Claim"), em(8, 1.8F))) send(ClaimQuest{index});
        } else if (stage == Stage::claimed) {
            label(tr("Claimed"), color::muted);
        } else {
            draw_progress(entry.quest.goal);
        }
    }

    void draw_progress(const Goal& goal) const {
        const uikit::Count done = game().stats.count(goal.stat);
        meter(static_cast<float>(done) / static_cast<float>(goal.count), em(4.6F), color::blue);
        ImGui::SameLine();
        ImGui::TextDisabled("%s / %s", Grouped(done).c_str(), Grouped(goal.count).c_str());
    }

    std::vector<std::size_t> shown_;  // the quest of each row
    uikit::VirtualList rows_{{.spacing = 8}};
};

}  // namespace

std::unique_ptr<Screen> make_quests_screen(ScreenContext context) {
    return std::make_unique<QuestsScreen>(context);
}

}  // namespace demo
