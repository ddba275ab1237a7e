#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/screens/lists/relic.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/table.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/list/sorted_view.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;

/// 50,000 lots at auction, sorted by any column and searched as you type. A bid moves one row.
class TablePage final : public Screen {
public:
    explicit TablePage(ScreenContext context) : Screen(context) { rows_.show(view_); }

    void draw() override {
        if (named_in_ != language) name_lots();

        ImGui::SetNextItemWidth(em(14));
        uikit::imgui::search_box("search", query_, tr("Search"));
        view_.search(query_);
        ImGui::SameLine();
        uikit::imgui::text_disabled(tr("{0} lots", Grouped(view_.count()).c_str()));

        const std::array<uikit::imgui::Column, 4> columns{{
            {.title = tr("Lot"), .width = em(5), .sorted_at_first = true},
            {.title = tr("Name")},
            {.title = tr("Price"), .width = em(6)},
            {.width = em(5), .sortable = false},
        }};
        rows_.set_row_size(ImGui::GetFrameHeight() + em(0.2F));
        uikit::imgui::table(
            "lots", rows_, columns,
            [this](Index row, int column) { draw_cell(view_.item(row), column); },
            [this](uikit::imgui::SortOrder order) { sort(order); },
            {.empty_text = tr("No lot has that name.")});

        if (bid_) {
            lots_[*bid_].price += lots_[*bid_].price / 10;
            view_.changed(*bid_);
            bid_.reset();
        }
    }

    [[nodiscard]] bool animating() const override { return rows_.moving(); }

private:
    enum Column { number_column, name_column, price_column };

    struct Lot {
        Relic relic;
        Index price;
    };

    void name_lots() {
        named_in_ = language;
        for (std::size_t lot = 0; lot < 50'000; ++lot) {
            const Relic relic(static_cast<Index>(lot));
            if (lot == lots_.size()) lots_.push_back({relic, relic.price()});
            lots_[lot].relic = relic;
        }
        view_.reset(lots_.size());
    }

    void sort(uikit::imgui::SortOrder order) {
        view_.sort_by(
            [this, column = order.column](std::size_t a, std::size_t b) {
                if (column == name_column) return lots_[a].relic.name() < lots_[b].relic.name();
                return column == price_column ? lots_[a].price < lots_[b].price : a < b;
            },
            {.descending = order.descending});
    }

    void draw_cell(std::size_t lot, int column) {
        constexpr Index highest_price = 1'000'000'000;
        if (column == number_column) {
            label(Grouped(static_cast<Index>(lot) + 1).c_str(), color::muted);
        } else if (column == name_column) {
            lots_[lot].relic.draw(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail().y);
        } else if (column == price_column) {
            label(Grouped(lots_[lot].price).c_str());
        } else if (lots_[lot].price < highest_price && uikit::imgui::button(tr("Bid"))) {
            bid_ = lot;
        }
    }

    std::vector<Lot> lots_;
    std::optional<Language> named_in_;
    std::optional<std::size_t> bid_;
    std::string query_;
    uikit::SortedView view_{{.text = [this](std::size_t lot) { return lots_[lot].relic.name(); }}};
    uikit::VirtualList rows_{{.selection = uikit::SelectionMode::multiple, .follow_start = true}};
};

}  // namespace

std::unique_ptr<Screen> make_table_page(ScreenContext context) {
    return std::make_unique<TablePage>(context);
}

}  // namespace demo
