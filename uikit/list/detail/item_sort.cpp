#include <uikit/list/detail/item_sort.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

namespace uikit::detail {
namespace {

constexpr std::size_t ties_in_block = 256;  // sorted within one slice
constexpr std::size_t moves_in_step = 4;
constexpr std::size_t batch_size = SortKeys::batch_size;

/// A stable sort of `items`, which uses up a `copy` of them. Unlike `std::stable_sort`, it stays
/// within its array when a comparator contradicts itself.
template <class T>
void merge_sort(std::span<T> items, std::span<T> copy, const auto& in_order) {
    if (items.size() <= 6) {
        for (std::size_t next = 1; next < items.size(); ++next) {
            for (std::size_t at = next; at > 0 && in_order(items[at], items[at - 1]); --at)
                std::swap(items[at], items[at - 1]);
        }
        return;
    }
    const std::size_t half = items.size() / 2;
    merge_sort(copy.first(half), items.first(half), in_order);
    merge_sort(copy.subspan(half), items.subspan(half), in_order);
    std::ranges::merge(copy.first(half), copy.subspan(half), items.begin(), in_order);
}

}  // namespace

ItemSort::ItemSort(const ViewItems& items, std::pmr::memory_resource* memory)
    : items_(items), records_(memory), spare_(memory), places_(memory) {}

void ItemSort::start(std::size_t count) {
    const ViewItems::Sorting& sorting = items_.sorting;
    const SortKeys::Digits digits =
        sorting.keys ? sorting.keys->digits() : SortKeys::Digits{.exact = !sorting.less};
    // Every pass is stable, so equal items stay in the order of their slots.
    exact_ = digits.exact && !items_.position;
    unsigned bits = 0;
    const auto plan = [&](DigitRange range, bool descending) {
        const auto needed = static_cast<unsigned>(std::bit_width(range.highest - range.lowest));
        const unsigned kept = std::min(needed, 64 - bits);
        exact_ = exact_ && kept == needed;
        bits += kept;
        return Field{descending ? ~range.highest : range.lowest, descending ? ~std::uint64_t{0} : 0,
                     kept, needed - kept};
    };
    fields_ = {};
    if (items_.group_of) fields_[0] = plan(items_.group_range, false);
    for (std::size_t at = 0; at < digits.count; ++at)
        fields_[1 + at] = plan(digits.ranges[at], sorting.descending);

    const unsigned widest = count < 2048 ? 6 : 11;
    passes_ = (bits + widest - 1) / widest;
    radix_bits_ = passes_ == 0 ? 0 : (bits + passes_ - 1) / passes_;
    pass_ = 0;
    places_.assign(std::size_t{passes_} << radix_bits_, 0);
    for (auto* records : {&records_, &spare_}) {
        records->clear();
        records->reserve(count);
    }
    stage_ = Stage::adding;
}

void ItemSort::add(std::span<const Item> items) {
    std::array<std::uint64_t, (1 + SortKeys::max_digits) * batch_size> values;
    for (std::size_t at = 0; at < items.size() && items_.group_of; ++at)
        values[at] = items_.group_digit(items[at]);
    if (items_.sorting.keys) items_.sorting.keys->write_digits(items, &values[batch_size]);

    std::array<std::uint64_t, batch_size> packed{};
    for (std::size_t index = 0; index < fields_.size(); ++index) {
        const Field field = fields_[index];
        if (field.kept_bits == 0) continue;
        const unsigned shift = field.kept_bits % 64;  // with all 64, there is nothing to shift
        for (std::size_t at = 0; at < items.size(); ++at) {
            const std::uint64_t value = values[index * batch_size + at] ^ field.flipped;
            packed[at] = packed[at] << shift | (value - field.lowest) >> field.dropped_bits;
        }
    }
    const unsigned radix_bits = radix_bits_;
    for (unsigned pass = 0; pass < passes_; ++pass) {
        std::uint32_t* const counts = &places_[std::size_t{pass} << radix_bits];
        for (const std::uint64_t bits : std::span(packed).first(items.size()))
            ++counts[bits >> pass * radix_bits & ((std::uint64_t{1} << radix_bits) - 1)];
    }

    records_.resize(size() + items.size());
    if (passes_ > 0 || !exact_) spare_.resize(size());
    const auto added = std::span(records_).last(items.size());
    for (std::size_t at = 0; at < items.size(); ++at) {
        added[at] = {static_cast<std::uint32_t>(packed[at]),
                     static_cast<std::uint32_t>(packed[at] >> 32U), items[at]};
    }
}

std::size_t ItemSort::sort() {
    switch (stage_) {
        case Stage::adding: start_scattering(); break;
        case Stage::scattering: return scatter();
        case Stage::finding_ties: return find_ties();
        case Stage::sorting_blocks: return sort_block();
        case Stage::merging: return merge();
        case Stage::done: break;
    }
    return 0;
}

std::size_t ItemSort::steps_for(std::size_t count) const noexcept {
    const ViewItems::Sorting& sorting = items_.sorting;
    const bool compares =
        sorting.less || items_.position || (sorting.keys && !sorting.keys->digits().exact);
    return count * (compares ? static_cast<std::size_t>(std::bit_width(count)) + 1 : 2);
}

void ItemSort::renumber(CallbackRef<Item(Item)> new_number) {
    for (auto* records : {&records_, &spare_}) {
        for (Record& record : *records) record.item = new_number(record.item);
    }
}

bool ItemSort::release_some() {
    return release_if_large(spare_) || release_if_large(records_);
}

void ItemSort::start_scattering() {
    next_ = 0;
    if (pass_ == passes_) {
        stage_ = exact_ ? Stage::done : Stage::finding_ties;
        return;
    }
    const auto counts = std::span(places_).subspan(std::size_t{pass_} << radix_bits_,
                                                   std::size_t{1} << radix_bits_);
    std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), std::uint32_t{0});
    stage_ = Stage::scattering;
}

