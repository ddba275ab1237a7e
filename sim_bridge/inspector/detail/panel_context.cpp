#include <sim_bridge/inspector/detail/panel_context.hpp>

#include <imgui.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace sim_bridge::detail {

const Difference* leading_field(const Divergence& divergence) {
    // An entity's field says more than that of a random stream which went astray with it.
    for (const Difference& field : divergence.fields) {
        if (field.entity) return &field;
    }
    return divergence.fields.empty() ? nullptr : divergence.fields.data();
}

PanelContext::PanelContext(const AnyTimeline& inspected, uikit::Translator translator)
    : timeline(inspected.playback()), tr(std::move(translator)), namer(timeline.replay().names()) {
    sync();
}

void PanelContext::sync() {
    Shown now{timeline.revision(), timeline.tick()};
    now.bytes = timeline.state().bytes().data();
    if (other) {
        now.other_revision = other->timeline.revision();
        now.other_reaches = other->timeline.replay().last_tick() >= now.tick;
    }
    if (now == shown_) return;
    const Shown before = std::exchange(shown_, now);
    ++look_;
    if (now.revision != before.revision || now.other_revision != before.other_revision) ++revision_;
    if (now.revision != before.revision) {
        namer = Namer(timeline.replay().names());
        roster_ = {};
        history_problem.clear();
    }
    namer.look_at(timeline.state().root());
    selection.follow(namer);
    field.follow(namer);
    if (other) {
        if (now.other_revision != before.other_revision) {
            other->namer = Namer(other->timeline.replay().names());
            other->roster = {};
        }
        look_at_other();
    }
    if (const auto tick = static_cast<double>(now.tick);
        zoom && (tick < zoom->first || tick > zoom->last)) {
        const double width = zoom->last - zoom->first;
        zoom = {tick - width / 4, tick + width * 3 / 4};
    }
}

void PanelContext::begin_panel() {
    sync();
    read_roster(timeline, roster_);
    if (!other) return;
    read_roster(other->timeline, other->roster);
    const std::array revisions{timeline.revision(), other->timeline.revision()};
    const std::array last_ticks{timeline.replay().last_tick(),
                                other->timeline.replay().last_tick()};
    if (revisions == other->revisions) {
        if (last_ticks == other->last_ticks || other->comparison.divergence) return;
        // A comparison reads every tick, so runs that grow with each frame wait a little for one.
        constexpr int frames_between = 20;
        busy_frame = ImGui::GetFrameCount();
        if (busy_frame < other->compared_frame + frames_between) return;
    }
    other->compared_frame = ImGui::GetFrameCount();
    compare_runs();
}

Tick PanelContext::known_tick(Tick tick) const {
    return timeline.has_sim() ? tick : timeline.replay().state_tick_before(tick);
}

void PanelContext::pause_at(Tick tick) {
    timeline.pause();
    timeline.seek(tick);
    sync();
}

void PanelContext::select(FieldRef row) {
    if (row.entity == selection.entity && row.path == selection.path) return;
    constexpr std::size_t most_remembered = 50;
    if (earlier_.size() == most_remembered) earlier_.erase(earlier_.begin());
    earlier_.push_back(std::exchange(selection, std::move(row)));
    field = {};
}

void PanelContext::select(EntityRef entity) {
    if (entity == selection.entity) return;
    FieldRef row{.entity = entity, .moves = true};
    row.follow(namer);
    select(std::move(row));
}

void PanelContext::select_earlier() {
    selection = std::move(earlier_.back());
    earlier_.pop_back();
    selection.follow(namer);
    field = {};
}

void PanelContext::choose_field(const Difference& difference) {
    FieldRef chosen = FieldRef::of(namer, difference.path);
    if (difference.entity && difference.entity != chosen.entity) {
        // At this tick its row is elsewhere, or missing.
        chosen = {.path = difference.path,
                  .label = difference.named_path,
                  .row_size = difference.path.find(']') + 1,
                  .entity = difference.entity,
                  .moves = true};
    }
    choose_field(std::move(chosen));
}

void PanelContext::choose_field(FieldRef chosen) {
    chosen.follow(namer);
    FieldRef row = chosen;
    row.path.resize(row.row_size);
    row.label = namer.named_path(namer.state(), row.path);
    select(std::move(row));
    field = std::move(chosen);
}

std::string PanelContext::name_of(EntityRef entity) {
    if (other && namer.find(entity) == nullptr && other->namer.find(entity) != nullptr) {
        return other->namer.name(entity);
    }
    recall(timeline, namer, {&entity, 1}, shown_tick());
    return namer.name(entity);
}

void PanelContext::compare_with(const AnyTimeline& run, std::array<Phrase, 2> titles) {
    other.emplace(OtherRun{.timeline = AnyTimeline(run.playback()),
                           .titles = std::move(titles),
                           .namer = Namer(run.replay().names())});
    shown_.tick = -1;
    ++revision_;
    sync();
    compare_runs();
    tab_to_open = Tab::diff;
}

void PanelContext::stop_comparing() {
    other.reset();
    ++revision_;
    ++look_;
}

void PanelContext::read_roster(const AnyTimeline& run, Roster& roster) {
    if (roster.missed.empty()) return;
    if (roster.unread == 0) roster.namer = Namer(run.replay().names());
    sweep(run, roster.unread, [&](Tick tick) {
        roster.namer.remember(state_at(run, tick));
        return true;
    });
    if (roster.unread <= run.replay().last_tick()) return;
    const auto is_found = [&](EntityRef entity) { return roster.namer.knows(entity); };
    if (std::ranges::none_of(std::exchange(roster.missed, {}), is_found)) return;
    ++late_names_;
    ++revision_;
    ++look_;
    if (other) look_at_other();
}

