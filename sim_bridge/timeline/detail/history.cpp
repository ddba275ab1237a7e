#include <sim_bridge/timeline/detail/history.hpp>

#include <sim_bridge/state/errors.hpp>

#include <algorithm>
#include <cstring>
#include <functional>
#include <utility>

namespace sim_bridge::detail {

void join_commands(std::string& list, std::string_view more) {
    put(list.data(), load<Count>(list) + load<Count>(more));
    list += more.substr(sizeof(Count));
}

TickInput TickInput::of(std::string_view commands, const Players& players) {
    TickInput input{
        .commands = std::string(commands), .left = players.left, .joined = players.joined};
    for (std::size_t i = 0; i < load<Count>(commands); ++i) {
        input.senders.push_back(static_cast<std::int8_t>(players.sender(i)));
    }
    return input;
}

void TickInput::add(std::string_view list, int sender) {
    join_commands(commands, list);
    senders.resize(load<Count>(commands), static_cast<std::int8_t>(sender));
}

void TickInput::edit(const Schema& schema, std::string_view list) {
    const auto split = [&](std::string_view bytes) {
        std::vector<std::string_view> each;
        Parts parts(schema.view(bytes));
        for (Part part; parts.next(part);) each.push_back(part.value.bytes());
        return each;
    };
    const auto before = split(commands);
    const auto after = split(list);
    // Commands were added or removed just before the part at the end that is unchanged.
    const auto [old_end, new_end] =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    const auto old_size = before.rend() - old_end;
    const auto new_size = after.rend() - new_end;
    const auto at = senders.begin() + std::min(old_size, new_size);
    if (new_size < old_size) {
        senders.erase(at, senders.begin() + old_size);
    } else {
        senders.insert(at, static_cast<std::size_t>(new_size - old_size), std::int8_t{no_player});
    }
    commands = list;
}

void report_unfit_names(std::string_view call, const Names& names, const SimType& type,
                        const Snapshot& setup) {
    const Value events = type.events ? type.events->view({}) : Value();
    const auto fit =
        names.validate(type.state->view({}), {type.commands->view({}), events, setup.root()});
    if (!fit) UIKIT_MISTAKE(concat(call, ": some names are ignored: ", fit.error().message()));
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
    after_gaps_.reserve(1024);
}

void Keyframes::make_room(std::size_t size) {
    for (; !after_gaps_.empty(); after_gaps_.pop_back()) {
        const Entry& next = after_gaps_.back();
        if (next.offset - packed_end_ >= size) return;
        if (next.offset != packed_end_) {
            std::memmove(block_.data() + packed_end_, block_.data() + next.offset, next.size);
            std::ranges::lower_bound(entries_, next.tick, {}, &Entry::tick)->offset = packed_end_;
        }
        packed_end_ += next.size;
    }
    block_.resize(packed_end_);
}

void Keyframes::add(Tick tick, std::string_view state) {
    const Entry* before = at_or_before(tick);
    if (before != nullptr && before->tick == tick) return;
    const std::ptrdiff_t position = before == nullptr ? 0 : before - entries_.data() + 1;
    make_room(state.size());
    if (after_gaps_.empty()) {
        block_.insert(block_.end(), state.begin(), state.end());
    } else {
        state.copy(block_.data() + packed_end_, state.size());
    }
    entries_.insert(entries_.begin() + position, {tick, packed_end_, state.size()});
    packed_end_ += state.size();
    total_bytes_ += state.size();
}

void Keyframes::drop_after(Tick tick) {
    // A file may go back again and again, and there the last ticks are the last bytes.
    while (!entries_.empty() && entries_.back().tick > tick) {
        const Entry last = entries_.back();
        if (last.offset + last.size != packed_end_) {
            return keep_if([&](Tick kept) { return kept <= tick; });
        }
        packed_end_ = last.offset;
        total_bytes_ -= last.size;
        entries_.pop_back();
    }
}

void Keyframes::keep_if(uikit::CallbackRef<bool(Tick)> keep) {
    std::erase_if(entries_, [&](const Entry& entry) { return !keep(entry.tick); });
    after_gaps_.assign(entries_.begin(), entries_.end());
    std::ranges::sort(after_gaps_, std::ranges::greater(), &Entry::offset);
    packed_end_ = total_bytes_ = 0;
    for (const Entry& entry : entries_) total_bytes_ += entry.size;
}

History History::without_keyframes() const {
    History copy;
    copy.type = type;
    copy.setup = setup;
    copy.decoded_setup = decoded_setup;
    copy.names = names;
    copy.keyframes.add(first_, keyframes.bytes(*keyframes.at(first_)));
    copy.packed = packed;
    copy.code = code;
    copy.cut_short = cut_short;
    copy.run = run;
    copy.run_count = run_count;
    copy.first_ = first_;
    copy.ends_ = ends_;
    copy.commands_ = commands_;
    copy.systems_ = systems_;
    copy.senders_ = senders_;
    copy.events_ = events_;
    copy.notes_ = notes_;
    return copy;
}

std::size_t History::index_of(Tick tick) const noexcept {
    if (!skips_ticks())
        return static_cast<std::size_t>(std::clamp(tick, first_, last() + 1) - first_);
    return static_cast<std::size_t>(std::ranges::lower_bound(ends_, tick, {}, &Ends::tick) -
                                    ends_.begin());
}

Tick History::next(Tick tick) const noexcept {
    return tick >= last() ? last() + 1 : ends_[index_of(tick + 1)].tick;
}

Tick History::state_tick_before(Tick tick) const noexcept {
    const Tick keyframe = keyframes.at_or_before(std::max(tick, first_))->tick;
    const PackedStates::Entry* entry = packed.at_or_before(tick);
    return entry != nullptr ? std::max(keyframe, entry->tick) : keyframe;
}

std::optional<Tick> History::state_tick_after(Tick tick) const noexcept {
    const auto first_after = [&](auto entries) {
        const auto found = std::ranges::partition_point(
            entries, [&](const auto& entry) { return entry.tick <= tick; });
        return found == entries.end() ? last() + 1 : found->tick;
    };
    const Tick after = std::min(first_after(keyframes.entries()), first_after(packed.entries()));
    return after <= last() ? std::optional(after) : std::nullopt;
}

History::Row History::row(Tick tick) const noexcept {
    const std::size_t index = index_of(tick);
    const Ends& end = ends_[index];
    const Ends start = index == 0 ? Ends{} : ends_[index - 1];
    const auto commands =
        std::string_view(commands_).substr(start.commands, end.commands - start.commands);
    return {end.hash,
            end.marks,
            commands.empty() ? no_commands : commands,
            std::span(systems_).subspan(start.systems, end.systems - start.systems),
            {std::span(senders_).subspan(start.senders, end.senders - start.senders), end.left,
             end.joined},
            std::string_view(events_).substr(start.events, end.events - start.events),
            std::span(notes_).subspan(start.notes, end.notes - start.notes)};
}

void History::restart(Tick first) {
    drop_after(first_ - 1);
    first_ = first;
}

void History::append(Tick tick, const Row& row) {
    // Over half an hour at 30 ticks a second before a frame has to allocate.
    if (ends_.empty()) ends_.reserve(std::size_t{1} << 16U);
    if (row.commands != no_commands) commands_ += row.commands;
    systems_.insert(systems_.end(), row.systems.begin(), row.systems.end());
    senders_.insert(senders_.end(), row.players.senders.begin(), row.players.senders.end());
    events_ += row.events;
    notes_.insert(notes_.end(), row.notes.begin(), row.notes.end());
    ends_.push_back({tick, row.hash, row.marks, commands_.size(), systems_.size(), senders_.size(),
                     events_.size(), notes_.size(), row.players.left, row.players.joined});
}

uikit::Result<> History::rewrite_commands(
    uikit::CallbackRef<uikit::Result<std::string>(std::string_view list)> rewrite) {
    const std::string old = std::exchange(commands_, {});
    std::size_t start = 0;
    for (Ends& end : ends_) {
        if (end.commands != start) {
            const auto list = rewrite(std::string_view(old).substr(start, end.commands - start));
            if (!list) return list.error();
            commands_ += *list;
        }
        start = std::exchange(end.commands, commands_.size());
    }
    return {};
}

void History::drop_after(Tick tick) {
    if (tick >= last()) return;
    ends_.resize(index_of(tick + 1));
    const Ends end = ends_.empty() ? Ends{} : ends_.back();
    commands_.resize(end.commands);
    systems_.resize(end.systems);
    senders_.resize(end.senders);
    events_.resize(end.events);
    notes_.resize(end.notes);
    keyframes.drop_after(tick);
    waypoints.drop_after(tick);
    packed.drop_after(tick);
}

void History::adopt_events(std::shared_ptr<const Schema> schema) {
    if (!type.events || !schema || !check_same_layout(*type.events, *schema)) {
        for (Ends& end : ends_) end.events = 0;
        events_ = {};
    }
    type.events = std::move(schema);
}

}  // namespace sim_bridge::detail
