#include <uikit/list/detail/known_keys.hpp>

#include <algorithm>

namespace uikit::detail {

std::optional<RowKey> KnownKeys::find(Index row) const noexcept {
    const auto found = known_.at_or_before(row);
    return found && found->row == row ? std::optional(found->value) : std::nullopt;
}

bool KnownKeys::agree_with(KeyOf key_of) const {
    bool agree = true;
    known_.each({0, max_rows}, [&](Index row, RowKey key) { agree = agree && key_of(row) == key; });
    return agree;
}

void KnownKeys::read(RowRange rows, KeyOf key_of) {
    if (rows.size() > (known_.size() < most_known ? most_in_one_read : 1)) return;
    for (Index row = rows.first; row < rows.end; ++row) known_.set(row, key_of(row));
}

void KnownKeys::apply(const RowChange& change) {
    using Kind = RowChange::Kind;
    if (change.kind == Kind::inserted) {
        known_.shift(change.row, change.count);
    } else if (change.kind == Kind::removed) {
        known_.erase({change.row, change.row + change.count});
        known_.shift(change.row + change.count, -change.count);
    } else if (change.kind == Kind::moved) {
        const std::optional<RowKey> key = find(change.row);
        apply({.kind = Kind::removed, .row = change.row});
        apply({.kind = Kind::inserted, .row = change.to});
        if (key) known_.set(change.to, *key);
    }
}

void KnownKeys::trim(CallbackRef<bool(Index)> needed) {
    if (known_.size() < trim_at_) return;
    for (auto each = known_.at_or_before(max_rows); each;
         each = known_.at_or_before(each->row - 1)) {
        if (!needed(each->row)) known_.erase({each->row, each->row + 1});
    }
    trim_at_ = std::max(first_trim, 2 * known_.size());
}

}  // namespace uikit::detail
