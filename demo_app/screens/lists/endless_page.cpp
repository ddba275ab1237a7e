#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/screens/lists/relic.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>

#include <array>
#include <optional>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;

/// Ten quadrillion rows, and a way to go to any of them.
class EndlessPage final : public Screen {
public:
    using Screen::Screen;

    void draw() override {
        draw_controls();
        rows_.set_row_size(em(1.8F));
        uikit::imgui::list("rows", rows_, draw_row);
    }

    [[nodiscard]] bool animating() const override { return rows_.moving(); }

private:
    static constexpr Index count = 10'000'000'000'000'000;

    /// Digits, however they are grouped.
    static std::optional<Index> row_number(std::string_view typed) {
        Index number = 0;
        for (const char character : typed) {
            if (std::string_view(", '_").find(character) != std::string_view::npos) continue;
            if (character < '0' || character > '9' || number > count) return {};
            number = number * 10 + (character - '0');
        }
        return number >= 1 && number <= count ? std::optional(number) : std::nullopt;
    }

    static void draw_row(Index row) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float height = ImGui::GetContentRegionAvail().y;
        const Grouped number(row + 1);
        draw_text({corner.x + em(11) - text_width(number.c_str()), corner.y + (height - em()) / 2},
                  color::text, number.c_str());
        Relic(row).draw({corner.x + em(12.5F), corner.y}, height);
    }

    void draw_controls() {
        ImGui::SetNextItemWidth(em(13));
        bool go = ImGui::InputTextWithHint("##row", tr("Row number"), typed_.data(), typed_.size(),
                                           ImGuiInputTextFlags_EnterReturnsTrue);
        if (ImGui::IsItemEdited()) refused_ = false;
        ImGui::SameLine();
        go = primary_button(tr("Go to row")) || go;
        if (go) {
            const auto number = row_number(typed_.data());
            refused_ = !number;
            if (number) go_to(*number - 1);
        }
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Last"))) go_to(count - 1);
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Select all"))) rows_.selection().select_all();

        if (refused_) {
            label(tr("Type a whole number from 1 to 10,000,000,000,000,000."), color::red);
        } else {
            uikit::imgui::text_disabled(
                tr("{0} selected", Grouped(rows_.selection().count()).c_str()));
        }
        ImGui::Separator();
    }

    void go_to(Index row) {
        refused_ = false;
        rows_.selection().pick(row);
        rows_.scroll_to(row, uikit::Align::center, 0.4F);
    }

    uikit::VirtualList rows_{{.count = count, .selection = uikit::SelectionMode::multiple}};
    std::array<char, 64> typed_{};
    bool refused_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_endless_page(ScreenContext context) {
    return std::make_unique<EndlessPage>(context);
}

}  // namespace demo
