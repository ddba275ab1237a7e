#pragma once

#include <sim_bridge/recording/detail/compression.hpp>
#include <sim_bridge/recording/detail/replay_format.hpp>
#include <sim_bridge/timeline/detail/tick_reader.hpp>

#include <string>
#include <vector>

namespace sim_bridge::detail {

/// A tick on its way to a file.
struct RecordedTick {
    TickDetails details{};
    std::string state{};  ///< Empty for a tick that goes without.

    /// Takes a tick of a history, with its events and state where the reader can get them.
    void assign(const History& history, Tick tick, TickReader& reader, bool with_state);
};

/// Appends a file's chunks to `bytes`, which the caller may empty at any time. A call that fails
/// appends nothing.
class ReplayWriter {
public:
    explicit ReplayWriter(Tick keyframe_interval) : keyframe_interval_(keyframe_interval) {}

    uikit::Result<> header(const SimType& type, const Snapshot& setup);
    /// The names of the next tick and all others of its run. They end the chain, unless they are
    /// empty.
    uikit::Result<> names(const Names& names);
    /// Leaves other bytes in the tick's state. A tick that is not after the last one replaces it
    /// and those that follow.
    uikit::Result<> tick(RecordedTick& tick);
    /// Writes the last tick again, with more notes. That tick had a state.
    uikit::Result<> add_notes(const std::vector<Note>& notes);
    void end() { append_chunk(bytes, ChunkKind::end, {}); }

    /// Makes the next tick with a state a full one, which needs no earlier chunk but the header.
    void end_chain() noexcept { chain_ticks_ = 0; }
    [[nodiscard]] bool last_was_full() const noexcept { return last_was_full_; }
    [[nodiscard]] const FileTotals& totals() const noexcept { return totals_; }

    std::string bytes;

private:
    void chunk(ChunkKind kind);

    Tick keyframe_interval_;
    Tick chain_ticks_ = 0;
    std::uint64_t chain_bytes_ = 0;
    bool last_was_full_ = false;
    FileTotals totals_;
    Packer packer_;
    std::string payload_;
    std::string details_;
    std::string last_details_;
    std::string last_state_;
};

}  // namespace sim_bridge::detail
