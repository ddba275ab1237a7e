#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/screens/lists/relic.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/random.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;

/// The loot of each floor of a tower, under a header that stays in view.
class SectionsPage final : public Screen {
public:
    explicit SectionsPage(ScreenContext context) : Screen(context) {
        uikit::Random random;
        for (int floor = 0; floor < 100; ++floor) {
            headers_.push_back(rows_.count());
            rows_.insert(rows_.count(), 1 + random.between(3, 18));
        }
        rows_.set_sections([this](Index row) { return headers_[floor_of(row)]; });
    }

    void draw() override {
        ImGui::AlignTextToFramePadding();
        label(tr("Go to floor"), color::muted);
        for (const std::size_t floor : {1U, 25U, 50U, 75U, 100U}) {
            ImGui::SameLine();
            if (ImGui::Button(Grouped(static_cast<Index>(floor)).c_str())) {
                rows_.scroll_to(headers_[floor - 1], uikit::Align::start, 0.5F);
            }
        }
        rows_.set_row_size(em(1.8F));
        uikit::imgui::list("floors", rows_, [this](Index row) { draw_row(row); });
    }

    [[nodiscard]] bool animating() const override { return rows_.moving(); }

private:
    [[nodiscard]] std::size_t floor_of(Index row) const {
        const auto after = std::upper_bound(headers_.begin(), headers_.end(), row);
        return static_cast<std::size_t>(after - headers_.begin()) - 1;
    }

    void draw_row(Index row) const {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size = ImGui::GetContentRegionAvail();
        if (!rows_.is_header(row)) {
            Relic(row).draw({corner.x + em(1), corner.y}, size.y);
            return;
        }
        ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                                                  color::raised, em(0.2F));
        ImGui::SetCursorScreenPos({corner.x + em(0.5F), corner.y + (size.y - em()) / 2});
        uikit::imgui::text(tr("Floor {0}", static_cast<int>(floor_of(row)) + 1));
    }

    std::vector<Index> headers_;
    uikit::VirtualList rows_{{.selection = uikit::SelectionMode::single}};
};

}  // namespace

std::unique_ptr<Screen> make_sections_page(ScreenContext context) {
    return std::make_unique<SectionsPage>(context);
}

}  // namespace demo
