#pragma once

#include <sim_bridge/state/sim.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge::detail {

class Unpacker {
public:
    virtual ~Unpacker() = default;
    /// Replaces `bytes` with what a checked frame holds. `before` is what it was compressed
    /// against.
    virtual uikit::Result<> unpack(std::string_view frame, std::string_view before,
                                   std::string& bytes) = 0;
};

/// The states of a file, still compressed. Each is a frame that stands alone or builds on the frame
/// before it. A tick that a rollback replaced keeps its frame, since later ones build on that.
class PackedStates {
public:
    struct Entry {
        Tick tick;
        std::size_t frame;
    };

    /// Unpacks one frame after another, so ascending ticks cost a frame each.
    class Cursor {
    public:
        /// The bytes are unchecked, and valid until the next call.
        uikit::Result<std::string_view> read(const PackedStates& states, std::size_t frame);

        /// The first frame that `read` would unpack for `frame`, or the one after if it has that.
        [[nodiscard]] std::size_t next_toward(const PackedStates& states,
                                              std::size_t frame) const noexcept;

    private:
        std::unique_ptr<Unpacker> unpacker_;
        std::optional<std::size_t> frame_;
        std::string state_;
        std::string spare_;
    };

    /// Whoever adds frames brings the code that unpacks them, which keeps zstd out of this target.
    std::unique_ptr<Unpacker> (*make_unpacker)() = nullptr;

    /// The ticks that have a state, ascending.
    [[nodiscard]] std::span<const Entry> entries() const noexcept { return entries_; }
    /// Null when there is none.
    [[nodiscard]] const Entry* at_or_before(Tick tick) const noexcept;

    /// The earliest entry that builds on the same frames, which is the cheapest to read.
    [[nodiscard]] const Entry& first_of_chain(const Entry& entry) const noexcept;

    /// The first frame stands alone.
    void add(std::string_view frame, bool alone);
    /// Makes the last frame the state of a tick, which is after those of all entries.
    void give_last_to(Tick tick) { entries_.push_back({tick, frames_.size() - 1}); }
    void drop_after(Tick tick);

private:
    struct Frame {
        std::size_t offset;
        std::size_t size;
        std::size_t chain_start;
    };

    std::vector<Entry> entries_;
    std::vector<Frame> frames_;
    std::string block_;
};

}  // namespace sim_bridge::detail
