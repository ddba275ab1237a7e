#include <sim_bridge/timeline/detail/lockstep/link.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace sim_bridge::detail {

Message Link::start_message(double now) const {
    return {
        .to = peer, .stamp = now, .echo = their_stamp_, .held = now - heard_at_, .agreed = agreed};
}

void Link::add_hashes(Message& message, const History& history, Tick last) const {
    message.first_hash = std::max(confirmed_ + 1, history.first());
    last = std::min(last, message.first_hash + ticks_per_packet / 2);
    for (Tick next = message.first_hash; next <= last; ++next) {
        message.hashes.push_back(history.row(next).hash);
    }
}

void Link::hear_stamp(const Message& message, double now) {
    if (message.stamp <= their_stamp_) return;
    their_stamp_ = message.stamp;
    heard_at_ = now;
}

void Link::hear(const Message& message, const History& history, double now) {
    if (message.stamp >= their_stamp_) wanted_delay = message.delay;
    hear_stamp(message, now);
    const bool is_newer = message.echo > echoed_ || (!echoed_at_last_sample_ && !new_round_trip_);
    if (is_newer && message.echo >= 0 && message.echo <= now) {
        echoed_ = message.echo;
        new_round_trip_ = std::clamp(now - echoed_ - message.held, 0.0, now - echoed_);
    }

    tick = std::max(tick, message.tick);
    confirmed_ = std::max(confirmed_, message.agreed);
    Tick next = message.first_hash;
    for (const std::uint64_t hash : message.hashes) {
        if (next > agreed && history.has(next) && !mismatch) {
            if (hash == history.row(next).hash) {
                agreed = next;
            } else {
                mismatch = next;
            }
        }
        ++next;
    }
}

void Link::sample(double now) {
    const auto measured = std::exchange(new_round_trip_, std::nullopt);
    if (!measured) return;
    const auto before = std::exchange(echoed_at_last_sample_, echoed_);
    if (!before) {
        round_trip_ = *measured;
        age_ = now - echoed_;
        return;
    }
    // One hitch or outage says little about the link, so a sample may only be so far out.
    const auto tamed = [](double sample, double mean) {
        return std::min(sample, 1.5 * mean + 0.1);
    };
    constexpr double gain = 1.0 / 16;
    round_trip_ += gain * (tamed(*measured, round_trip_) - round_trip_);
    const double error = tamed(now - *before, age_) - age_;
    age_ += gain * error;
    age_spread_ += gain * (std::abs(error) - age_spread_);
}

}  // namespace sim_bridge::detail
