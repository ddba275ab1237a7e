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
    rerun_.reset();
    const Tick last = timeline_->replay().last_tick();
    if (read_until_ > last) read_until_ = forget_after(last);
}

void HistoryReader::catch_up(Tick most_ticks) {
    forget_rewritten();
    if (!behind()) return rerun_.reset();
    if (!rerun_ || rerun_->replay().last_tick() <= read_until_) {
        rerun_ = timeline_.open_(timeline_->replay());
        if (!rerun_) return;  // the timeline itself plays this replay, so it opens
    }
    if (rerun_->tick() != read_until_) rerun_->seek(read_until_);
    for (; most_ticks > 0 && behind() && !rerun_->at_end(); --most_ticks) {
        rerun_->step();
        read_until_ = rerun_->tick();
        read(timeline_.sim_of_(*rerun_));
    }
}

}  // namespace sim_bridge::battle_view
