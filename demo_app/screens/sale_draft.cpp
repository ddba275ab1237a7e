#include <demo_app/screens/sale_draft.hpp>

#include <algorithm>

namespace demo {

SaleDraft::SaleDraft(const Market& market, uikit::BagView& view, const uikit::Selection& selection)
    : market_(market), view_(view), selection_(selection) {
    changes_ += view.rows().subscribe([this] { outdated_ = true; });
    changes_ += selection.subscribe([this] { outdated_ = true; });
}

void SaleDraft::start() {
    busy_ = outdated_ = true;
}

bool SaleDraft::work() {
    if (!busy_) return false;
    if (std::exchange(outdated_, false)) {
        const std::span<const uikit::RowRange> ranges = selection_.ranges();
        rows_left_.assign(ranges.begin(), ranges.end());
        sale_.entries.clear();
        sale_.entries.reserve(static_cast<std::size_t>(selection_.count()));
        price_ = 0;
    }

    constexpr std::size_t rows_in_a_frame = 10'000;
    SellStacks part;
    while (!rows_left_.empty() && part.entries.size() < rows_in_a_frame) {
        uikit::RowRange& range = rows_left_.back();
        part.entries.push_back(view_[--range.end].id);
        if (range.size() == 0) rows_left_.pop_back();
    }
    price_ += std::min(market_.sell_price(part), uikit::unlimited - price_);
    sale_.entries.insert(sale_.entries.end(), part.entries.begin(), part.entries.end());
    busy_ = !rows_left_.empty();
    return !busy_ && stacks() > 0;
}

}  // namespace demo
