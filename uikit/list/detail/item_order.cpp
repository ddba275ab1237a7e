#include <uikit/list/detail/item_order.hpp>

#include <algorithm>

namespace uikit::detail {

ItemOrder::ItemOrder(std::pmr::memory_resource* memory)
    : storage_(memory),
      blocks_(memory),
      starts_(1, 0, memory),
      ranks_(memory),
      block_of_(memory),
      free_(memory) {}

Item ItemOrder::at(Index position) const noexcept {
    const std::size_t rank = rank_at(position);
    return storage_[std::size_t{blocks_[rank]} * capacity +
                    static_cast<std::size_t>(position - starts_[rank])];
}

Index ItemOrder::find(Item item) const noexcept {
    if (item >= block_of_.size() || block_of_[item] == no_block) return no_row;
    const std::size_t rank = ranks_[block_of_[item]];
    const auto items = items_of(rank);
    return Index{starts_[rank]} + (std::find(items.begin(), items.end(), item) - items.begin());
}

bool ItemOrder::precedes(Item a, Item b) const noexcept {
    const std::size_t rank = ranks_[block_of_[a]];
    if (block_of_[a] != block_of_[b]) return rank < ranks_[block_of_[b]];
    const auto items = items_of(rank);
    return *std::find_if(items.begin(), items.end(),
                         [=](Item item) { return item == a || item == b; }) != b;
}

void ItemOrder::copy_to(std::pmr::vector<Item>& items) const {
    items.resize(starts_.back());
    for (std::size_t rank = 0; rank < blocks_.size(); ++rank) {
        std::copy(items_of(rank).begin(), items_of(rank).end(), items.data() + starts_[rank]);
    }
}

void ItemOrder::assign(std::span<const Item> items) {
    constexpr std::uint32_t filled = capacity * 3 / 4;  // the rest is room to insert
    const std::size_t blocks = (items.size() + filled - 1) / filled;
    storage_.resize(std::max(storage_.size(), blocks * capacity));
    blocks_.resize(blocks);
    ranks_.resize(blocks);
    starts_.resize(blocks + 1);
    free_.clear();
    free_.reserve(blocks);
    std::fill(block_of_.begin(), block_of_.end(), no_block);
    starts_[blocks] = static_cast<std::uint32_t>(items.size());
    for (Block block = 0; block < blocks; ++block) {
        blocks_[block] = ranks_[block] = block;
        starts_[block] = block * filled;
        const std::size_t start = starts_[block];
        Item* slot = &storage_[std::size_t{block} * capacity];
        for (const Item item :
             items.subspan(start, std::min<std::size_t>(filled, items.size() - start))) {
            *slot++ = item;
            set_block(item, block);
        }
    }
}

void ItemOrder::insert(Index position, Item item) {
    if (blocks_.empty()) add_block(0, 0);
    std::size_t rank = position == size() ? blocks_.size() - 1 : rank_at(position);
    if (items_of(rank).size() == capacity) {
        add_block(rank + 1, starts_[rank] + capacity / 2);
        const auto upper = items_of(rank + 1);
        std::copy_n(items_of(rank).data() + capacity / 2, upper.size(), upper.begin());
        for (const Item moved : upper) block_of_[moved] = blocks_[rank + 1];
        if (position > starts_[rank + 1]) ++rank;
    }
    set_block(item, blocks_[rank]);
    for (std::size_t later = rank + 1; later < starts_.size(); ++later) ++starts_[later];
    const auto tail = items_of(rank).subspan(static_cast<std::size_t>(position - starts_[rank]));
    std::copy_backward(tail.begin(), tail.end() - 1, tail.end());
    tail.front() = item;
}

void ItemOrder::erase(Index position) noexcept {
    const std::size_t rank = rank_at(position);
    const auto tail = items_of(rank).subspan(static_cast<std::size_t>(position - starts_[rank]));
    block_of_[tail.front()] = no_block;
    std::copy(tail.begin() + 1, tail.end(), tail.begin());
    for (std::size_t later = rank + 1; later < starts_.size(); ++later) --starts_[later];

    // Joining thin neighbours keeps the number of blocks in proportion to the size.
    const std::size_t left = items_of(rank).size();
    const bool joins = rank > 0 && items_of(rank - 1).size() + left <= capacity / 2;
    if (left > 0 && !joins) return;
    if (joins) {
        const auto before = items_of(rank - 1);
        for (const Item moved : items_of(rank)) block_of_[moved] = blocks_[rank - 1];
        std::copy_n(items_of(rank).begin(), left, before.data() + before.size());
    }
    free_.push_back(blocks_[rank]);  // there is room for every block
    blocks_.erase(blocks_.begin() + static_cast<std::ptrdiff_t>(rank));
    starts_.erase(starts_.begin() + static_cast<std::ptrdiff_t>(rank));
    number_blocks(rank);
}

void ItemOrder::exchange(Item a, Item b) {
    if (std::max(a, b) >= block_of_.size()) set_block(std::max(a, b), no_block);
    const auto slot_of = [this](Item item) -> Item* {
        if (block_of_[item] == no_block) return nullptr;
        const auto items = items_of(ranks_[block_of_[item]]);
        return &*std::find(items.begin(), items.end(), item);
    };
    Item* const slot_a = slot_of(a);
    Item* const slot_b = slot_of(b);
    if (slot_a != nullptr) *slot_a = b;
    if (slot_b != nullptr) *slot_b = a;
    std::swap(block_of_[a], block_of_[b]);
}

void ItemOrder::renumber(Item first, std::int64_t by) {
    if (first >= block_of_.size()) return;
    const auto at = block_of_.begin() + static_cast<std::ptrdiff_t>(first);
    if (by > 0) {
        block_of_.insert(at, static_cast<std::size_t>(by), no_block);
    } else {
        block_of_.erase(at + static_cast<std::ptrdiff_t>(by), at);
    }
    for (std::size_t rank = 0; rank < blocks_.size(); ++rank) {
        for (Item& item : items_of(rank)) item += item >= first ? static_cast<Item>(by) : 0;
    }
}

std::size_t ItemOrder::rank_at(Index position) const noexcept {
    if (last_rank_ >= blocks_.size() || position < starts_[last_rank_] ||
        position >= starts_[last_rank_ + 1]) {
        const auto after = std::upper_bound(starts_.begin(), starts_.end(), position);
        last_rank_ = static_cast<std::size_t>(after - starts_.begin() - 1);
    }
    return last_rank_;
}

std::span<Item> ItemOrder::items_of(std::size_t rank) noexcept {
    return {&storage_[std::size_t{blocks_[rank]} * capacity], starts_[rank + 1] - starts_[rank]};
}

std::span<const Item> ItemOrder::items_of(std::size_t rank) const noexcept {
    return {&storage_[std::size_t{blocks_[rank]} * capacity], starts_[rank + 1] - starts_[rank]};
}

void ItemOrder::add_block(std::size_t rank, std::uint32_t start) {
    if (free_.empty()) {
        storage_.resize(std::max(storage_.size(), (ranks_.size() + 1) * capacity));
        ranks_.push_back(0);
        free_.reserve(ranks_.capacity());
        free_.push_back(static_cast<Block>(ranks_.size() - 1));
    }
    blocks_.insert(blocks_.begin() + static_cast<std::ptrdiff_t>(rank), free_.back());
    starts_.insert(starts_.begin() + static_cast<std::ptrdiff_t>(rank), start);
    free_.pop_back();
    number_blocks(rank);
}

void ItemOrder::number_blocks(std::size_t from_rank) noexcept {
    for (std::size_t rank = from_rank; rank < blocks_.size(); ++rank) {
        ranks_[blocks_[rank]] = static_cast<std::uint32_t>(rank);
    }
}

void ItemOrder::set_block(Item item, Block block) {
    if (item >= block_of_.size()) block_of_.resize(std::size_t{item} + 1, no_block);
    block_of_[item] = block;
}

}  // namespace uikit::detail
