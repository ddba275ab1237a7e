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

void PanelContext::begin_frame() {
    timeline.budget().begin_frame(frame_mark_);
    timeline.continue_scrub();
    sync();
    if (timeline.scrubbing()) busy_frame = frame_;
    if (!other) return;
    other->timeline.budget().begin_frame(other->frame_mark);
    const bool was_awaited = other->is_awaited;
    if (was_awaited) look_at_other();
    const bool has_learned = recall_unknown({other->timeline, other->namer, shown_tick()});
    if (has_learned || was_awaited != other->is_awaited) ++look_;
}

void PanelContext::begin_panel() {
    if (keep_if_new(frame_, ImGui::GetFrameCount())) begin_frame();
    sync();
    if (other && other->is_awaited) busy_frame = frame_;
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
    timeline.scrub_to(tick);
    if (timeline.scrubbing()) busy_frame = frame_;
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
        if (!prepare(run, tick)) return false;
        const Value state = state_at(run, tick);
        spend(2 * state.bytes().size());
        roster.namer.remember(state);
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
    other->state = {};
    other->is_awaited = !other->timeline.prepare(shown_tick());
    if (!other->is_awaited) {
        if (const auto state = other->timeline.state_at(shown_tick()))
            other->state = Snapshot(other->timeline.state().schema(), state->bytes());
    }
    other->namer.look_at(other->state.root());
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
    // The field is looked up at once, so this cannot wait for a scrub.
    timeline.pause();
    timeline.seek(leading != nullptr ? divergence.fields_tick : divergence.tick);
    sync();
    if (leading != nullptr) choose_field(*leading);
    tab_to_open = Tab::diff;
}

std::span<const Difference> PanelContext::differences() {
    if (!other || !other->state) return {};
    if (keep_if_new(differences_look_, look_)) {
        differences_ = named_differences({timeline, namer, shown_tick()},
                                         {other->timeline, other->namer, shown_tick()});
    }
    return differences_;
}

std::vector<Difference> PanelContext::named_differences(const Side& left, const Side& right) {
    const auto list = [&] {
        return diff(left.namer.state(), right.namer.state(), left.namer, right.namer,
                    max_differences);
    };
    std::vector<Difference> found = list();
    const bool left_has_learned = recall_unknown(left);
    if (recall_unknown(right) || left_has_learned) found = list();
    constexpr std::size_t cost_of_a_difference = 2048;
    spend(found.size() * cost_of_a_difference);
    return found;
}

bool PanelContext::afford(std::size_t cost) {
    if (timeline.budget().take(cost)) return true;
    busy_frame = frame_;
    return false;
}

bool PanelContext::prepare(const AnyTimeline& run, Tick tick) {
    // A scrub works with the same second sim, and someone is waiting for it.
    if (!timeline.scrubbing() && run.prepare(tick)) return true;
    busy_frame = frame_;
    return false;
}

Value PanelContext::state_at(const AnyTimeline& run, Tick tick) {
    if (&run == &timeline && tick == shown_tick()) return namer.state();
    const auto state = run.state_at(tick);
    spend(state ? WorkBudget::cost_of_tick(state->bytes().size()) / 4 : 0);
    if (state) return *state;
    if (history_problem.empty() && state.error().code() != uikit::ErrorCode::not_found) {
        history_problem = state.error().message();
    }
    return {};
}

void PanelContext::sweep(const AnyTimeline& run, Tick& next, uikit::CallbackRef<bool(Tick)> visit) {
    const Replay& replay = run.replay();
    next = std::max(next, replay.first_tick());
    constexpr std::size_t cost_of_a_visit = 32;
    while (next <= replay.last_tick() && afford(cost_of_a_visit)) {
        if (replay.has_tick(next) && !visit(next)) return;
        next = replay.next_tick(next);
    }
}

std::string PanelContext::text_of(const FieldRef& place, Namer& then, Tick tick) {
    std::string text;
    with_names({timeline, then, tick}, [&] { text = then.text(place.find(then), 40); });
    return text;
}

void PanelContext::with_names(const Side& side, uikit::CallbackRef<void()> work) {
    work();
    if (recall_unknown(side)) work();
}

bool PanelContext::recall(const AnyTimeline& run, Namer& learner,
                          std::span<const EntityRef> entities, Tick tick) {
    std::vector<EntityRef> gone;
    std::ranges::copy_if(entities, std::back_inserter(gone), [&](EntityRef entity) {
        return entity && learner.find(entity) == nullptr && !learner.knows(entity);
    });
    if (gone.empty()) return false;

    // A name is wanted now, so the search has a budget of its own. Beyond that it tries keyframes.
    const Replay& replay = run.replay();
    WorkBudget budget(timeline.budget().per_frame());
    Tick last_keyframe = -1;
    const auto earlier_state = [&](Tick earlier) {
        Value state = run.state_aside(earlier, budget);
        const Tick keyframe = replay.keyframe_tick_before(earlier);
        if (!state && keep_if_new(last_keyframe, keyframe))
            state = run.state_aside(keyframe, budget);
        spend(state.bytes().size() / 16);
        return state;
    };
    constexpr std::size_t most_states = 64;
    learner.recall(gone, {replay.first_tick(), tick - 1, earlier_state, most_states});

    const bool is_other = other && &run == &other->timeline;
    if (is_other || &run == &timeline) {
        Roster& roster = is_other ? other->roster : roster_;
        for (const EntityRef entity : gone) {
            if (learner.remember(entity, roster.namer) || roster.unread >= tick) continue;
            roster.missed.insert(entity);
            busy_frame = frame_;
        }
    }
    return std::ranges::any_of(gone, [&](EntityRef entity) { return learner.knows(entity); });
}

void PanelContext::recall(const Value& value) {
    constexpr std::size_t most_bytes = 1024;  // a line of text shows no more
    if (value.bytes().size() > most_bytes) return;
    references_.clear();
    namer.add_references(references_, value);
    recall(timeline, namer, references_, shown_tick());
}

}  // namespace sim_bridge::detail
