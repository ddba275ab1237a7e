#include <uikit/list/detail/item_order.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

/// Copies the items that are in `set`, or else the others, and returns how many. It has no branch,
/// which a search would make unpredictable, and so needs room for all `items`.
std::size_t copy_by_membership(std::span<const Item> items, Item* out, const ItemSet& set,
                               bool members) noexcept {
    std::size_t count = 0;
    for (const Item item : items) {
        out[count] = item;
        count += set.contains(item) == members ? 1U : 0U;
    }
    return count;
}

/// As `std::find`, in strides that compile to vector instructions.
std::size_t index_of(std::span<const Item> items, Item item) noexcept {
    constexpr std::size_t stride = 32;
    std::size_t at = 0;
    for (; at + stride <= items.size(); at += stride) {
        unsigned found = 0;
        for (const Item each : items.subspan(at).first<stride>()) found += each == item ? 1U : 0U;
        if (found > 0) break;
    }
    while (at < items.size() && items[at] != item) ++at;
    return at;
}

/// Adds `by` to each of `numbers`, in the same way.
void add_to_each(std::span<std::uint32_t> numbers, int by) noexcept {
    constexpr std::size_t stride = 16;
    for (; numbers.size() >= stride; numbers = numbers.subspan(stride)) {
        for (std::uint32_t& number : numbers.first<stride>())
            number += static_cast<std::uint32_t>(by);
    }
    for (std::uint32_t& number : numbers) number += static_cast<std::uint32_t>(by);
}

}  // namespace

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
    if (item >= block_of_.size() || block_of_[item] >= ranks_.size()) return no_row;
    const std::size_t rank = ranks_[block_of_[item]];
    if (rank >= blocks_.size()) return no_row;
    const auto items = items_of(rank);
    const std::size_t index = index_of(items, item);
    return index == items.size() ? no_row : Index{starts_[rank]} + static_cast<Index>(index);
}

bool ItemOrder::precedes(Item a, Item b) const noexcept {
    const std::size_t rank = ranks_[block_of_[a]];
    if (block_of_[a] != block_of_[b]) return rank < ranks_[block_of_[b]];
    const auto items = items_of(rank);
    return index_of(items, a) < index_of(items, b);
}

bool ItemOrder::grow_for(std::size_t count, std::size_t end) {
    const auto grow = [](auto& array, std::size_t size) {
        constexpr std::size_t at_once = 65'536;
        if (array.size() >= size) return false;
        if (array.capacity() < size)
            array.reserve(std::max(size + size / 8 + 64, 2 * array.size()));
        array.resize(std::min(size, array.size() + at_once), no_block);
        return true;
    };
    return grow(storage_, (count + filled - 1) / filled * capacity) || grow(block_of_, end);
}

void ItemOrder::clear() noexcept {
    blocks_.clear();
    starts_.resize(1);
    ranks_.clear();
    free_.clear();
}

void ItemOrder::append(std::span<const Item> items, const ItemSet& wanted) {
    if (block_of_.size() < wanted.end()) block_of_.resize(wanted.end(), no_block);
    while (!items.empty()) {
        if (blocks_.empty() || items_of(blocks_.size() - 1).size() >= filled)
            add_block(blocks_.size(), starts_.back());
        const std::span<Item> last = items_of(blocks_.size() - 1);
        // A few too many are better than a pass for each of the last places.
        const auto part = items.first(std::min(items.size(), filled + 32 - last.size()));
        Item* const added = last.data() + last.size();
        const std::size_t count = copy_by_membership(part, added, wanted, true);
        const Block block = blocks_.back();
        for (const Item item : std::span(added, count)) block_of_[item] = block;
        starts_.back() += static_cast<std::uint32_t>(count);
        items = items.subspan(part.size());
    }
    if (!blocks_.empty() && items_of(blocks_.size() - 1).empty()) remove_block(blocks_.size() - 1);
}

bool ItemOrder::release_if_large() {
    if (storage_.size() <= 8 * std::size_t{capacity}) return false;
    *this = ItemOrder(storage_.get_allocator().resource());
    return true;
}

void ItemOrder::assign(const ItemOrder& order) {
    *this = order;
    free_.reserve(ranks_.capacity());
}

void ItemOrder::assign(const ItemOrder& order, const ItemSet& wanted) {
    if (static_cast<std::size_t>(order.size()) / 2 < wanted.size()) {
        // Copying both tables is quicker than filling `block_of_` in the order of the rows.
        assign(order);
        return keep(wanted, true);
    }
    clear();
    order.each({0, order.size()}, [&](std::span<const Item> items) { append(items, wanted); });
}

void ItemOrder::keep(const ItemSet& set, bool members) noexcept {
    std::size_t kept_blocks = 0;
    std::uint32_t kept = 0;
    for (std::size_t rank = 0; rank < blocks_.size(); ++rank) {
        const std::span<Item> items = items_of(rank);
        const std::size_t left = copy_by_membership(items, items.data(), set, members);
        const std::size_t before = kept_blocks > 0 ? kept - starts_[kept_blocks - 1] : capacity;
        if (left > 0 && before + left > capacity / 2) {
            blocks_[kept_blocks] = blocks_[rank];
            starts_[kept_blocks++] = kept;
        } else {
            free_.push_back(blocks_[rank]);
            for (std::size_t at = 0; at < left; ++at) {
                const Block joined = block_of_[items[at]] = blocks_[kept_blocks - 1];
                storage_[std::size_t{joined} * capacity + before + at] = items[at];
            }
        }
        kept += static_cast<std::uint32_t>(left);
    }
    blocks_.resize(kept_blocks);
    starts_.resize(kept_blocks + 1);
    starts_.back() = kept;
    number_blocks(0);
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
    add_to_each(std::span(starts_).subspan(rank + 1), 1);
    const auto tail = items_of(rank).subspan(static_cast<std::size_t>(position - starts_[rank]));
    std::copy_backward(tail.begin(), tail.end() - 1, tail.end());
    tail.front() = item;
}

void ItemOrder::erase(Index position) noexcept {
    const std::size_t rank = rank_at(position);
    const auto tail = items_of(rank).subspan(static_cast<std::size_t>(position - starts_[rank]));
    block_of_[tail.front()] = no_block;
    std::copy(tail.begin() + 1, tail.end(), tail.begin());
    add_to_each(std::span(starts_).subspan(rank + 1), -1);

    // Joining thin neighbours keeps the number of blocks in proportion to the size.
    const std::size_t left = items_of(rank).size();
    const bool joins = rank > 0 && items_of(rank - 1).size() + left <= capacity / 2;
    if (left > 0 && !joins) return;
    if (joins) {
        const auto before = items_of(rank - 1);
        for (const Item moved : items_of(rank)) block_of_[moved] = blocks_[rank - 1];
        std::copy_n(items_of(rank).begin(), left, before.data() + before.size());
    }
    remove_block(rank);
}

void ItemOrder::exchange(Item a, Item b) {
    if (std::max(a, b) >= block_of_.size()) set_block(std::max(a, b), no_block);
    const auto slot_of = [this](Item item) -> Item* {
        const Index position = find(item);
        if (position == no_row) return nullptr;
        const std::size_t rank = rank_at(position);
        return &items_of(rank)[static_cast<std::size_t>(position - starts_[rank])];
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

void ItemOrder::remove_block(std::size_t rank) noexcept {
    free_.push_back(blocks_[rank]);  // there is room for every block
    blocks_.erase(blocks_.begin() + static_cast<std::ptrdiff_t>(rank));
    starts_.erase(starts_.begin() + static_cast<std::ptrdiff_t>(rank));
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
