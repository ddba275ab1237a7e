#include <uikit/inventory/detail/step_order.hpp>

#include <algorithm>

namespace uikit::detail {

StepOrder::StepOrder(InventoryState& inventory, const TradePlan& plan)
    : inventory_(inventory),
      plan_(plan),
      turns_(&inventory.pool),
      waiting_(&inventory.pool),
      suppliers_(&inventory.pool),
      last_draws_(&inventory.pool) {
    go_to(0);
}

void StepOrder::go_to(std::size_t step) {
    current_ = step;
    step_ = step < plan_.steps.size() ? &plan_.steps[step] : nullptr;
    if (step < turns_.size()) turns_[step].has_begun = true;
}

void StepOrder::advance() {
    if (!turns_.empty()) turns_[current_].has_run = true;
    if (!waiting_.empty()) {
        go_to(waiting_.back());
        waiting_.pop_back();
        return;
    }
    ++reached_;
    while (reached_ < turns_.size() && turns_[reached_].has_run) ++reached_;
    go_to(reached_);
}

bool StepOrder::will_draw_on(BagId bag, ItemId item) {
    if (last_draws_.empty()) {
        std::size_t index = 0;
        for (const TradeStep& step : plan_.steps) last_draws_[{step.from, step.item}] = index++;
    }
    const auto is_to_come = [this](const auto& draw) { return draw.second >= reached_; };
    const auto draws_on = [&](BagId from, ItemId drawn) {
        const auto draw = last_draws_.find({from, drawn});
        return draw != last_draws_.end() && is_to_come(*draw);
    };
    // A step that names an entry has no bag, and may name one that this step moves.
    if (!step_->adds() && draws_on({}, {})) return true;
    if (item) return draws_on(bag, item) || draws_on(bag, {});
    return std::any_of(last_draws_.lower_bound({bag, {}}),
                       last_draws_.upper_bound({bag, {UINT32_MAX, UINT32_MAX}}), is_to_come);
}

bool StepOrder::find_supply(Count lacking) {
    if (turns_.empty()) list_suppliers();
    return cancel_opposite_move(lacking) || bring_supply_forward();
}

void StepOrder::list_suppliers() {
    turns_.reserve(plan_.steps.size());
    for (const TradeStep& step : plan_.steps) {
        const std::size_t index = turns_.size();
        turns_.push_back({step.count, index <= current_, index < current_});
        if (index < current_ || !step.to || step.from == step.to) continue;
        const auto list_on = [&](BagId from, ItemId item) {
            suppliers_.try_emplace({from, step.to, item}, &inventory_.pool)
                .first->second.steps.push_back(index);
        };
        if (step.kind == TradeStep::Kind::move) {
            list_on({}, step.item);
            if (!plan_.choice_of(step).filter) list_on(step.from, step.item);
        } else if (step.kind == TradeStep::Kind::move_all) {
            list_on({}, {});
        } else if (const Entry* entry = inventory_.find(step.entry)) {
            list_on({}, entry->item);
        }
    }
}

std::size_t StepOrder::first_on(const Route& route, CallbackRef<bool(const Turn&)> spent) {
    const auto found = suppliers_.find(route);
    if (found == suppliers_.end()) return no_step;
    auto& [steps, first] = found->second;
    for (std::size_t place = first; place < steps.size(); ++place) {
        if (spent(turns_[steps[place]])) {
            if (place == first) ++first;
        } else if (delivers(plan_.steps[steps[place]])) {
            return steps[place];
        }
    }
    return no_step;
}

bool StepOrder::delivers(const TradeStep& supplier) const {
    if (supplier.kind == TradeStep::Kind::move) return true;
    if (supplier.kind == TradeStep::Kind::move_all) {
        return inventory_.find(supplier.from)->holdings.find(step_->item) != nullptr;
    }
    const Entry* entry = inventory_.find(supplier.entry);
    return entry != nullptr && entry->bag != step_->from;
}

/// Paying 120 and getting 100 back needs only 20.
bool StepOrder::cancel_opposite_move(Count lacking) {
    if (step_->kind != TradeStep::Kind::move || plan_.choice_of(*step_).filter) return false;
    const std::size_t back = first_on({step_->to, step_->from, step_->item}, [](const Turn& turn) {
        return turn.has_run || turn.count == 0;
    });
    if (back == no_step) return false;
    const Count part = std::min(lacking, turns_[back].count);
    turns_[back].count -= part;
    turns_[current_].count -= part;
    return true;
}

bool StepOrder::bring_supply_forward() {
    const auto has_begun = [](const Turn& turn) { return turn.has_begun; };
    const std::size_t supplier = std::min(first_on({BagId{}, step_->from, step_->item}, has_begun),
                                          first_on({BagId{}, step_->from, ItemId{}}, has_begun));
    if (supplier == no_step) return false;
    waiting_.push_back(current_);
    go_to(supplier);
    return true;
}

}  // namespace uikit::detail
