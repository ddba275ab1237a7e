#include <sim_bridge/inspector/detail/series.hpp>

#include <algorithm>
#include <cstddef>

namespace sim_bridge::detail {
namespace {

constexpr std::size_t samples_per_block = 128;

}  // namespace

void Series::add(Sample sample) {
    if (samples_.size() % samples_per_block == 0) blocks_.emplace_back();
    blocks_.back().add({sample.value, sample.value});
    samples_.push_back(sample);
}

const Series::Sample* Series::from(Tick tick) const {
    const auto found = std::ranges::lower_bound(samples_, tick, {}, &Sample::tick);
    return found != samples_.end() ? &*found : nullptr;
}

const Series::Sample* Series::until(Tick tick) const {
    const auto after = std::ranges::upper_bound(samples_, tick, {}, &Sample::tick);
    return after != samples_.begin() ? &*(after - 1) : nullptr;
}

Series::Range Series::range(Tick first, Tick last) const {
    Range range;
    const Sample* start = from(first);
    const Sample* stop = until(last);
    if (start == nullptr || stop == nullptr) return range;
    const auto end = static_cast<std::size_t>(stop - samples_.data()) + 1;
    for (auto at = static_cast<std::size_t>(start - samples_.data()); at < end;) {
        if (at % samples_per_block == 0 && at + samples_per_block <= end) {
            range.add(blocks_[at / samples_per_block]);
            at += samples_per_block;
        } else {
            range.add({samples_[at].value, samples_[at].value});
            ++at;
        }
    }
    return range;
}

}  // namespace sim_bridge::detail
