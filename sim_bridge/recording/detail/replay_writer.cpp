#include <sim_bridge/recording/detail/replay_writer.hpp>

#include <algorithm>
#include <utility>

namespace sim_bridge::detail {

void RecordedTick::assign(const History& history, Tick tick, TickReader& reader, bool with_state) {
    details.assign(tick, history.row(tick));
    state.clear();
    if (with_state) {
        if (const auto known = reader.state(history, tick)) state = known->bytes();
    }
    if (details.events.empty()) {
        if (const auto known = reader.events(history, tick)) details.events = known->bytes();
    }
}

uikit::Result<> ReplayWriter::header(const SimType& type, const Snapshot& setup) {
    const std::string header =
        encode(Header{{type.name, type.version, type.ticks_per_second, type.event_kinds,
                       *type.state, *type.commands, *setup.schema(), std::string(setup.bytes())},
                      type.events ? std::optional(*type.events) : std::nullopt});
    payload_.clear();
    auto packed = check_size("the header", header.size(), max_decoded_bytes);
    if (packed) packed = packer_.pack(header, {}, payload_);
    if (!packed) return packed;

    bytes += replay_magic;
    bytes += encode(replay_format);
    totals_.bytes += replay_magic.size() + sizeof replay_format;
    chunk(ChunkKind::header);
    return {};
}

uikit::Result<> ReplayWriter::names(const Names& names) {
    if (names.empty()) return {};
    const std::string book = names.to_bytes();
    // The ticks are worth more than their names.
    const auto fits = check_size("Names", book.size(), Names::max_bytes);
    if (!UIKIT_EXPECT(fits, fits.error().message() + ", so the replay goes without")) return {};
    payload_.clear();
    if (auto packed = packer_.pack(book, {}, payload_); !packed) return packed;
    chunk(ChunkKind::names);
    end_chain();
    totals_.unpacked_names += book.size();
    return {};
}

uikit::Result<> ReplayWriter::tick(RecordedTick& tick) {
    const std::string_view state = tick.state;
    const bool is_full =
        !state.empty() &&
        (chain_ticks_ == 0 || chain_ticks_ >= std::min(keyframe_interval_, max_chain_states) ||
         chain_bytes_ + state.size() > max_chain_bytes);
    const auto before = [&](std::string_view last) { return is_full ? std::string_view() : last; };

    state_writer<TickDetails>().write(&tick.details, details_);
    payload_.clear();
    auto packed = check_size("a tick", details_.size(), max_decoded_bytes);
    if (packed) packed = check_size("a state", state.size(), max_state_bytes);
    if (packed) packed = packer_.pack(details_, before(last_details_), payload_);
    if (packed && !state.empty()) packed = packer_.pack(state, before(last_state_), payload_);
    if (!packed) return packed;

    chunk(is_full ? ChunkKind::full_tick : ChunkKind::delta_tick);
    totals_.add(tick.details, details_.size(), state.size());
    last_was_full_ = is_full;
    chain_ticks_ = is_full ? 1 : chain_ticks_ + 1;
    chain_bytes_ = (is_full ? 0 : chain_bytes_) + state.size();
    std::swap(last_details_, details_);
    if (!state.empty()) std::swap(last_state_, tick.state);
    return {};
}

uikit::Result<> ReplayWriter::add_notes(const std::vector<Note>& notes) {
    RecordedTick again{.state = last_state_};
    if (auto read = decode(last_details_, again.details); !read) return read;
    again.details.begins_run = false;
    again.details.notes.insert(again.details.notes.end(), notes.begin(), notes.end());
    return tick(again);
}

void ReplayWriter::chunk(ChunkKind kind) {
    append_chunk(bytes, kind, payload_);
    totals_.bytes += chunk_head + payload_.size() + chunk_tail;
}

}  // namespace sim_bridge::detail
