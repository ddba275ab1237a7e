#include <sim_bridge/timeline/detail/packed_states.hpp>

#include <algorithm>
#include <utility>

namespace sim_bridge::detail {

const PackedStates::Entry* PackedStates::at_or_before(Tick tick) const noexcept {
    const auto after = std::ranges::upper_bound(entries_, tick, {}, &Entry::tick);
    return after == entries_.begin() ? nullptr : &*(after - 1);
}

const PackedStates::Entry& PackedStates::first_of_chain(const Entry& entry) const noexcept {
    return *std::ranges::lower_bound(entries_, frames_[entry.frame].chain_start, {}, &Entry::frame);
}

void PackedStates::add(std::string_view frame, bool alone) {
    const std::size_t index = frames_.size();
    frames_.push_back({block_.size(), frame.size(), alone ? index : frames_.back().chain_start});
    block_ += frame;
}

void PackedStates::drop_after(Tick tick) {
    while (!entries_.empty() && entries_.back().tick > tick) entries_.pop_back();
}

std::size_t PackedStates::Cursor::next_toward(const PackedStates& states,
                                              std::size_t frame) const noexcept {
    const std::size_t start = states.frames_[frame].chain_start;
    return frame_ && *frame_ >= start && *frame_ <= frame ? *frame_ + 1 : start;
}

uikit::Result<std::string_view> PackedStates::Cursor::read(const PackedStates& states,
                                                           std::size_t frame) {
    if (!unpacker_) unpacker_ = states.make_unpacker();
    const std::size_t start = states.frames_[frame].chain_start;
    for (std::size_t next = next_toward(states, frame); next <= frame; ++next) {
        const Frame& place = states.frames_[next];
        const auto packed = std::string_view(states.block_).substr(place.offset, place.size);
        const std::string_view before = next == start ? std::string_view() : state_;
        if (auto read = unpacker_->unpack(packed, before, spare_); !read) return read.error();
        std::swap(state_, spare_);
        frame_ = next;
    }
    return std::string_view(state_);
}

}  // namespace sim_bridge::detail
