#pragma once

#include <uikit/inventory/detail/inventory_state.hpp>

#include <cstddef>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

namespace uikit::detail {

/// The order in which a trade's steps run: as they were given, except that a step that is short
/// may have later ones pay for it. It takes memory only once a step is short.
class StepOrder {
public:
    StepOrder(InventoryState& inventory, const TradePlan& plan);

    [[nodiscard]] bool is_done() const noexcept { return step_ == nullptr; }
    [[nodiscard]] const TradeStep& step() const noexcept { return *step_; }
    /// The step's count, less what an opposite move has cancelled.
    [[nodiscard]] Count count() const noexcept {
        return turns_.empty() ? step_->count : turns_[current_].count;
    }
    void advance();

    /// Has a later step make up for some of what the present one lacks: by cancelling it, or by
    /// going first. False if none can.
    bool find_supply(Count lacking);
    /// Whether a step that has not run may take an item out of a bag: with no id, any item.
    [[nodiscard]] bool will_draw_on(BagId bag, ItemId item);

private:
    struct Turn {
        Count count;
        bool has_begun;
        bool has_run;
    };
    /// Steps in their order, of which those before `first` are of no more use.
    struct Queue {
        explicit Queue(std::pmr::memory_resource* memory) : steps(memory) {}

        std::pmr::vector<std::size_t> steps;
        std::size_t first = 0;
    };
    /// From, to and item. No id means any.
    using Route = std::tuple<BagId, BagId, ItemId>;
    static constexpr std::size_t no_step = SIZE_MAX;

    void list_suppliers();
    void go_to(std::size_t step);
    /// The first step on a route that is not `spent` for good, and `delivers` now.
    std::size_t first_on(const Route& route, CallbackRef<bool(const Turn&)> spent);
    [[nodiscard]] bool delivers(const TradeStep& supplier) const;
    bool cancel_opposite_move(Count lacking);
    bool bring_supply_forward();

    InventoryState& inventory_;
    const TradePlan& plan_;
    const TradeStep* step_ = nullptr;
    std::size_t current_ = 0;
    std::size_t reached_ = 0;                // the last step to begin in its own place
    std::pmr::vector<Turn> turns_;           // by step
    std::pmr::vector<std::size_t> waiting_;  // for a supplier, the latest last
    std::pmr::map<Route, Queue> suppliers_;
    // By bag and item, the last step that draws on them. With no id, the step draws on every item.
    std::pmr::map<std::pair<BagId, ItemId>, std::size_t> last_draws_;
};

}  // namespace uikit::detail
