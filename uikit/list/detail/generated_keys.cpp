#include <uikit/list/detail/generated_keys.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {

const GeneratedKeys::Run& GeneratedKeys::run_of(Index row) const noexcept {
    return std::partition_point(runs_.begin(), runs_.end(),
                                [row](const Run& each) { return each.first <= row; })[-1];
}

void GeneratedKeys::apply(const RowChange& change) {
    using Kind = RowChange::Kind;
    if (change.kind == Kind::inserted) {
        insert(change.row, change.count, fresh(change.count));
    } else if (change.kind == Kind::removed) {
        remove(change.row, change.count);
    } else if (change.kind == Kind::moved) {
        const RowKey key = at(change.row);
        remove(change.row, 1);
        insert(change.to, 1, key);
    }
    if (change.kind == Kind::rearranged) count_ = change.count;
    if (change.kind == Kind::rearranged || runs_.size() > max_runs) {
        runs_.clear();
        if (count_ > 0) runs_.push_back({0, fresh(count_)});
    }
}

std::ptrdiff_t GeneratedKeys::cut(Index row) {
    auto run = std::partition_point(runs_.begin(), runs_.end(),
                                    [row](const Run& each) { return each.first < row; });
    if (row < count_ && (run == runs_.end() || run->first != row)) {
        run = runs_.insert(run, {row, at(row)});
    }
    return run - runs_.begin();
}

void GeneratedKeys::insert(Index row, Index count, RowKey key) {
    const bool continues = row > 0 && at(row - 1) + 1 == key;
    const std::ptrdiff_t later = cut(row);
    for (auto run = runs_.begin() + later; run != runs_.end(); ++run) run->first += count;
    if (!continues) runs_.insert(runs_.begin() + later, {row, key});
    count_ += count;
}

void GeneratedKeys::remove(Index row, Index count) {
    const std::ptrdiff_t from = cut(row);
    const std::ptrdiff_t to = cut(row + count);
    auto run = runs_.erase(runs_.begin() + from, runs_.begin() + to);
    for (; run != runs_.end(); ++run) run->first -= count;
    count_ -= count;
}

RowKey GeneratedKeys::fresh(Index count) noexcept {
    return std::exchange(next_, next_ + static_cast<RowKey>(count));
}

}  // namespace uikit::detail
