#pragma once

#include <sim_bridge/inspector/detail/field_ref.hpp>
#include <sim_bridge/state/namer.hpp>
#include <sim_bridge/timeline/compare.hpp>
#include <sim_bridge/timeline/timeline.hpp>
#include <uikit/core/message.hpp>
#include <uikit/text/translator.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sim_bridge::detail {

/// Text that a panel keeps between frames. It is translated each time that it is shown.
struct Phrase {
    const char* source = "";
    std::array<std::string, 3> values{};

    [[nodiscard]] uikit::Translation in(const uikit::Translator& tr) const {
        return tr(source, values[0], values[1], values[2]);
    }
};

template <class... Values>
Phrase phrase(const char* source, const Values&... values) {
    return {source, {uikit::detail::concat(values)...}};
}

/// Keeps `now`, and returns whether that differs from what was kept.
template <class Kept, class Now>
bool keep_if_new(Kept& kept, const Now& now) {
    return std::exchange(kept, now) != now;
}

enum class Tab { none, plots, breakpoints, diff };

/// The most differences that a panel lists.
inline constexpr std::size_t max_differences = 1000;

/// The field to look at first, or null if none is known.
const Difference* leading_field(const Divergence& divergence);

/// The names of everyone in a run. They are read, a little each frame, only once a quick search has
/// missed someone.
struct Roster {
    Namer namer{};
    Tick unread = 0;
    std::set<EntityRef> missed{};
};

/// The run that is shown beside the inspected one.
struct OtherRun {
    AnyTimeline timeline;
    std::array<Phrase, 2> titles;  ///< Of the inspected run, and of this one.
    Snapshot state{};              ///< At the playhead. Empty where this run has none.
    bool is_awaited = false;       ///< The state is empty because it is still being worked out.
    std::uint64_t frame_mark = 0;  ///< For its timeline's budget.
    Namer namer{};
    Roster roster{};
    Comparison comparison{};

    // The two histories as `comparison` saw them.
    std::array<std::uint64_t, 2> revisions{};
    std::array<Tick, 2> last_ticks{};
    int compared_frame = 0;
};

/// The part of the history that the lanes and plots show.
struct TickSpan {
    double first = 0;
    double last = 0;
};

/// What the inspector's panels share: the state at the playhead, the selection, the other run, and
/// the frame's allowance of work.
class PanelContext {
public:
    PanelContext(const AnyTimeline& inspected, uikit::Translator translator);

    /// Catches up with the timeline. Values of the shown state are valid until the next call, or
    /// until the timeline moves.
    void sync();
    /// Carries a scrub on, does `sync`, and compares the runs again if one has grown. Needs an
    /// ImGui frame.
    void begin_panel();
    /// A number that changes whenever the shown state or the other run's does.
    [[nodiscard]] std::uint64_t look() const noexcept { return look_; }
    /// A number that changes whenever either run loses ticks, the other run comes or goes, or
    /// a name is found after its entity was shown without one.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }
    /// The same, but for the other run's ticks and its coming and going.
    [[nodiscard]] std::uint64_t own_revision() const noexcept {
        return timeline.revision() + late_names_;
    }
    /// `tick`, or the last one before it whose state a file has.
    [[nodiscard]] Tick known_tick(Tick tick) const;
    [[nodiscard]] Tick shown_tick() const { return known_tick(timeline.tick()); }
    /// Pauses, and scrubs to a tick, which may take some frames.
    void pause_at(Tick tick);

    void select(FieldRef row);
    void select(EntityRef entity);
    /// Returns to the selection before this one.
    void select_earlier();
    [[nodiscard]] bool has_earlier() const noexcept { return !earlier_.empty(); }
    /// Chooses a field, and selects the entity or row that it belongs to.
    void choose_field(FieldRef chosen);
    void choose_field(const Difference& difference);
    /// The name of an entity of either run, alive or not.
    [[nodiscard]] std::string name_of(EntityRef entity);

