#include <sim_bridge/inspector/detail/event_log.hpp>

#include <algorithm>

namespace sim_bridge::detail {

void EventLog::read(PanelContext& context) {
    const Replay& replay = context.timeline.replay();
    const Tick playhead = context.timeline.destination();
    if (revision_ == 0 || history_revision_ != context.own_revision()) {
        restart(context, replay.first_tick());
    } else if (playhead < first_ || (lines_.size() >= capacity && playhead > 2 * next_ - first_)) {
        restart(context, std::max(playhead - (next_ - first_) / 4, replay.first_tick()));
    }
    context.sweep(next_, [&](Tick tick) {
        if (lines_.size() >= capacity && !make_room(playhead)) return false;
        return read_tick(context, tick);
    });
}

void EventLog::restart(const PanelContext& context, Tick from) {
    lines_.clear();
    namer_ = Namer(context.timeline.replay().names());
    first_ = next_ = from;
    history_revision_ = context.own_revision();
    ++revision_;
}

bool EventLog::make_room(Tick playhead) {
    if (lines_[capacity * 3 / 4].tick >= playhead) return false;
    first_ = lines_[capacity / 4].tick + 1;
    while (!lines_.empty() && lines_.front().tick < first_) lines_.pop_front();
    ++revision_;
    return true;
}

void EventLog::add(PanelContext& context, LogLine line) {
    constexpr std::size_t cost_of_a_line = 3072;
    context.spend(cost_of_a_line);
    lines_.push_back(std::move(line));
}

bool EventLog::read_tick(PanelContext& context, Tick tick) {
    using Sort = LogLine::Sort;
    const Replay& replay = context.timeline.replay();
    const Players players = replay.players(tick);
    const std::uint64_t marks = replay.event_marks(tick);
    const bool has_words =
        marks != 0 || replay.commands(tick).size() != 0 || !replay.notes(tick).empty();
    if (has_words && !context.prepare(tick)) return false;
    for (int player = 0; (players.left | players.joined) != 0 && player < max_players; ++player) {
        if (players.has_left(player)) add(context, {tick, Sort::left, player});
        if (players.has_joined(player)) add(context, {tick, Sort::joined, player});
    }
    if (!has_words) return true;

    const Value events = look_at_events(context, namer_, tick);
    const std::size_t before = lines_.size();
    context.with_names({context.timeline, namer_, tick}, [&] {
        lines_.resize(before);
        read_words(context, tick, events);
    });
    return true;
}

void EventLog::read_words(PanelContext& context, Tick tick, const Value& events) {
    using Sort = LogLine::Sort;
    const Replay& replay = context.timeline.replay();
    const Players players = replay.players(tick);
    const std::uint64_t marks = replay.event_marks(tick);
    replay.commands(tick).each([&](const Part& command) {
        if (command.index >= capacity) return;
        add(context, {.tick = tick,
                      .sort = Sort::command,
                      .player = players.sender(command.index),
                      .words = EventText::of(namer_, command.value)});
    });
    const auto kinds = replay.event_kinds();
    events.each([&](const Part& event) {
        if (event.index >= capacity) return;
        EventText words = EventText::of(namer_, event.value);
        const auto kind = std::ranges::find(kinds, words.kind) - kinds.begin();
        add(context,
            {.tick = tick, .kind = static_cast<std::size_t>(kind), .words = std::move(words)});
    });
    // A file of format 1 knows only which kinds of event a tick had.
    for (std::size_t kind = 0; !events && kind < kinds.size(); ++kind) {
        if ((marks >> kind & 1U) == 0) continue;
        add(context, {.tick = tick, .kind = kind, .words = {.kind = kinds[kind]}});
    }
    read_notes(context, tick);
}

void EventLog::read_notes(PanelContext& context, Tick tick) {
    const auto notes = context.timeline.replay().notes(tick);
    for (const Note& note : notes.first(std::min(notes.size(), capacity))) {
        EventText words{.text = uikit::detail::printable(note.text)};
        if (note.entity) {
            const EntityRef subject = subject_of(namer_, note);
            const std::string name = subject ? namer_.name(subject) : std::to_string(*note.entity);
            words.text.insert(0, name + ": ");
            if (subject)
                words.mentions.push_back({subject, 0, static_cast<std::uint32_t>(name.size())});
        }
        add(context, {.tick = tick, .sort = LogLine::Sort::note, .words = std::move(words)});
    }
}

}  // namespace sim_bridge::detail
