#pragma once

#include <uikit/inventory/detail/stack_order.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory_resource>
#include <utility>
#include <vector>

namespace uikit::detail {

/// What a bag has of one item. Stacks that may merge are filed together, so no search for one
/// passes over the others.
struct Holding {
    Holding(ItemId id, std::pmr::memory_resource* memory)
        : item(id), plain(memory), with_properties(memory), instances(memory) {}

    /// The stacks that have these properties and are not instances. Null or empty if there are
    /// none.
    [[nodiscard]] const StackOrder* stacks_with(const SharedProperties& properties) const;
    /// Where a linked entry is filed.
    [[nodiscard]] StackOrder& order_of(const Entry& entry);

    ItemId item;
    Count count = 0;
    Slot entries = 0;
    std::uint32_t category = 0;  ///< As the catalog has it, and so is `micro_weight`.
    double micro_weight = 0;
    StackOrder plain;
    std::pmr::map<SharedProperties, StackOrder> with_properties;
    StackOrder instances;
};

/// A bag's holdings, by item. They never move. Every edit of an entry starts here, and this flat
/// table takes a third of the time of a `std::unordered_map`.
class Holdings {
public:
    explicit Holdings(std::pmr::memory_resource* memory) : table_(memory), all_(memory) {}
    Holdings(Holdings&& other) noexcept = default;
    ~Holdings();

    [[nodiscard]] Holding* find(ItemId item) const noexcept {
        if (table_.empty()) return nullptr;
        const Cell& cell = table_[cell_of(item.index)];
        return cell.holding != nullptr && cell.holding->item == item ? cell.holding : nullptr;
    }
    /// The item must have no holding yet.
    Holding& add(ItemId item);
    void remove(Holding& holding) noexcept;

    /// In no set order.
    [[nodiscard]] auto begin() const noexcept { return all_.begin(); }
    [[nodiscard]] auto end() const noexcept { return all_.end(); }
    [[nodiscard]] std::size_t size() const noexcept { return all_.size(); }
    [[nodiscard]] std::pmr::memory_resource* memory() const noexcept {
        return all_.get_allocator().resource();
    }

private:
    struct Cell {
        Holding* holding = nullptr;
        std::uint32_t item = 0;   // the id's index
        std::uint32_t place = 0;  // in `all_`
    };

    [[nodiscard]] std::size_t home_of(std::uint32_t item) const noexcept {
        const std::uint32_t scattered = item * 0x9E37'79B9U;
        return static_cast<std::size_t>(std::uint64_t{scattered} * table_.size() >> 32U);
    }
    /// The item's cell, or the empty one where it would go.
    [[nodiscard]] std::size_t cell_of(std::uint32_t item) const noexcept {
        std::size_t cell = home_of(item);
        while (table_[cell].holding != nullptr && table_[cell].item != item) {
            cell = (cell + 1) & (table_.size() - 1);
        }
        return cell;
    }

    std::pmr::vector<Cell> table_;  // a power of two of them, and at most half in use
    std::pmr::vector<Holding*> all_;
};

}  // namespace uikit::detail
