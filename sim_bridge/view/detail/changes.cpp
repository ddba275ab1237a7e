#include <sim_bridge/view/detail/changes.hpp>

namespace sim_bridge::detail {
namespace {

constexpr unsigned subject_bits = 14;

std::size_t subject_slot(std::uint64_t subject) {
    return static_cast<std::size_t>(subject * 0x9e3779b97f4a7c15U >> (64 - subject_bits));
}

void count_up(Changes::Counter& counter) {
    counter.edit([](std::uint64_t& count) { ++count; });
}

}  // namespace

Changes::Changes(const AnyTimeline& timeline, uikit::Bindings& bindings)
    : timeline_(timeline.playback()),
      bindings_(bindings),
      tick_(bindings, timeline.tick()),
      ticks_(bindings),
      seeks_(bindings) {
    subscriptions_ += timeline.subscribe<Stepped>([this](const Stepped& step) {
        tick_.set(step.tick);
        count_up(step.seeking ? seeks_ : ticks_);
    });
    subscriptions_ += timeline.subscribe<Jumped>([this](const Jumped& jump) {
        tick_.set(jump.to);
        count_up(seeks_);
    });
}

const Changes::Counter& Changes::of(std::uint64_t subject) {
    subjects_.resize(std::size_t{1} << subject_bits);
    std::unique_ptr<Counter>& counter = subjects_[subject_slot(subject)];
    if (!counter) counter = std::make_unique<Counter>(bindings_);
    return *counter;
}

void Changes::touch(std::uint64_t subject) {
    if (subjects_.empty()) return;
    if (const auto& counter = subjects_[subject_slot(subject)]) count_up(*counter);
}

void Changes::depend_on(const Counter& counter) const {
    static_cast<void>(counter.get());
    static_cast<void>(seeks_.get());
}

}  // namespace sim_bridge::detail