    void compare_with(const AnyTimeline& run, std::array<Phrase, 2> titles);
    void stop_comparing();
    /// Pauses where the runs first differ, and chooses the field.
    void go_to_first_difference();
    /// How the runs differ at the playhead.
    [[nodiscard]] std::span<const Difference> differences();

    /// Lists how two states differ, with the names of the dead who are mentioned.
    struct Side {
        const AnyTimeline& run;
        Namer& namer;  ///< Looks at the state of `tick`.
        Tick tick;
    };
    [[nodiscard]] std::vector<Difference> named_differences(const Side& left, const Side& right);

    /// Takes work out of the frame's `WorkBudget`, if there is room. A refusal makes the inspector
    /// busy.
    [[nodiscard]] bool afford(std::size_t cost);
    void spend(std::size_t cost) const noexcept { timeline.budget().spend(cost); }
    [[nodiscard]] std::size_t cost_of_tick() const noexcept {
        return WorkBudget::cost_of_tick(timeline.state().bytes().size());
    }
    /// Works toward a tick's state and events, as `AnyTimeline::prepare`. While it is false the
    /// inspector is busy.
    [[nodiscard]] bool prepare(Tick tick) { return prepare(timeline, tick); }
    [[nodiscard]] bool prepare(const AnyTimeline& run, Tick tick);
    /// The state of a tick that has been prepared, or an absent value. Valid until the next call.
    Value state_at(Tick tick) { return state_at(timeline, tick); }
    Value state_at(const AnyTimeline& run, Tick tick);
    /// Visits the history's ticks from `next` on, and moves `next` along, while the frame has
    /// budget and `visit` returns true.
    void sweep(Tick& next, uikit::CallbackRef<bool(Tick)> visit) { sweep(timeline, next, visit); }
    void sweep(const AnyTimeline& run, Tick& next, uikit::CallbackRef<bool(Tick)> visit);
    /// A field's value in words, in the state of `tick` that `then` looks at.
    [[nodiscard]] std::string text_of(const FieldRef& place, Namer& then, Tick tick);

    // These teach a namer the names of the dead. `learner` looks at the state of `tick`.

    /// Of `entities`. Returns whether it learned any.
    bool recall(const AnyTimeline& run, Namer& learner, std::span<const EntityRef> entities,
                Tick tick);
    /// Of those whom it has had to show without a name.
    bool recall_unknown(const Side& side) {
        return recall(side.run, side.namer, side.namer.take_unknown(), side.tick);
    }
    /// Of all whom a value refers to that is about to be shown by `namer`.
    void recall(const Value& value);
    /// Runs `work`, and runs it again if it showed some who had gone and whose names are then
    /// found.
    void with_names(const Side& side, uikit::CallbackRef<void()> work);

    AnyTimeline timeline;
    uikit::Translator tr;
    Namer namer;  ///< Looks at the shown state.
    FieldRef selection;
    FieldRef field;
    std::optional<OtherRun> other;
    std::optional<TickSpan> zoom;  ///< Empty while the whole history is in view.
    std::uint64_t hidden_kinds = 0;
    /// Why a breakpoint paused, and at which tick.
    Phrase stop_reason;
    Tick stop_tick = -1;
    std::string history_problem;  ///< Why some tick's state could not be worked out.
    Tab tab_to_open = Tab::none;
    int busy_frame = -1;

private:
    struct Shown {
        std::uint64_t revision = 0;
        Tick tick = -1;
        const char* bytes = nullptr;
        std::uint64_t other_revision = 0;
        bool other_reaches = false;

        friend bool operator==(const Shown&, const Shown&) = default;
    };

    void begin_frame();
    void read_roster(const AnyTimeline& run, Roster& roster);
    void look_at_other();
    void compare_runs();

    Shown shown_;
    std::uint64_t look_ = 0;
    std::uint64_t revision_ = 1;
    Roster roster_;
    std::uint64_t late_names_ = 0;
    std::vector<FieldRef> earlier_;
    std::vector<Difference> differences_;
    std::uint64_t differences_look_ = 0;
    std::vector<EntityRef> references_;
    int frame_ = -1;
    std::uint64_t frame_mark_ = 0;
};

}  // namespace sim_bridge::detail
