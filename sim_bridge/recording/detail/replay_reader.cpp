#include <sim_bridge/recording/detail/replay_reader.hpp>

#include <algorithm>
#include <utility>

namespace sim_bridge::detail {
namespace {

constexpr std::string_view ends_too_soon = "the replay ends before its first state";

struct Format1Tick {
    Tick tick = 0;
    std::uint64_t hash = 0;
    std::uint64_t marks = 0;
    std::string commands;
    std::vector<SystemHash> systems;

    SIM_BRIDGE_FIELDS(Format1Tick, tick, hash, marks, commands, systems)
};

/// After a power cut a file may have its full length, with zeros for what never reached the disk.
bool never_written(std::string_view rest, std::size_t checked) {
    return rest.find_first_not_of('\0', checked - 1) == std::string_view::npos;
}

bool is_list(const Schema& schema) {
    const Type& root = schema.types[schema.root];
    return root.kind == Kind::list && root.count == 0;
}

uikit::Result<> check_header(const Header& header) {
    const SimHeader& sim = header.sim;
    const Schema& events = header.events ? *header.events : sim.commands;
    for (const Schema* schema : {&sim.state, &sim.commands, &sim.setup, &events}) {
        if (auto distinct = check_distinct_members(*schema); !distinct) return distinct;
    }
    if (auto sound = ValueLimits(sim.setup).check(sim.setup_bytes); !sound) return sound;
    if (is_list(sim.commands) && is_list(events) && sim.ticks_per_second > 0 &&
        sim.event_kinds.size() <= 64) {
        return {};
    }
    return bad_data("the header contradicts itself");
}

}  // namespace

uikit::Result<> ReplayReader::read(std::string_view bytes, History& history) {
    if (offset_ == 0) {
        if (auto known = read_preamble(bytes); !known) return known;
    }
    if (auto taken = read_chunks(bytes, history); !taken) return taken;
    history.run_count = runs_;
    history.cut_short = !ended_ && history.run + 1 == runs_;
    if (std::exchange(has_read_, true)) return {};

    if (runs_ > 0 && wanted_run_ && *wanted_run_ >= runs_) {
        return refusal(concat("there is no run ", *wanted_run_, ": the runs are 0 to ", runs_ - 1),
                       ErrorCode::not_found);
    }
    if (runs_ > 0 && format_ != 1) return unpack_first_state(history);
    if (history.keyframes.at(history.first()) == nullptr)
        return refusal(std::string(ends_too_soon));
    return {};
}

uikit::Result<> ReplayReader::read_preamble(std::string_view& bytes) {
    if (bytes.empty()) return refusal("the file is empty");
    if (!bytes.starts_with(replay_magic) && !replay_magic.starts_with(bytes)) {
        return refusal(bytes.substr(0, 16).find("REPLAY") != std::string_view::npos
                           ? "this replay was converted as if it were text; copy it as binary"
                           : "this is not a replay file");
    }
    constexpr std::size_t size = replay_magic.size() + sizeof format_;
    if (bytes.size() < size) return refusal(std::string(ends_too_soon));
    format_ = load<std::uint32_t>(bytes.data() + replay_magic.size());
    if (format_ == 0 || format_ > replay_format) {
        return refusal(concat("the replay has file format ", format_,
                              ", and this build reads formats 1 to ", replay_format),
                       format_ == 0 ? ErrorCode::bad_data : ErrorCode::newer_version);
    }
    bytes.remove_prefix(size);
    offset_ = size;
    return {};
}

uikit::Result<> ReplayReader::read_chunks(std::string_view bytes, History& history) {
    const auto mismatch = [&](std::size_t checked) -> uikit::Result<> {
        if (never_written(bytes, checked)) return {};
        return refusal_here(bad_data("a checksum does not match"));
    };
    while (!ended_ && !outdated_ && bytes.size() >= chunk_head) {
        const auto of_head = static_cast<std::uint32_t>(hash_bytes(bytes.substr(0, kind_and_size)));
        if (of_head != load<std::uint32_t>(bytes.data() + kind_and_size))
            return mismatch(chunk_head);
        const std::uint64_t size = load<std::uint32_t>(bytes.data() + 1);
        if (chunk_head + size + chunk_tail > bytes.size()) break;

        const std::string_view payload = bytes.substr(chunk_head, static_cast<Count>(size));
        const std::size_t whole = chunk_head + payload.size() + chunk_tail;
        if (hash_bytes(payload) != load<std::uint64_t>(bytes.data() + whole - chunk_tail))
            return mismatch(whole);
        if (auto taken = take(ChunkKind{bytes[0]}, payload, history); !taken)
            return refusal_here(taken.error());
        bytes.remove_prefix(whole);
        offset_ += whole;
    }
    if (ended_ && !bytes.empty()) return refusal_here(bad_data("there is data after its ending"));
    return {};
}

uikit::Result<> ReplayReader::unpack_first_state(History& history) const {
    PackedStates::Cursor cursor;
    const auto state = cursor.read(history.packed, history.packed.entries().front().frame);
    const uikit::Result<> sound =
        state ? ValueLimits(*history.type.state).check(*state) : state.error();
    if (!sound) {
        return refusal(concat("cannot read the state of tick ", history.first(), ": ",
                              sound.error().message()),
                       sound.error().code());
    }
    history.keyframes.add(history.first(), *state);
    return {};
}

uikit::Result<> ReplayReader::take(ChunkKind kind, std::string_view payload, History& history) {
    const bool has_header = history.type.state != nullptr;
    if (kind == ChunkKind::header && !has_header) return take_header(payload, history);
    if (has_header && format_ == 1) {
        if (kind == ChunkKind::format_1_tick) return take_format_1_tick(payload, history);
        if (kind == ChunkKind::format_1_keyframe && runs_ > 0) {
            if (auto sound = states_->check(payload); !sound) return sound;
            history.keyframes.add(history.last(), payload);
            return {};
        }
    } else if (has_header) {
        if (kind == ChunkKind::names) return take_names(payload);
        if (kind == ChunkKind::full_tick) return take_tick(payload, true, history);
        if (kind == ChunkKind::delta_tick && runs_ > 0) return take_tick(payload, false, history);
    }
    ended_ = kind == ChunkKind::end;
    if (ended_) return {};
    return bad_data("a part is out of place");
}

uikit::Result<> ReplayReader::take_header(std::string_view payload, History& history) {
    Header header;
    uikit::Result<> read;
    if (format_ == 1) {
        read = check_size("the header", payload.size(), max_decoded_bytes);
        if (read) read = decode(payload, header.sim);
    } else {
        const auto frame = take_frame(payload, "the header", max_decoded_bytes);
        read = frame ? unpacker_->unpack(frame->bytes, {}, unpacked_) : frame.error();
        if (read) read = decode(unpacked_, header);
    }
    if (read) read = check_header(header);
    if (!read) return read;

    const auto shared = [](Schema& schema) {
        return std::make_shared<const Schema>(std::move(schema));
    };
    SimHeader& sim = header.sim;
    history.type = {.name = std::move(sim.sim),
                    .version = sim.version,
                    .ticks_per_second = sim.ticks_per_second,
                    .event_kinds = std::move(sim.event_kinds),
                    .state = shared(sim.state),
                    .commands = shared(sim.commands),
                    .events = header.events ? shared(*header.events) : nullptr};
    history.setup = Snapshot(shared(sim.setup), sim.setup_bytes);
    history.packed.make_unpacker = make_unpacker;
    states_.emplace(*history.type.state);
    commands_.emplace(*history.type.commands);
    return {};
}

uikit::Result<> ReplayReader::take_names(std::string_view payload) {
    const auto frame = take_frame(payload, "the list of names", Names::max_bytes);
    if (!frame) return frame.error();
    totals_.unpacked_names += frame->unpacked_size;
    auto read = totals_.check({});
    if (read) read = unpacker_->unpack(frame->bytes, {}, unpacked_);
    if (!read) return read;
    auto names = Names::parse(unpacked_);
    if (!names) return names.error();
    names_ = std::move(*names);
    return {};
}

uikit::Result<> ReplayReader::take_tick(std::string_view payload, bool is_full, History& history) {
    const auto details = take_frame(payload, "a tick", max_decoded_bytes);
    if (!details) return details.error();
    const bool has_state = is_full || !payload.empty();
    const auto state = has_state ? take_frame(payload, "a state", max_state_bytes) : Frame{};
    if (!state) return state.error();
    if (!payload.empty()) return bad_data("bytes are left over");

    chain_states_ = (is_full ? 0 : chain_states_) + (has_state ? 1 : 0);
    chain_bytes_ = (is_full ? 0 : chain_bytes_) + state->unpacked_size;
    if (chain_states_ > max_chain_states || chain_bytes_ > max_chain_bytes) {
        return make_error(ErrorCode::too_large, "more than the limit of ", max_chain_states,
                          " states or ", max_chain_bytes, " bytes build on one keyframe");
    }

    auto read =
        unpacker_->unpack(details->bytes, is_full ? std::string_view() : last_details_, unpacked_);
    if (read) read = decode(unpacked_, tick_);
    if (!read) return read;
    std::swap(last_details_, unpacked_);
    totals_.add(tick_, details->unpacked_size, state->unpacked_size);
    if (auto fits = totals_.check({}); !fits) return fits;
    if (auto placed = place_tick(has_state, history); !placed) return placed;

    // A run may build on the frames of the one before.
    if (has_state && !outdated_ && (!wanted_run_ || runs_ <= *wanted_run_ + 1)) {
        history.packed.add(state->bytes, is_full);
        if (!wanted_run_ || runs_ == *wanted_run_ + 1) history.packed.give_last_to(tick_.tick);
    }
    return {};
}

uikit::Result<> ReplayReader::take_format_1_tick(std::string_view payload, History& history) {
    Format1Tick tick;
    auto read = check_size("a tick", payload.size(), max_decoded_bytes);
    if (read) read = decode(payload, tick);
    if (!read) return read;
    if (runs_ > 0 && (tick.tick <= first_ || tick.tick > last_ + 1)) {
        return bad_data("tick ", tick.tick, " is out of place");
    }
    tick_ = {.tick = tick.tick,
             .hash = tick.hash,
             .marks = tick.marks,
             .commands = std::move(tick.commands),
             .systems = std::move(tick.systems)};
    // Format 1 counts the checkpoints that it keeps, and has no other limit on a total.
    const FileTotals kept{.checkpoints = history.system_count() + tick_.systems.size()};
    if (auto fits = kept.check({}); !fits) return fits;
    return place_tick(true, history);
}

uikit::Result<> ReplayReader::place_tick(bool has_state, History& history) {
    const Tick tick = tick_.tick;
    if (auto sound = commands_->check(tick_.commands); !sound) return sound;
    const bool sound_senders =
        (tick_.senders.empty() || tick_.senders.size() == load<Count>(tick_.commands)) &&
        std::ranges::all_of(tick_.senders,
                            [](int player) { return player >= no_player && player < max_players; });
    if (!sound_senders || (!tick_.events.empty() && !history.type.events)) {
        return bad_data("tick ", tick, " contradicts itself");
    }
    const bool is_first = runs_ == 0 || tick_.begins_run || tick <= first_;
    if (tick < 0 || tick > max_tick || (is_first && !has_state)) {
        return bad_data("tick ", tick, " is out of place");
    }

    // To record a run's only tick again replaces it.
    if (is_first && (runs_ == 0 || tick != first_ || tick != last_)) ++runs_;
    if (is_first) first_ = tick;
    last_ = tick;
    if (wanted_run_ && *wanted_run_ + 1 != runs_) return {};

    outdated_ = is_first && has_read_;
    if (outdated_) return {};
    if (is_first) history.restart(tick);
    if (tick <= history.last()) ++rewrites_;
    history.drop_after(tick - 1);
    history.append(tick, tick_.row());
    history.run = runs_ - 1;
    history.names = names_;
    return {};
}

uikit::Error ReplayReader::refusal(std::string cause, ErrorCode code) const {
    return {code, {.file = file_}, std::move(cause)};
}

uikit::Error ReplayReader::refusal_here(const uikit::Error& cause) const {
    const std::string within =
        concat("byte ", offset_, runs_ > 0 ? concat(", after tick ", last_) : "");
    const bool is_damage = cause.code() == ErrorCode::bad_data;
    return {cause.code(),
            {.file = file_, .within = within},
            (is_damage ? "the replay is damaged: " : "") + cause.message()};
}

}  // namespace sim_bridge::detail
