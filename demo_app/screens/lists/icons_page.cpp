#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/screens/lists/relic.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/random.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/list/recycler.hpp>
#include <uikit/task/wait.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;

/// A grid of a million relics with a screenful of icon slots. Each icon takes its own time to load,
/// and its ticket says whether the slot that asked for it still wants it.
class IconsPage final : public Screen {
public:
    explicit IconsPage(ScreenContext context)
        : Screen(context), tasks_(context.tasks, "icon grid") {}

    void draw() override {
        if (uikit::imgui::button(tr("Load again"))) cells_.refresh(0, cells_.count());
        ImGui::SameLine();
        uikit::imgui::text_disabled(
            tr("{0} slots, {1} icons shown, {2} came too late and were dropped",
               static_cast<int>(slots_.size()), shown_, dropped_));

        uikit::ListOptions options = cells_.options();
        options.row_size = options.cell_size = em(4.4F);
        options.spacing = em(0.4F);
        cells_.set_options(options);
        uikit::imgui::grid("relics", cells_, [this](Index cell) { draw_cell(cell); });
        recycler_.update();
    }

    [[nodiscard]] bool animating() const override { return cells_.moving() || !tasks_.empty(); }

private:
    struct Slot {
        Index cell = uikit::no_row;
        std::optional<Relic> icon{};
    };

    void bind(std::size_t slot, Index cell, uikit::Ticket ticket) {
        slots_[slot] = {.cell = cell};
        tasks_.start("icon", load_icon(cell, ticket));
    }

    uikit::Task<> load_icon(Index cell, uikit::Ticket ticket) {
        const auto milliseconds = static_cast<double>(latency_.between(50, 1200));
        co_await uikit::delay(milliseconds / 1000,
                              uikit::TaskClock::real);  // stands for a download
        if (const auto slot = recycler_.cell_of(ticket)) {
            slots_[*slot].icon.emplace(cell);
            ++shown_;
        } else {
            ++dropped_;
        }
    }

    void draw_cell(Index cell) const {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size = ImGui::GetContentRegionAvail();
        const ImVec2 centre{corner.x + size.x / 2, corner.y + em(1.8F)};
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, color::raised,
                             em(0.3F));

        const auto slot = std::find_if(slots_.begin(), slots_.end(), [cell](const Slot& each) {
            return each.cell == cell && each.icon;
        });
        if (slot != slots_.end()) {
            draw_icon(canvas, slot->icon->icon(), {centre.x - em(1.3F), centre.y - em(1.3F)},
                      em(2.6F), slot->icon->color());
        } else {
            canvas.AddCircle(centre, em(0.8F), color::line, 0, 2);
        }
        ImGui::Dummy(size);
        if (ImGui::IsItemHovered()) uikit::imgui::tooltip(Relic(cell).name());

        const Grouped number(cell + 1);
        const float baseline = corner.y + em(3.3F);
        const Sized small(TextSize::small);
        draw_text({centre.x - text_width(number.c_str()) / 2, baseline}, color::muted,
                  number.c_str());
    }

    uikit::VirtualList cells_{{.count = 1'000'000, .cell_size = 80, .stretch = true}};
    std::vector<Slot> slots_;
    uikit::Recycler recycler_{cells_,
                              {.create = [this](std::size_t, int) { slots_.emplace_back(); },
                               .bind = [this](std::size_t slot, Index cell,
                                              uikit::Ticket ticket) { bind(slot, cell, ticket); }}};
    uikit::Random latency_;
    int shown_ = 0;
    int dropped_ = 0;
    uikit::TaskScope tasks_;
};

}  // namespace

std::unique_ptr<Screen> make_icons_page(ScreenContext context) {
    return std::make_unique<IconsPage>(context);
}

}  // namespace demo
