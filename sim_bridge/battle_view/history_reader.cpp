#include <sim_bridge/battle_view/history_reader.hpp>

namespace sim_bridge::battle_view {

HistoryReader::HistoryReader(BattleTimeline timeline)
    : timeline_(timeline),
      read_until_(timeline->replay().first_tick()),
      revision_(timeline->revision()),
      steps_(timeline->subscribe<Stepped>([this](const Stepped& step) { follow(step); })) {}

void HistoryReader::follow(const Stepped& step) {
    if (step.is_new && read_until_ >= step.tick) read_until_ = forget_after(step.tick - 1);
    forget_rewritten();
    if (step.tick != read_until_ + 1) return;
    read_until_ = step.tick;
    read(timeline_.sim());
}

void HistoryReader::forget_rewritten() {
    if (revision_ == timeline_->revision()) return;
    revision_ = timeline_->revision();
    const Tick last = timeline_->replay().last_tick();
    if (read_until_ > last) read_until_ = forget_after(last);
}

void HistoryReader::catch_up() {
    timeline_->budget().begin_frame(frame_mark_);
    // A scrub uses the same second battle, and someone is waiting for it.
    read_missed(timeline_->scrubbing() ? 0 : max_tick, timeline_->budget());
}

void HistoryReader::catch_up(Tick most_ticks) {
    WorkBudget unlimited;
    read_missed(most_ticks, unlimited);
}

void HistoryReader::read_missed(Tick most_ticks, WorkBudget& budget) {
    forget_rewritten();
    for (; most_ticks > 0 && behind(); --most_ticks) {
        const sim_bridge::detail::AnySim* sim = timeline_->sim_at(read_until_ + 1, budget);
        if (sim == nullptr) return;
        ++read_until_;
        read(timeline_.battle_of_(*sim));
    }
}

}  // namespace sim_bridge::battle_view
