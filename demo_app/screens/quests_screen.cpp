#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/marks.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>

#include <algorithm>

namespace demo {
namespace {

using namespace ui;

class QuestsScreen final : public Screen {
public:
    using Screen::Screen;

    void draw() override {
        const auto entries = game().quests.entries();
        for (const Stage stage : {Stage::complete, Stage::active, Stage::claimed}) {
            for (std::size_t index = 0; index < entries.size(); ++index) {
                if (game().quests.stage(entries[index]) == stage) draw_quest(index, stage);
            }
        }
    }

private:
    using Stage = Quests::Stage;

    void draw_quest(std::size_t index, Stage stage) {
        const Quests::Entry& entry = game().quests.entries()[index];
        const uikit::RedDots& dots = game().services.dots;
        const Panel card(entry.claim_key.c_str(), {0, em(4)}, ImGuiWindowFlags_NoScrollbar);
        if (ImGui::IsWindowHovered() && dots.top(entry.dot).kind == uikit::DotKind::fresh)
            send(SeeQuest{index});

        const float width = ImGui::GetWindowWidth();
        label(tr(entry.quest.title.c_str()), stage == Stage::claimed ? color::muted : color::text);
        {
            const Sized small(TextSize::small);
            uikit::imgui::badge(dots, entry.dot,
                                {.place = uikit::imgui::BadgePlace::after, .kinds = quest_marks},
                                translator());
        }
        label(tr(entry.quest.task.c_str()), color::muted);

        ImGui::SetCursorPos({width - em(21), em(1.1F)});
        amount(content(), entry.quest.reward);

        ImGui::SetCursorPos({width - em(9), em(stage == Stage::complete ? 1.1F : 1.5F)});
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
};

}  // namespace

std::unique_ptr<Screen> make_quests_screen(ScreenContext context) {
    return std::make_unique<QuestsScreen>(context);
}

}  // namespace demo