void PanelContext::look_at_other() {
    const auto state = other->timeline.state_at(shown_tick());
    other->state = state ? Snapshot(other->timeline.state().schema(), state->bytes()) : Snapshot();
    other->namer.look_at(other->state.root());
    recall(other->timeline, other->namer, other->state.root(), shown_tick());
}

void PanelContext::compare_runs() {
    const bool differed = other->comparison.divergence.has_value();
    other->revisions = {timeline.revision(), other->timeline.revision()};
    other->last_ticks = {timeline.replay().last_tick(), other->timeline.replay().last_tick()};
    other->comparison = compare(timeline, other->timeline);
    const auto grows = [](const AnyTimeline& run) {
        return run.is_live() || run.replay().cut_short();
    };
    if (grows(timeline) || grows(other->timeline)) {
        // Their lengths are no difference, and would soon be out of date.
        std::erase_if(other->comparison.setup,
                      [](const Difference& one) { return one.path == "ticks"; });
    }
    if (!differed && other->comparison.divergence) go_to_first_difference();
}

void PanelContext::go_to_first_difference() {
    const Divergence& divergence = *other->comparison.divergence;
    const Difference* leading = leading_field(divergence);
    pause_at(leading != nullptr ? divergence.fields_tick : divergence.tick);
    if (leading != nullptr) choose_field(*leading);
    tab_to_open = Tab::diff;
}

std::span<const Difference> PanelContext::differences() {
    if (!other || !other->state) return {};
    if (keep_if_new(differences_look_, look_)) {
        recall(timeline, namer, namer.state(), shown_tick());
        differences_ =
            diff(namer.state(), other->state.root(), namer, other->namer, max_differences);
    }
    return differences_;
}

bool PanelContext::has_budget() {
    const int frame = ImGui::GetFrameCount();
    if (keep_if_new(budget_frame_, frame)) spent_ = 0;
    // A tick's cost grows with its state, and counting bytes needs no clock. Unpacking a state is
    // several times quicker than simulating it.
    const std::size_t bytes_per_frame = timeline.has_sim() ? 512U << 10U : 1U << 20U;
    if (spent_ < bytes_per_frame) return true;
    busy_frame = frame;
    return false;
}

Value PanelContext::state_at(const AnyTimeline& run, Tick tick) {
    if (&run == &timeline && tick == shown_tick()) return namer.state();
    const auto state = run.state_at(tick);
    spend_on(state ? *state : Value());
    if (state) return *state;
    if (history_problem.empty() && state.error().code() != uikit::ErrorCode::not_found) {
        history_problem = state.error().message();
    }
    return {};
}

void PanelContext::sweep(const AnyTimeline& run, Tick& next, uikit::CallbackRef<bool(Tick)> visit) {
    const Replay& replay = run.replay();
    next = std::max(next, replay.first_tick());
    while (next <= replay.last_tick() && has_budget()) {
        constexpr std::size_t cost_of_a_tick = 32;
        spend(cost_of_a_tick);
        if (replay.has_tick(next) && !visit(next)) return;
        next = replay.next_tick(next);
    }
}

std::string PanelContext::text_at(const FieldRef& place, Tick tick) {
    Namer then(namer.names(), state_at(tick));
    if (recall(timeline, then, place.find(then), tick)) then.look_at(state_at(tick));
    return then.text(place.find(then), 40);
}

bool PanelContext::recall(const AnyTimeline& run, Namer& learner,
                          std::span<const EntityRef> entities, Tick tick) {
    const Replay& replay = run.replay();
    // Once the search has cost as much as a few frames may, it tries only some keyframes.
    constexpr std::size_t most_states = 64;
    constexpr std::size_t most_bytes = 4U << 20U;
    const std::size_t spent_before = spent_;
    int keyframes_left = 8;
    Tick last_keyframe = -1;
    bool looked = false;
    const auto earlier_state = [&](Tick earlier) {
        if (earlier + 1 == run.tick() && run.has_sim()) return run.previous_state().root();
        if (spent_ - spent_before > most_bytes) {
            earlier = replay.keyframe_tick_before(earlier);
            if (std::exchange(last_keyframe, earlier) == earlier) return Value();
            if (--keyframes_left < 0) return Value();
        }
        looked = true;
        return state_at(run, earlier);
    };
    std::vector<EntityRef> gone;
    std::ranges::copy_if(entities, std::back_inserter(gone), [&](EntityRef entity) {
        return entity && learner.find(entity) == nullptr;
    });
    learner.recall(gone, {replay.first_tick(), tick - 1, earlier_state, most_states});

    const bool is_other = other && &run == &other->timeline;
    if (!is_other && &run != &timeline) return looked;
    Roster& roster = is_other ? other->roster : roster_;
    for (const EntityRef entity : gone) {
        if (learner.remember(entity, roster.namer) || roster.unread >= tick) continue;
        roster.missed.insert(entity);
        busy_frame = ImGui::GetFrameCount();
    }
    return looked;
}

bool PanelContext::recall(const AnyTimeline& run, Namer& learner, const Value& value, Tick tick) {
    references_.clear();
    learner.add_references(references_, value);
    return recall(run, learner, references_, tick);
}

void PanelContext::recall(const Value& value) {
    constexpr std::size_t most_bytes = 1024;  // a line of text shows no more
    if (value.bytes().size() <= most_bytes) recall(timeline, namer, value, shown_tick());
}

}  // namespace sim_bridge::detail
