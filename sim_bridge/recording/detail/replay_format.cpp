#include <sim_bridge/recording/detail/replay_format.hpp>

#include <sim_bridge/state/errors.hpp>

#include <array>

namespace sim_bridge::detail {
namespace {

template <class Number>
void append_number(std::string& out, Number number) {
    out.resize(out.size() + sizeof number);
    put(out.data() + out.size() - sizeof number, number);
}

struct TotalLimit {
    std::uint64_t FileTotals::* total;
    std::uint64_t most;
    std::string_view unit;
};

constexpr std::array total_limits{
    TotalLimit{&FileTotals::bytes, max_replay_bytes - chunk_head - chunk_tail,
               "bytes before its ending"},
    TotalLimit{&FileTotals::ticks, 1U << 22U, "ticks"},
    TotalLimit{&FileTotals::checkpoints, 1U << 24U, "checkpoints"},
    TotalLimit{&FileTotals::notes, 1U << 22U, "notes"},
    TotalLimit{&FileTotals::unpacked_names, 256U << 20U, "bytes of names"},
    TotalLimit{&FileTotals::unpacked_details, 512U << 20U,
               "bytes of commands, events, notes and checkpoints"},
    TotalLimit{&FileTotals::unpacked_states, std::uint64_t{256} << 30U, "bytes of states"},
};

}  // namespace

void append_chunk(std::string& out, ChunkKind kind, std::string_view payload) {
    out += static_cast<char>(kind);
    append_number(out, static_cast<std::uint32_t>(payload.size()));
    const auto head = std::string_view(out).substr(out.size() - kind_and_size);
    append_number(out, static_cast<std::uint32_t>(hash_bytes(head)));
    out += payload;
    append_number(out, hash_bytes(payload));
}

void TickDetails::assign(Tick number, const History::Row& row) {
    tick = number;
    hash = row.hash;
    marks = row.marks;
    begins_run = false;
    left = row.players.left;
    joined = row.players.joined;
    commands = row.commands;
    senders.assign(row.players.senders.begin(), row.players.senders.end());
    systems.assign(row.systems.begin(), row.systems.end());
    notes.assign(row.notes.begin(), row.notes.end());
    events = row.events;
}

uikit::Result<> check_size(std::string_view what, std::uint64_t size, std::uint64_t limit) {
    if (size <= limit) return {};
    return make_error(ErrorCode::too_large, what, " is larger than the limit of ", limit, " bytes");
}

void FileTotals::add(const TickDetails& tick, std::uint64_t details_size,
                     std::uint64_t state_size) {
    ++ticks;
    checkpoints += tick.systems.size();
    notes += tick.notes.size();
    unpacked_details += details_size;
    unpacked_states += state_size;
}

uikit::Result<> FileTotals::check(const FileTotals& start) const {
    for (const TotalLimit& limit : total_limits) {
        if (this->*limit.total - start.*limit.total <= limit.most) continue;
        return make_error(ErrorCode::too_large, "the replay has more than the limit of ",
                          limit.most, ' ', limit.unit);
    }
    return {};
}

}  // namespace sim_bridge::detail
