#pragma once

#include <sim_bridge/recording/detail/compression.hpp>
#include <sim_bridge/recording/detail/replay_format.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/value_limits.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace sim_bridge::detail {

/// Reads one run of a file, of either format, into a history. It checks every chunk and unpacks the
/// ticks' details. Of the states, it unpacks only the first.
class ReplayReader {
public:
    /// Messages name `file`. With no `run`, it reads the last.
    ReplayReader(std::string_view file, std::optional<std::size_t> run)
        : file_(file), wanted_run_(run) {}

    /// Takes the whole chunks in `bytes`, which start at `offset()` in the file. Call it again,
    /// with the same history, when the file has grown. A later call that fails leaves the history
    /// usable.
    uikit::Result<> read(std::string_view bytes, History& history);

    [[nodiscard]] std::size_t offset() const noexcept { return offset_; }
    /// How often ticks have left the history.
    [[nodiscard]] std::uint64_t rewrites() const noexcept { return rewrites_; }
    /// Whether a later call met a new start of the history. Only a new reader can follow that.
    [[nodiscard]] bool outdated() const noexcept { return outdated_; }

private:
    uikit::Result<> read_preamble(std::string_view& bytes);
    uikit::Result<> read_chunks(std::string_view bytes, History& history);
    uikit::Result<> unpack_first_state(History& history) const;

    uikit::Result<> take(ChunkKind kind, std::string_view payload, History& history);
    uikit::Result<> take_header(std::string_view payload, History& history);
    uikit::Result<> take_names(std::string_view payload);
    uikit::Result<> take_tick(std::string_view payload, bool is_full, History& history);
    uikit::Result<> take_format_1_tick(std::string_view payload, History& history);
    uikit::Result<> place_tick(bool has_state, History& history);

    [[nodiscard]] uikit::Error refusal(std::string cause,
                                       ErrorCode code = ErrorCode::bad_data) const;
    [[nodiscard]] uikit::Error refusal_here(const uikit::Error& cause) const;

    std::string file_;
    std::optional<std::size_t> wanted_run_;
    std::uint32_t format_ = 0;
    std::size_t offset_ = 0;
    bool ended_ = false;
    bool has_read_ = false;
    bool outdated_ = false;
    std::uint64_t rewrites_ = 0;

    // Of the run that the file is in, which need not be the history's.
    std::size_t runs_ = 0;
    Tick first_ = 0;
    Tick last_ = 0;

    FileTotals totals_;
    Tick chain_states_ = 0;
    std::uint64_t chain_bytes_ = 0;
    std::optional<ValueLimits> commands_;
    std::optional<ValueLimits> states_;
    std::unique_ptr<Unpacker> unpacker_ = make_unpacker();
    Names names_;
    TickDetails tick_;
    std::string unpacked_;
    std::string last_details_;
};

}  // namespace sim_bridge::detail
