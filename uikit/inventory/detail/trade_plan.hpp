#pragma once

#include <uikit/inventory/bag.hpp>
#include <uikit/inventory/detail/paged_vector.hpp>

#include <cstdint>
#include <memory_resource>
#include <string>
#include <utility>
#include <vector>

namespace uikit::detail {

struct TradeStep {
    enum class Kind : std::uint8_t {
        add,
        add_stack,
        add_instance,
        remove,
        move,
        move_all,
        clear,
        tidy,
        overflow,  // names where the excess of `from` goes, and does nothing in its turn
        too_many,  // a price times a count was too large
        // The rest act on `entry`.
        remove_entry,
        move_entry,
        place,
        split,
        merge,
        swap,
        set_properties,
    };

    /// Whether the step takes so many of an item from a bag.
    [[nodiscard]] bool takes() const noexcept { return kind == Kind::remove || kind == Kind::move; }
    [[nodiscard]] bool adds() const noexcept {
        return kind == Kind::add || kind == Kind::add_stack || kind == Kind::add_instance;
    }

    Kind kind;
    Slot slot = 0;
    BagId from{};
    BagId to{};
    ItemId item{};
    Count count = 1;
    EntryId entry{};
    EntryId other{};
    SharedProperties properties{};  // to give, or that the stacks to take must have
    std::uint32_t choice = 0;       // in `TradePlan::choices`, from 1
};

/// What a `Trade` is to do. It does not keep the inventory alive, so the inventory can hold one.
struct TradePlan {
    explicit TradePlan(std::pmr::memory_resource* memory)
        : steps(memory), overflows(memory), choices(memory), once(memory) {}
    TradePlan(const TradePlan& other)
        : steps(other.steps),
          overflows(other.overflows, other.overflows.get_allocator()),
          choices(other.choices, other.choices.get_allocator()),
          once(other.once, other.once.get_allocator()),
          marks(other.marks),
          may_merge(other.may_merge) {}
    TradePlan(TradePlan&& other) noexcept = default;

    [[nodiscard]] const StackChoice& choice_of(const TradeStep& step) const {
        static const StackChoice any_stack{};
        return step.choice > 0 ? choices[step.choice - 1] : any_stack;
    }

    PagedVector<TradeStep> steps;
    std::pmr::vector<std::pair<BagId, BagId>> overflows;  // of the steps of that kind
    std::pmr::vector<StackChoice> choices;
    std::pmr::vector<std::pmr::string> once;
    bool marks = true;
    bool may_merge = true;  // no step asks for a stack of its own
};

}  // namespace uikit::detail
