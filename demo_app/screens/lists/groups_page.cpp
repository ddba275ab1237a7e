#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/random.hpp>
#include <uikit/imgui/bag_grid.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/imgui/tree.hpp>
#include <uikit/list/grouped_view.hpp>
#include <uikit/search/natural_order.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

namespace demo {
namespace {

using namespace ui;
using uikit::Entry;
using uikit::Index;

/// A warehouse as a grid under a header for each category. Trades, the search and the headers each
/// change the rows, and none of them needs to know of the others.
class GroupsPage final : public Screen {
public:
    explicit GroupsPage(ScreenContext context) : Screen(context) {
        view_.group_by(
            [this](const Entry& entry) { return content().catalog.category_of(entry.item); });
        grid_.cells().show(groups_);
        uikit::ListOptions options = grid_.cells().options();
        options.motion_seconds = 0.2F;
        grid_.cells().set_options(options);
        deliver(120);
    }

    void draw() override {
        if (std::exchange(named_in_, language) != language) sort();
        ImGui::SetNextItemWidth(em(14));
        uikit::imgui::search_box("search", query_, tr("Search"));
        view_.search(query_);
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Deliver more"))) deliver(5);
        ImGui::SameLine();
        uikit::imgui::text_disabled(tr("Double-click a stack to ship it."));

        const auto events =
            uikit::imgui::bag_grid("warehouse", grid_,
                                   {.cell_size = em(3.2F, 3.2F),
                                    .drag_and_drop = false,
                                    .empty_text = tr("Nothing here has that name.")});
        if (const Entry* entry = warehouse_.find(events.activated))
            commit(warehouse_.trade().remove(entry->id));
        animating_ = grid_.cells().animating();
    }

    [[nodiscard]] bool animating() const override { return animating_; }

private:
    static void commit(const uikit::Trade& trade) {
        if (const auto done = trade.commit(); !done) UIKIT_MISTAKE(done.error().message());
    }

    void deliver(int stacks) {
        const auto items = content().catalog.items();
        for (; stacks > 0; --stacks) {
            const uikit::ItemId item = items[static_cast<std::size_t>(random_.below(items.size()))];
            const uikit::Count most =
                std::min<uikit::Count>(content().catalog[item].stack_limit, 99);
            if (item != content().gold) commit(warehouse_.trade().add(bag_, item, most));
        }
    }

    void sort() {
        view_.sort_by_key([this](const Entry& entry) {
            return std::pair(-content().rarity_of(entry.item),
                             uikit::natural_key(content().name_of(entry.item)));
        });
        view_.refilter();
    }

    void draw_header(Index row) const {
        const auto category = static_cast<std::size_t>(groups_.group(row).value_or(0));
        uikit::imgui::tree_row(groups_[row],
                               Content::category_title(content().catalog.categories()[category]));
        ImGui::SameLine();
        label(Grouped(groups_[row].children).c_str(), color::muted);
    }

    void draw_cell(const Entry* entry, ImVec2 size) const {
        if (entry == nullptr) return;
        draw_item(*ImGui::GetWindowDrawList(), content(), entry->item, ImGui::GetCursorScreenPos(),
                  size.x);
    }

    uikit::Inventory warehouse_{content().catalog};
    uikit::BagId bag_ = warehouse_.add_bag("warehouse");
    uikit::BagView view_{warehouse_, bag_, {.text = [this](const Entry& entry) {
                             return content().name_of(entry.item);
                         }}};
    uikit::GroupedView groups_{view_.rows()};
    uikit::imgui::BagGrid grid_{
        warehouse_,
        view_,
        {.cell = [this](const Entry* entry, ImVec2 size) { draw_cell(entry, size); },
         .tooltip = [this](const Entry& entry) { label(content().name_of(entry.item)); },
         .menu = [](const Entry&) { ImGui::CloseCurrentPopup(); },
         .header = [this](Index row) { draw_header(row); }}};
    uikit::Random random_;
    std::string query_;
    std::optional<Language> named_in_;
    bool animating_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_groups_page(ScreenContext context) {
    return std::make_unique<GroupsPage>(context);
}

}  // namespace demo
