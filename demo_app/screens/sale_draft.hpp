#pragma once

#include <demo_app/game/market.hpp>
#include <uikit/inventory/bag_view.hpp>
#include <uikit/list/selection.hpp>

#include <utility>
#include <vector>

namespace demo {

/// Turns the selected rows of a bag into a sale with its price, over several frames if they are
/// many.
class SaleDraft {
public:
    /// All three must outlive the draft.
    SaleDraft(const Market& market, uikit::BagView& view, const uikit::Selection& selection);

    /// Begins with what is selected now. It begins again whenever that or the rows change.
    void start();
    /// Does a frame's share. Returns true in the frame in which the sale becomes complete, unless
    /// it is empty.
    [[nodiscard]] bool work();
    [[nodiscard]] bool busy() const { return busy_; }

    [[nodiscard]] uikit::Count stacks() const { return std::ssize(sale_.entries); }
    [[nodiscard]] uikit::Count price() const { return price_; }
    [[nodiscard]] SellStacks take() { return std::exchange(sale_, {}); }

private:
    const Market& market_;
    const uikit::BagView& view_;
    const uikit::Selection& selection_;
    std::vector<uikit::RowRange> rows_left_;
    SellStacks sale_;
    uikit::Count price_ = 0;
    bool busy_ = false;
    bool outdated_ = false;
    uikit::Subscriptions changes_;
};

}  // namespace demo
