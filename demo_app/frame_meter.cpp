#include <demo_app/frame_meter.hpp>

#include <algorithm>

namespace demo {

void FrameMeter::start() {
    started_ = std::chrono::steady_clock::now();
    if (counts_allocations()) allocations_before_ = counter_();
}

void FrameMeter::stop() {
    const std::chrono::duration<float, std::milli> spent =
        std::chrono::steady_clock::now() - started_;
    std::shift_left(frames_.begin(), frames_.end(), 1);
    frames_.back() = {spent.count(), counts_allocations() ? counter_() - allocations_before_ : 0};
    count_ = std::min(count_ + 1, most_frames);
}

FrameMeter::Frame FrameMeter::ranked(std::size_t last, std::size_t percent) const {
    if (count_ == 0) return {};
    auto copy = frames_;
    const std::span<Frame> recent = std::span(copy).last(std::min(count_, last));
    const std::size_t rank = std::min(recent.size() * percent / 100, recent.size() - 1);
    const auto pick = [&](auto Frame::* figure) {
        std::nth_element(recent.begin(), recent.begin() + static_cast<std::ptrdiff_t>(rank),
                         recent.end(),
                         [&](const Frame& a, const Frame& b) { return a.*figure < b.*figure; });
        return recent[rank].*figure;
    };
    return {pick(&Frame::milliseconds), pick(&Frame::allocations)};
}

}  // namespace demo
