#include <uikit/list/detail/view_items.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {

ViewItems::ViewItems(SortedViewOptions view_options, std::pmr::memory_resource* memory)
    : options(std::move(view_options)),
      sorting{.less = std::move(options.less)},
      stale(memory),
      flags_(memory),
      keys_(memory),
      groups_(memory),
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
    return item < groups_.size() ? groups_[item].placed : 0;
}

void ViewItems::find_passing(ItemSet& items) const {
    items = accepted_;
    if (searching()) items.intersect(matches_);
}

void ViewItems::insert(std::size_t first, std::size_t count) {
    if (first < size()) {
        keys_.insert(first, count);
        groups_.insert(first, count);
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
    groups_.erase(first, values);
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
    if (group_of || rows_are_grouped_) groups_.swap(a, b);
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
        read_place(item);
    } else {
        if (sorting.keys && sorting.keys->read_again(item)) flags.unplaced = true;
        if (group_of) {
            Membership& group = groups_[item];
            group.read = group_of(item);
            flags.unplaced = flags.unplaced || group.read != group.placed;
        }
    }
    if (!is_new) return {keys_[item], true};
    return {options.key ? options.key(item) : next_key_++, true};
}

void ViewItems::read_place(Item item) {
    if (sorting.keys) sorting.keys->read(item);
    if (group_of) groups_.at(item).read = group_of(item);
}

void ViewItems::set_occupant(Item item, Status status) {
    if (status.exists) keys_.at(item) = status.key;
    flags_[item].exists = status.exists;
    flags_[item].unplaced = flags_[item].unplaced && status.exists;
    stale.set(item, false);
}

void ViewItems::commit(Item item, Status status) {
    flags_[item] = {.moved = status.exists};
    set_occupant(item, status);
    if (group_of && status.exists) groups_[item].placed = groups_[item].read;
}

void ViewItems::commit_groups() {
    rows_are_grouped_ = static_cast<bool>(group_of);
    if (!rows_are_grouped_) groups_.truncate(0);
    for (std::size_t item = 0; item < groups_.size(); ++item)
        groups_[item].placed = groups_[item].read;
}

bool ViewItems::before(Item a, Item b) const {
    if (read_group(a) != read_group(b)) return read_group(a) < read_group(b);
    const bool is_earlier = position(a) < position(b);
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
