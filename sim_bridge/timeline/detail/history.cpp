#include <sim_bridge/timeline/detail/history.hpp>

#include <algorithm>

namespace sim_bridge::detail {

void join_commands(std::string& list, std::string_view more) {
    put(list.data(), load<Count>(list) + load<Count>(more));
    list += more.substr(sizeof(Count));
}

const Keyframes::Entry* Keyframes::at_or_before(Tick tick) const noexcept {
    const auto after = std::ranges::upper_bound(entries_, tick, {}, &Entry::tick);
    return after == entries_.begin() ? nullptr : &*(after - 1);
}

const Keyframes::Entry* Keyframes::at(Tick tick) const noexcept {
    const Entry* entry = at_or_before(tick);
    return entry != nullptr && entry->tick == tick ? entry : nullptr;
}

void Keyframes::reserve(std::size_t bytes) {
    block_.reserve(std::min(bytes, std::size_t{256} << 20U));  // a budget may mean "no limit"
    entries_.reserve(1024);
}

void Keyframes::add(Tick tick, std::string_view state) {
    const Entry* before = at_or_before(tick);
    if (before != nullptr && before->tick == tick) return;
    const std::ptrdiff_t position = before == nullptr ? 0 : before - entries_.data() + 1;
    entries_.insert(entries_.begin() + position, {tick, block_.size(), state.size()});
    block_.insert(block_.end(), state.begin(), state.end());
}

void Keyframes::drop_after(Tick tick) {
    // A file may go back again and again, and there the last ticks are the last bytes.
    while (!entries_.empty() && entries_.back().tick > tick) {
        const Entry last = entries_.back();
        if (last.offset + last.size != block_.size()) {
            return keep_if([&](Tick kept) { return kept <= tick; });
        }
        block_.resize(last.offset);
        entries_.pop_back();
    }
}

void Keyframes::keep_if(uikit::CallbackRef<bool(Tick)> keep) {
    std::erase_if(entries_, [&](const Entry& entry) { return !keep(entry.tick); });
    std::ranges::sort(entries_, {}, &Entry::offset);
    std::size_t end = 0;
    for (Entry& entry : entries_) {
        std::memmove(block_.data() + end, block_.data() + entry.offset, entry.size);
        entry.offset = end;
        end += entry.size;
    }
    block_.resize(end);
    std::ranges::sort(entries_, {}, &Entry::tick);
}

History::Row History::row(Tick tick) const noexcept {
    const auto index = static_cast<std::size_t>(tick - first_);
    const Ends& end = ends_[index];
    const Ends start = index == 0 ? Ends{} : ends_[index - 1];
    const auto commands =
        std::string_view(commands_).substr(start.commands, end.commands - start.commands);
    return {end.hash, end.marks, commands.empty() ? no_commands : commands,
            std::span(systems_).subspan(start.systems, end.systems - start.systems)};
}

void History::restart(Tick first) {
    drop_after(first_ - 1);
    first_ = first;
}

void History::append(const Row& row) {
    // Over half an hour at 30 ticks a second before a frame has to allocate.
    if (ends_.empty()) ends_.reserve(std::size_t{1} << 16U);
    if (row.commands != no_commands) commands_ += row.commands;
    systems_.insert(systems_.end(), row.systems.begin(), row.systems.end());
    ends_.push_back({row.hash, row.marks, commands_.size(), systems_.size()});
}

void History::drop_after(Tick tick) {
    if (tick >= last()) return;
    ends_.resize(static_cast<std::size_t>(tick - first_ + 1));
    commands_.resize(ends_.empty() ? 0 : ends_.back().commands);
    systems_.resize(ends_.empty() ? 0 : ends_.back().systems);
    keyframes.drop_after(tick);
}

}  // namespace sim_bridge::detail
