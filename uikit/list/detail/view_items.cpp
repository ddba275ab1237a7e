#include <uikit/list/detail/view_items.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace uikit::detail {

ViewItems::ViewItems(SortedViewOptions view_options, std::pmr::memory_resource* memory)
    : options(std::move(view_options)),
      sorting{.less = std::move(options.less)},
      stale(memory),
      flags_(memory),
      keys_(memory),
      read_groups_(memory),
      row_groups_(memory),
      accepted_(memory),
      matches_(memory),
      texts_(memory) {}

std::pmr::vector<RowKey> ViewItems::keys() const {
    std::pmr::vector<RowKey> keys(size(), flags_.get_allocator());
    for (std::size_t item = 0; item < size(); ++item)
        keys[item] = flags_[item].exists ? keys_[item] : no_key;
    return keys;
}

std::optional<GroupKey> ViewItems::group(Item item) const noexcept {
    if (!rows_are_grouped_) return std::nullopt;
    return item < row_groups_.size() ? row_groups_[item] : 0;
}

void ViewItems::find_passing(ItemSet& items) const {
    items = accepted_;
    if (searching()) items.intersect(matches_);
}

void ViewItems::insert(std::size_t first, std::size_t count) {
    if (first < size()) {
        keys_.insert(first, count);
        read_groups_.insert(first, count);
        row_groups_.insert(first, count);
        if (sorting.keys) sorting.keys->insert(first, count);
        texts_.insert(static_cast<Item>(first), static_cast<Item>(count));
        for (ItemSet* items : {&stale, &accepted_, &matches_}) items->insert(first, count);
        for (ItemPass* pass : {&filtering_, &matching_}) pass->insert(first, count);
    }
    flags_.insert(flags_.begin() + static_cast<std::ptrdiff_t>(first), count,
                  {.pending = true, .edited = true});
    stale.make_room(size());
    options.count = size();
}

void ViewItems::erase(std::size_t first, std::size_t count) {
    if (count == 0) return;
    const auto from = flags_.begin() + static_cast<std::ptrdiff_t>(first);
    flags_.erase(from, from + static_cast<std::ptrdiff_t>(count));
    // A column may have spare values past the last item, which are not worth moving.
    const std::size_t values = first == size() ? SortedView::max_items : count;
    keys_.erase(first, values);
    read_groups_.erase(first, values);
    row_groups_.erase(first, values);
    if (sorting.keys) sorting.keys->erase(first, values);
    texts_.erase(static_cast<Item>(first), static_cast<Item>(count));
    for (ItemSet* items : {&stale, &accepted_, &matches_}) {
        if (first == size()) {
            items->set(first, first + count, false);
        } else {
            items->erase(first, count);
        }
    }
    for (ItemPass* pass : {&filtering_, &matching_}) pass->erase(first, count);
    options.count = size();
}

void ViewItems::swap(Item a, Item b) {
    std::swap(flags_[a], flags_[b]);
    keys_.swap(a, b);
    if (group_of) read_groups_.swap(a, b);
    if (group_of || rows_are_grouped_) row_groups_.swap(a, b);
    if (sorting.keys) sorting.keys->swap(a, b);
    for (ItemSet* items : {&stale, &accepted_, &matches_}) items->swap(a, b);
    texts_.forget(a);
    texts_.forget(b);
}

bool ViewItems::remains(Item item) const {
    return exists(item) && (!options.key || options.key(item) == keys_[item]);
}

ViewItems::Status ViewItems::read(Item item) {
    Flags& flags = flags_[item];
    texts_.forget(item);
    if (!exists(item)) {
        accepted_.set(item, false);
        return {};
    }
    accepted_.set(item, !options.filter || options.filter(item));
    if (searching()) matches_.set(item, contains_words(folded_text(item), words_));

    const bool is_new = !flags.exists || stale.contains(item);
    flags.unplaced = flags.unplaced || is_new;
    if (flags.unplaced) {
        read_places({&item, 1});
    } else {
        if (sorting.keys && sorting.keys->read_again(item)) flags.unplaced = true;
        if (group_of) {
            read_group_of(item);
            flags.unplaced = flags.unplaced || read_groups_[item] != row_groups_[item];
        }
    }
    if (!is_new) return {keys_[item], true};
    return {options.key ? options.key(item) : next_key_++, true};
}

void ViewItems::read_places(std::span<const Item> items) {
    if (sorting.keys) sorting.keys->read(items);
    if (!group_of) return;
    for (const Item item : items) read_group_of(item);
}

void ViewItems::read_group_of(Item item) {
    read_groups_.at(item) = group_of(item);
    group_range.add(group_digit(item));
    row_groups_.at(item);  // takes its memory now, and not in the frame that shows the rows
}

void ViewItems::set_occupant(Item item, Status status) {
    if (status.exists) keys_.at(item) = status.key;
    flags_[item].exists = status.exists;
    flags_[item].unplaced = flags_[item].unplaced && status.exists;
    stale.set(item, false);
}

