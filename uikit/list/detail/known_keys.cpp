#include <uikit/list/detail/known_keys.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

auto first_from(auto& known, Index row) {
    return std::partition_point(known.begin(), known.end(),
                                [row](const auto& each) { return each.row < row; });
}

}  // namespace

std::optional<RowKey> KnownKeys::find(Index row) const noexcept {
    const auto found = first_from(known_, row);
    return found != known_.end() && found->row == row ? std::optional(found->key) : std::nullopt;
}

bool KnownKeys::agree_with(KeyOf key_of) const {
    return std::all_of(known_.begin(), known_.end(),
                       [&](const Known& each) { return key_of(each.row) == each.key; });
}

void KnownKeys::read(RowRange rows, KeyOf key_of) {
    if (rows.size() > (known_.size() < most_known ? most_in_one_read : 1)) return;
    scratch_.clear();
    for (Index row = rows.first; row < rows.end; ++row) scratch_.push_back({row, key_of(row)});

    known_.reserve(2 * first_trim);
    const auto from = first_from(known_, rows.first);
    const auto to = first_from(known_, rows.end);
    const auto rest = scratch_.begin() + (to - from);
    std::copy(scratch_.begin(), rest, from);
    known_.insert(to, rest, scratch_.end());
}

void KnownKeys::apply(const RowChange& change) {
    using Kind = RowChange::Kind;
    if (change.kind == Kind::moved) {
        const std::optional<RowKey> key = find(change.row);
        apply({.kind = Kind::removed, .row = change.row});
        apply({.kind = Kind::inserted, .row = change.to});
        if (key) known_.insert(first_from(known_, change.to), {change.to, *key});
        return;
    }
    auto later = first_from(known_, change.row);
    if (change.kind == Kind::removed) {
        later = known_.erase(later, first_from(known_, change.row + change.count));
    }
    for (; later != known_.end(); ++later) later->row = change.follow(later->row);
}

void KnownKeys::trim(CallbackRef<bool(Index)> needed) {
    if (known_.size() < trim_at_) return;
    std::erase_if(known_, [&](const Known& each) { return !needed(each.row); });
    trim_at_ = std::max(first_trim, 2 * known_.size());
}

}  // namespace uikit::detail
