#include <uikit/list/detail/view_items.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

auto slot_in(auto& column, std::size_t item) {
    return column.begin() + static_cast<std::ptrdiff_t>(item);
}

/// A stable sort of `items`, which uses up a `copy` of them. Unlike `std::stable_sort`, it stays
/// within its array when a comparator contradicts itself.
void merge_sort(std::span<Item> items, std::span<Item> copy, const auto& in_order) {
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

ViewItems::ViewItems(SortedViewOptions view_options, std::pmr::memory_resource* memory)
    : options(std::move(view_options)),
      sorting{.less = std::move(options.less)},
      grouping{{}, decltype(grouping.items)(memory)},
      flags_(memory),
      keys_(memory),
      texts_(memory) {}

std::pmr::vector<RowKey> ViewItems::keys() const {
    std::pmr::vector<RowKey> keys(keys_, keys_.get_allocator());
    for (std::size_t item = 0; item < size(); ++item) {
        if (!flags_[item].exists) keys[item] = no_key;
    }
    return keys;
}

std::optional<GroupKey> ViewItems::group(Item item) const noexcept {
    return grouping.group_of ? std::optional(grouping.items[item].placed) : std::nullopt;
}

void ViewItems::insert(std::size_t first, std::size_t count) {
    keys_.insert(slot_in(keys_, first), count, 0);
    if (grouping.group_of) grouping.items.insert(slot_in(grouping.items, first), count, {});
    if (sorting.keys) sorting.keys->insert(first, count);
    texts_.insert(static_cast<Item>(first), static_cast<Item>(count));
    flags_.insert(slot_in(flags_, first), count, {});
    options.count = size();
}

void ViewItems::erase(std::size_t first, std::size_t count) {
    const auto erase_from = [=](auto& column) {
        column.erase(slot_in(column, first), slot_in(column, first + count));
    };
    erase_from(flags_);
    erase_from(keys_);
    if (grouping.group_of) erase_from(grouping.items);
    if (sorting.keys) sorting.keys->erase(first, count);
    texts_.erase(static_cast<Item>(first), static_cast<Item>(count));
    options.count = size();
}

void ViewItems::swap(Item a, Item b) {
    std::swap(flags_[a], flags_[b]);
    std::swap(keys_[a], keys_[b]);
    if (grouping.group_of) std::swap(grouping.items[a], grouping.items[b]);
    if (sorting.keys) sorting.keys->swap(a, b);
    texts_.swap(a, b);
}

bool ViewItems::exists(Item item) const {
    return item < options.count && (!options.exists || options.exists(item));
}

ViewItems::Status ViewItems::read(Item item) {
    const Flags known = flags_[item];
    if (known.edited) texts_.forget(item);
    if (!exists(item)) return {};
    Status status{
        keys_[item],
        {.exists = true, .accepted = known.accepted, .matches = known.matches, .moved = true}};
    if (!known.edited) return status;

    status.flags.accepted = !options.filter || options.filter(item);
    if (searching()) texts_.add(item, folded_text(item));
    all_folded_ = all_folded_ && searching();
    status.flags.matches = !searching() || texts_.matches(item, words_);
    if (sorting.keys) sorting.keys->read(item);
    if (grouping.group_of) grouping.items[item].read = grouping.group_of(item);
    if (options.key) {
        status.key = options.key(item);
    } else if (!known.exists) {
        status.key = next_key_++;
    }
    return status;
}

void ViewItems::commit(Item item, Status status) noexcept {
    keys_[item] = status.key;
    flags_[item] = status.flags;
    if (grouping.group_of) grouping.items[item].placed = grouping.items[item].read;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the keys that it owns
void ViewItems::read_sort_keys() {
    if (!sorting.keys) return;
    sorting.keys->insert(0, size());
    for (Item item = 0; item < size(); ++item) {
        if (exists(item)) sorting.keys->read(item);
    }
}

void ViewItems::read_groups() {
    if (!grouping.group_of) return;
    grouping.items.resize(size());
    for (Item item = 0; item < size(); ++item) {
        const GroupKey group = exists(item) ? grouping.group_of(item) : 0;
        grouping.items[item] = {group, group};
    }
}

bool ViewItems::less(Item a, Item b) const {
    if (sorting.descending) std::swap(a, b);
    return sorting.keys ? sorting.keys->less(a, b) : sorting.less && sorting.less(a, b);
}

bool ViewItems::before(Item a, Item b) const {
    if (grouping.group_of && grouping.items[a].read != grouping.items[b].read)
        return grouping.items[a].read < grouping.items[b].read;
    if (sorting.less && options.exists) {
        // A slot that was emptied, and is yet to be reported, counts as last.
        const bool has_a = options.exists(a);
        const bool has_b = options.exists(b);
        if (!has_a || !has_b) return has_a == has_b ? a < b : has_a;
    }
    return a < b ? !less(b, a) : less(a, b);
}

void ViewItems::sort(std::span<Item> items) const {
    if (!grouping.group_of && !sorting.less && !sorting.keys) return;
    const auto in_order = [this](Item a, Item b) {
        const bool apart = grouping.group_of && grouping.items[a].read != grouping.items[b].read;
        return apart ? grouping.items[a].read < grouping.items[b].read : less(a, b);
    };
    std::pmr::vector<Item> copy(items.begin(), items.end(), flags_.get_allocator());
    merge_sort(items, copy, in_order);
}

template <class F>
ViewItems::Difference ViewItems::take_marks(F take) noexcept {
    Difference difference;
    for (Flags& flags : flags_) {
        const bool passed = flags.passes();
        take(flags);
        difference.gained |= flags.passes() && !passed;
        difference.lost |= passed && !flags.passes();
    }
    return difference;
}

ViewItems::Difference ViewItems::filter() {
    for (Item item = 0; item < size(); ++item)
        flags_[item].marked = flags_[item].exists && (!options.filter || options.filter(item));
    return take_marks([](Flags& flags) { flags.accepted = flags.marked; });
}

ViewItems::Difference ViewItems::search(std::string_view words, FoldText fold) {
    fold_ = fold;
    if (words.empty()) {
        words_.clear();
        return take_marks([](Flags& flags) { flags.matches = true; });
    }
    if (!searching() && !texts_look_current()) {
        texts_.clear();
        all_folded_ = false;
    }
    fold_missing_texts();
    words_ = words;
    for (Flags& flags : flags_) flags.marked = false;
    texts_.each_match(words_, [this](Item item) { flags_[item].marked = true; });
    return take_marks([](Flags& flags) { flags.matches = flags.marked; });
}

ViewItems::Difference ViewItems::search_again() {
    texts_.clear();
    all_folded_ = false;
    return searching() ? search(words_, fold_) : Difference{};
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
    return folded_;
}

void ViewItems::fold_missing_texts() {
    for (Item item = 0; item < size() && !all_folded_; ++item) {
        if (flags_[item].exists && !texts_.has(item)) texts_.add(item, folded_text(item));
    }
    all_folded_ = true;
}

bool ViewItems::texts_look_current() {
    // A change of language renames every item with no report, and any few of them show it.
    constexpr std::size_t samples = 8;
    const std::size_t stride = size() / samples + 1;
    for (std::size_t first = 0; first < size(); first += stride) {
        auto item = static_cast<Item>(first);
        const std::size_t end = std::min(first + stride, size());
        while (item < end && !texts_.has(item)) ++item;
        if (item < end && folded_text(item) != texts_.text(item)) return false;
    }
    return true;
}

}  // namespace uikit::detail