void ViewItems::vacate_stale() noexcept {
    stale.each([this](Item item) { flags_[item].exists = flags_[item].unplaced = false; });
    stale.set(0, size(), false);
}

void ViewItems::commit(Item item, Status status) {
    flags_[item] = {.moved = status.exists};
    set_occupant(item, status);
    if (group_of && status.exists) row_groups_[item] = read_groups_[item];
}

void ViewItems::end_reordering(bool doubtful, ItemSet& present) {
    // Eight items at a time, since this pass is part of a view's longest frame.
    constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
    constexpr std::uint64_t bytes_to_bits =
        std::endian::native == std::endian::little ? 0x0102'0408'1020'4080 : 0x8040'2010'0804'0201;
    const std::uint64_t exists = std::bit_cast<std::uint8_t>(Flags{.exists = true});
    const std::uint64_t unchecked = std::bit_cast<std::uint8_t>(Flags{.unchecked = true});
    const std::uint64_t unplaced = std::bit_cast<std::uint8_t>(Flags{.unplaced = true});
    const std::uint64_t displaced = std::bit_cast<std::uint8_t>(Flags{.displaced = true});
    present.clear();
    for (std::size_t first = 0; first < size(); first += 64) {
        const std::size_t count = std::min<std::size_t>(size() - first, 64);
        std::array<std::uint64_t, 8> words{};
        std::memcpy(words.data(), &flags_[first], count);
        std::uint64_t members = 0;
        for (std::size_t at = 0; at < words.size(); ++at) {
            const std::uint64_t word = words[at];
            members |=
                (word / exists & ~(word / displaced) & each_byte) * bytes_to_bits >> 56U << 8 * at;
            words[at] = (word & ~((unchecked | unplaced) * each_byte)) |
                        (doubtful ? (word / unplaced & each_byte) * unchecked : 0);
        }
        std::memcpy(static_cast<void*>(&flags_[first]), words.data(), count);
        present.append_word(members);
    }
}

void ViewItems::commit_groups() {
    rows_are_grouped_ = static_cast<bool>(group_of);
    if (!rows_are_grouped_) read_groups_.truncate(0);
    row_groups_ = read_groups_;
}

bool ViewItems::before(Item a, Item b) const {
    if (read_group(a) != read_group(b)) return read_group(a) < read_group(b);
    const bool is_earlier = position ? position(a) < position(b) : a < b;
    if (sorting.less && options.exists) {
        // A slot that was emptied, and is yet to be reported, counts as last.
        const bool has_a = options.exists(a);
        const bool has_b = options.exists(b);
        if (!has_a || !has_b) return has_a == has_b ? is_earlier : has_a;
    }
    return is_earlier ? !less(b, a) : less(a, b);
}

void ViewItems::start_search(std::string_view words, FoldText fold) {
    fold_ = fold;
    if (!searching() && !words.empty() && !texts_look_current()) texts_.forget_all();
    narrowing_ = searching() && (narrowing_ || matching_.done()) && contains_words(words, words_);
    words_ = words;
    matching_ = {0, searching() ? size() : 0};
}

void ViewItems::start_search_again() noexcept {
    texts_.forget_all();
    narrowing_ = false;
    matching_ = {0, searching() ? size() : 0};
}

std::size_t ViewItems::sift() {
    std::size_t steps = 0;
    for (; !filtering_.done() && steps < steps_in_slice; ++filtering_.next, ++steps) {
        const auto item = static_cast<Item>(filtering_.next);
        if (options.filter) {
            accepted_.set(item, exists(item) && options.filter(item));
        } else {
            accepted_.set(item, flags_[item].exists);
        }
    }
    const auto fold = [this](Item item) { return exists(item) ? folded_text(item) : ""; };
    while (!matching_.done() && steps < steps_in_slice) {
        const auto page = texts_.search(static_cast<Item>(matching_.next), size(),
                                        {words_, narrowing_}, fold, matches_);
        matching_.next = page.end;
        steps += page.steps;
    }
    return steps;
}

std::string_view ViewItems::folded_text(Item item) {
    folded_.clear();
    for (const ItemText* source : {&options.text, &options.keywords}) {
        if (!source->read) continue;
        source->read(item, [this](std::string_view text) {
            if (!folded_.empty() && !text.empty()) folded_ += ' ';
            fold_(folded_, text);
        });
    }
    return std::string_view(folded_).substr(0, FoldedTexts::longest_text);
}

bool ViewItems::texts_look_current() {
    // A change of language renames every item with no report, and any few of them show it.
    constexpr std::size_t samples = 8;
    const std::size_t stride = size() / samples + 1;
    for (std::size_t first = 0; first < size(); first += stride) {
        auto item = static_cast<Item>(first);
        const std::size_t end = std::min(first + stride, size());
        while (item < end && !(texts_.has(item) && flags_[item].exists)) ++item;
        if (item < end && exists(item) && folded_text(item) != texts_.text(item)) return false;
    }
    return true;
}

}  // namespace uikit::detail
