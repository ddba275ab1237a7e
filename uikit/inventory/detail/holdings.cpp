#include <uikit/inventory/detail/holdings.hpp>

#include <algorithm>

namespace uikit::detail {

const StackOrder* Holding::stacks_with(const SharedProperties& properties) const {
    if (!properties) return &plain;
    const auto found = with_properties.find(properties);
    return found != with_properties.end() ? &found->second : nullptr;
}

StackOrder& Holding::order_of(const Entry& entry) {
    if (entry.is_unique) return instances;
    return entry.properties ? with_properties.find(entry.properties)->second : plain;
}

Holdings::~Holdings() {
    for (Holding* holding : all_) all_.get_allocator().delete_object(holding);
}

Holding& Holdings::add(ItemId item) {
    if (2 * all_.size() == table_.size()) {
        std::pmr::vector<Cell> old(std::max<std::size_t>(2 * table_.size(), 4), memory());
        all_.reserve(old.size() / 2);
        old.swap(table_);
        for (const Cell& cell : old) {
            if (cell.holding != nullptr) table_[cell_of(cell.item)] = cell;
        }
    }
    auto* holding = all_.get_allocator().new_object<Holding>(item, memory());
    table_[cell_of(item.index)] = {holding, item.index, static_cast<std::uint32_t>(all_.size())};
    all_.push_back(holding);
    return *holding;
}

void Holdings::remove(Holding& holding) noexcept {
    std::size_t gap = cell_of(holding.item.index);
    all_[table_[gap].place] = all_.back();
    table_[cell_of(all_.back()->item.index)].place = table_[gap].place;
    all_.pop_back();
    all_.get_allocator().delete_object(&holding);

    // A later cell moves back if the gap lies between it and its home, where a search would stop.
    const std::size_t mask = table_.size() - 1;
    for (std::size_t cell = (gap + 1) & mask; table_[cell].holding; cell = (cell + 1) & mask) {
        if (((cell - home_of(table_[cell].item)) & mask) < ((cell - gap) & mask)) continue;
        table_[std::exchange(gap, cell)] = table_[cell];
    }
    table_[gap] = {};
}

}  // namespace uikit::detail
