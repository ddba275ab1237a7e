#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/screens/lists/relic.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;

/// Cards that go round without end, and come to rest with one in the middle.
class CarouselPage final : public Screen {
public:
    explicit CarouselPage(ScreenContext context) : Screen(context) {
        cards_.scroll_to(0, uikit::Align::center);
    }

    void draw() override {
        label(tr("Drag, fling, turn the wheel, click a card or use the arrows."), color::muted);
        middle_ = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x / 2;
        cards_.set_row_size(em(12));
        const auto events = uikit::imgui::list(
            "cards", cards_, [this](Index card) { draw_card(card); }, {.size = {0, em(17)}});
        if (events.clicked != uikit::no_row) {
            cards_.scroll_to(events.clicked, uikit::Align::center, turn_seconds);
        }

        ImGui::SetCursorScreenPos(
            {middle_ - em(6) - ImGui::GetStyle().ItemSpacing.x / 2, ImGui::GetCursorScreenPos().y});
        if (uikit::imgui::button(tr("Previous"), {em(6), 0})) cards_.step(-1, turn_seconds);
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Next"), {em(6), 0})) cards_.step(1, turn_seconds);
    }

    [[nodiscard]] bool animating() const override { return cards_.moving(); }

private:
    static constexpr float turn_seconds = 0.35F;

    void draw_card(Index card) const {
        const Relic relic(card);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size = ImGui::GetContentRegionAvail();
        const ImVec2 centre{corner.x + size.x / 2, corner.y + size.y / 2};
        const float closeness = std::max(1 - std::abs(centre.x - middle_) / size.x, 0.0F);
        const float scale = 0.78F + 0.18F * closeness;

        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        const ImVec2 min{centre.x - size.x * scale / 2, centre.y - size.y * scale / 2};
        const ImVec2 max{centre.x + size.x * scale / 2, centre.y + size.y * scale / 2};
        canvas.AddRectFilled(min, max, mix(color::raised, relic.color(), 0.15F * closeness),
                             em(0.6F));
        canvas.AddRect(min, max, mix(color::line, relic.color(), closeness), em(0.6F), 0, 2.0F);
        const float picture = em(7) * scale;
        draw_icon(canvas, relic.icon(), {centre.x - picture / 2, centre.y - picture * 0.75F},
                  picture, relic.color());
        draw_text({centre.x - text_width(relic.name()) / 2, centre.y + picture * 0.45F},
                  color::text, relic.name());
        ImGui::SetCursorScreenPos({min.x + em(0.7F), min.y + em(0.5F)});
        ImGui::TextDisabled("%d / %d", static_cast<int>(card) + 1,
                            static_cast<int>(cards_.count()));
    }

    uikit::VirtualList cards_{{.count = 9,
                               .axis = uikit::Axis::horizontal,
                               .loop = true,
                               .snap = uikit::Align::center,
                               .glide_seconds = 0.7F}};
    float middle_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_carousel_page(ScreenContext context) {
    return std::make_unique<CarouselPage>(context);
}

}  // namespace demo
