#pragma once

#include <sim_bridge/timeline/detail/history.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// docs/formats.md describes the file.

namespace sim_bridge::detail {

// The line ending and the high byte show at once when a file went through a text conversion.
inline constexpr std::string_view replay_magic = "\x89REPLAY\r\n\x1a\n";
inline constexpr std::uint32_t replay_format = 2;

enum class ChunkKind : char {
    header = 'H',
    names = 'N',
    full_tick = 'F',
    delta_tick = 'D',
    end = 'E',
    format_1_tick = 'T',
    format_1_keyframe = 'K',
};

// The size has a check of its own, so that a damaged one is not taken for a file that ends early.
inline constexpr std::size_t kind_and_size = 5;
inline constexpr std::size_t chunk_head = kind_and_size + 4;
inline constexpr std::size_t chunk_tail = 8;

void append_chunk(std::string& out, ChunkKind kind, std::string_view payload);

/// The whole header of format 1.
struct SimHeader {
    std::string sim;
    std::uint32_t version = 0;
    std::int32_t ticks_per_second = 0;
    std::vector<std::string> event_kinds;
    Schema state;
    Schema commands;
    Schema setup;
    std::string setup_bytes;

    SIM_BRIDGE_FIELDS(SimHeader, sim, version, ticks_per_second, event_kinds, state, commands,
                      setup, setup_bytes)
};

struct Header {
    SimHeader sim;
    std::optional<Schema> events;

    SIM_BRIDGE_FIELDS(Header, sim, events)
};

/// All of a tick but its state.
struct TickDetails {
    Tick tick = 0;
    std::uint64_t hash = 0;
    std::uint64_t marks = 0;
    bool begins_run = false;
    std::uint64_t left = 0;
    std::uint64_t joined = 0;
    std::string commands{no_commands};
    std::vector<std::int8_t> senders{};
    std::vector<SystemHash> systems{};
    std::vector<Note> notes{};
    std::string events{};  ///< Empty when they are not known.

    void assign(Tick number, const History::Row& row);
    [[nodiscard]] History::Row row() const noexcept {
        return {hash, marks, commands, systems, {senders, left, joined}, events, notes};
    }

    SIM_BRIDGE_FIELDS(TickDetails, tick, hash, marks, begins_run, left, joined, commands, senders,
                      systems, notes, events)
};

inline constexpr std::uint64_t max_replay_bytes = std::uint64_t{1} << 30U;
/// Decoded, a header or a tick's details may take eight times their bytes.
inline constexpr std::size_t max_decoded_bytes = 64U << 20U;
inline constexpr std::size_t max_state_bytes = 128U << 20U;
/// From one full tick up to the next. These bound the work of a seek.
inline constexpr Tick max_chain_states = 4096;
inline constexpr std::uint64_t max_chain_bytes = 256U << 20U;

uikit::Result<> check_size(std::string_view what, std::uint64_t size, std::uint64_t limit);

/// What a file holds so far, of each thing that has a limit. Ticks that were replaced count too.
struct FileTotals {
    std::uint64_t bytes = 0;
    std::uint64_t ticks = 0;
    std::uint64_t checkpoints = 0;
    std::uint64_t notes = 0;
    std::uint64_t unpacked_names = 0;
    std::uint64_t unpacked_details = 0;
    std::uint64_t unpacked_states = 0;

    void add(const TickDetails& tick, std::uint64_t details_size, std::uint64_t state_size);
    /// Whether what was added since `start` is within a file's limits.
    [[nodiscard]] uikit::Result<> check(const FileTotals& start) const;
};

}  // namespace sim_bridge::detail