std::size_t ItemSort::scatter() {
    const std::size_t count = std::min(size() - next_, moves_in_step * steps_in_slice);
    std::uint32_t* const places = &places_[std::size_t{pass_} << radix_bits_];
    const unsigned shift = pass_ * radix_bits_;
    const std::uint64_t radix_mask = (std::uint64_t{1} << radix_bits_) - 1;
    Record* const out = spare_.data();
    for (const Record& record : std::span(records_).subspan(next_, count))
        out[places[record.packed() >> shift & radix_mask]++] = record;
    next_ += count;
    if (next_ == size()) {
        records_.swap(spare_);
        ++pass_;
        start_scattering();
    }
    return count / moves_in_step;
}

std::size_t ItemSort::find_ties() {
    const auto tied = [](const Record& a, const Record& b) { return a.packed() == b.packed(); };
    const auto rest = std::span(records_).subspan(next_);
    const auto part = rest.first(std::min(rest.size(), steps_in_slice));
    const auto first = std::adjacent_find(part.begin(), part.end(), tied);
    const auto skipped = static_cast<std::size_t>(first - part.begin());
    if (first == part.end()) {
        next_ += skipped - (skipped > 0 ? 1 : 0);  // the last may be tied with the one after it
        if (part.size() == rest.size()) stage_ = Stage::done;
        return skipped / moves_in_step;
    }
    // Most runs are short, and a long one is not worth walking.
    const auto from_first = rest.subspan(skipped);
    const auto is_tied = [&](const Record& record) { return tied(record, *first); };
    const bool is_short = from_first.size() > 8 && !is_tied(from_first[8]);
    const auto run = is_short ? from_first.first(8) : from_first;
    next_ += skipped;
    ties_ = {next_, next_ + static_cast<std::size_t>(std::ranges::partition_point(run, is_tied) -
                                                     run.begin())};
    stage_ = Stage::sorting_blocks;
    return skipped / moves_in_step;
}

std::size_t ItemSort::sort_block() {
    const std::size_t count = std::min(ties_.end - next_, ties_in_block);
    const auto block = std::span(records_).subspan(next_, count);
    const auto copy = std::span(spare_).subspan(next_, count);
    std::ranges::copy(block, copy.begin());
    merge_sort(block, copy, [this](const Record& a, const Record& b) { return in_order(a, b); });
    next_ += count;
    if (next_ == ties_.end && ties_.left() <= ties_in_block) {
        stage_ = Stage::finding_ties;
    } else if (next_ == ties_.end) {
        stage_ = Stage::merging;
        width_ = ties_in_block;
        in_spare_ = false;
        start_merging_at(ties_.next);
    }
    return count * static_cast<std::size_t>(std::bit_width(count));
}

std::size_t ItemSort::merge() {
    const Record* const from = (in_spare_ ? spare_ : records_).data();
    Record* const to = (in_spare_ ? records_ : spare_).data();
    const std::size_t count = std::min(left_.left() + right_.left(), steps_in_slice);
    for (const std::size_t end = next_ + count; next_ < end; ++next_) {
        const bool takes_right =
            left_.done() || (!right_.done() && in_order(from[right_.next], from[left_.next]));
        to[next_] = from[takes_right ? right_.next++ : left_.next++];
    }
    if (next_ == ties_.end) {
        in_spare_ = !in_spare_;
        width_ = std::min(2 * width_, ties_.left());
        // With one run left, another round only copies it back.
        if (width_ == ties_.left() && !in_spare_) {
            stage_ = Stage::finding_ties;
        } else {
            start_merging_at(ties_.next);
        }
    } else if (next_ == right_.end) {
        start_merging_at(next_);
    }
    return count;
}

void ItemSort::start_merging_at(std::size_t first) noexcept {
    next_ = first;
    left_ = {first, first + std::min(width_, ties_.end - first)};
    right_ = {left_.end, left_.end + std::min(width_, ties_.end - left_.end)};
}

bool ItemSort::in_order(const Record& a, const Record& b) const {
    const bool is_spread = static_cast<bool>(items_.options.has_time);
    if (!is_spread && !items_.position) return items_.less(a.item, b.item);
    // An item that cannot be compared leaves its run at once, and so holds up none behind it.
    if (!can_compare(items_, b.item)) return false;
    return !can_compare(items_, a.item) || items_.before(a.item, b.item);
}

}  // namespace uikit::detail
