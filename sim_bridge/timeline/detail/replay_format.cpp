#include <sim_bridge/timeline/detail/replay_format.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/value_limits.hpp>

#include <optional>

namespace sim_bridge::detail {
namespace {

// The line ending and the high byte show at once when a file went through a text conversion.
constexpr std::string_view replay_magic = "\x89REPLAY\r\n\x1a\n";
constexpr std::uint32_t replay_format = 1;

constexpr char header_chunk = 'H';
constexpr char tick_chunk = 'T';
constexpr char keyframe_chunk = 'K';
constexpr char end_chunk = 'E';

// The size has a check of its own, so that a damaged one is not taken for a file that ends early.
constexpr std::size_t kind_and_size = 5;
constexpr std::size_t chunk_head = kind_and_size + 4;
constexpr std::size_t chunk_tail = 8;

// Decoded, a header or a tick may take eight times its bytes, where a keyframe is kept as it is.
constexpr std::size_t max_decoded_chunk = 64U << 20U;
constexpr std::size_t max_system_hashes = 1U << 24U;

struct HeaderChunk {
    std::string sim;
    std::uint32_t version = 0;
    std::int32_t ticks_per_second = 0;
    std::vector<std::string> event_kinds;
    Schema state;
    Schema commands;
    Schema setup;
    std::string setup_bytes;

    SIM_BRIDGE_FIELDS(HeaderChunk, sim, version, ticks_per_second, event_kinds, state, commands,
                      setup, setup_bytes)
};

class ReplayReader {
public:
    ReplayReader(std::string_view bytes, std::string_view file, History& history)
        : size_(bytes.size()), rest_(bytes), file_(file), history_(history) {}

    uikit::Result<> read() {
        if (auto known = read_preamble(); !known) return known;
        while (!ended_ && rest_.size() >= chunk_head) {
            const std::uint64_t size = load<std::uint32_t>(rest_.data() + 1);
            if (static_cast<std::uint32_t>(hash_bytes(rest_.substr(0, kind_and_size))) !=
                load<std::uint32_t>(rest_.data() + kind_and_size)) {
                if (never_written(chunk_head)) break;
                return damaged("a checksum does not match");
            }
            if (chunk_head + size + chunk_tail > rest_.size()) break;
            const std::string_view payload = rest_.substr(chunk_head, static_cast<Count>(size));
            const std::size_t whole = chunk_head + payload.size() + chunk_tail;
            if (hash_bytes(payload) != load<std::uint64_t>(rest_.data() + whole - chunk_tail)) {
                if (never_written(whole)) break;
                return damaged("a checksum does not match");
            }
            if (auto taken = take(rest_[0], payload); !taken) {
                return damaged(taken.error().message(), taken.error().code());
            }
            rest_.remove_prefix(whole);
        }
        if (ended_ && !rest_.empty()) return damaged("there is data after its ending");
        if (history_.keyframes.at(history_.first()) == nullptr) {
            return refusal("the replay ends before its first state");
        }
        history_.cut_short = !ended_;
        return {};
    }

private:
    uikit::Result<> read_preamble() {
        if (rest_.empty()) return refusal("the file is empty");
        if (!rest_.starts_with(replay_magic) && !replay_magic.starts_with(rest_)) {
            return refusal(rest_.substr(0, 16).find("REPLAY") != std::string_view::npos
                               ? "this replay was converted as if it were text; copy it as binary"
                               : "this is not a replay file");
        }
        if (rest_.size() < replay_magic.size() + sizeof replay_format) {
            return refusal("the replay ends before its first state");
        }
        const auto format = load<std::uint32_t>(rest_.data() + replay_magic.size());
        rest_.remove_prefix(replay_magic.size() + sizeof format);
        if (format == replay_format) return {};
        return refusal(concat("the replay has file format ", format,
                              ", and this build reads format ", replay_format),
                       format > replay_format ? ErrorCode::newer_version : ErrorCode::bad_data);
    }

    /// After a power cut a file may have its full length, with zeros for what never reached the
    /// disk.
    [[nodiscard]] bool never_written(std::size_t checked) const {
        return rest_.find_first_not_of('\0', checked - 1) == std::string_view::npos;
    }

    uikit::Result<> take(char kind, std::string_view payload) {
        const bool has_header = history_.type.state != nullptr;
        if (kind != keyframe_chunk && payload.size() > max_decoded_chunk) {
            return make_error(ErrorCode::too_large,
                              "a header or a tick is larger than the limit of ", max_decoded_chunk,
                              " bytes");
        }
        if (kind == header_chunk && !has_header) return take_header(payload);
        if (kind == tick_chunk && has_header) return take_tick(payload);
        if (kind == keyframe_chunk && has_ticks()) {
            if (auto sound = states_->check(payload); !sound) return sound;
            history_.keyframes.add(history_.last(), payload);
            return {};
        }
        ended_ = kind == end_chunk;
        if (ended_) return {};
        return bad_data("a part is out of place");
    }

    uikit::Result<> take_header(std::string_view payload) {
        HeaderChunk header;
        if (auto read = decode(payload, header); !read) return read;
        for (const Schema* schema : {&header.state, &header.commands, &header.setup}) {
            if (auto distinct = check_names(*schema); !distinct) return distinct;
        }
        if (auto sound = ValueLimits(header.setup).check(header.setup_bytes); !sound) return sound;
        const Type& commands = header.commands.types[header.commands.root];
        if (commands.kind != Kind::list || commands.count != 0 || header.ticks_per_second <= 0 ||
            header.event_kinds.size() > 64) {
            return bad_data("the header contradicts itself");
        }
        const auto shared = [](Schema& schema) {
            return std::make_shared<const Schema>(std::move(schema));
        };
        history_.type = {std::move(header.sim),   header.version,
                         header.ticks_per_second, std::move(header.event_kinds),
                         shared(header.state),    shared(header.commands)};
        history_.setup = Snapshot(shared(header.setup), header.setup_bytes);
        states_.emplace(*history_.type.state);
        commands_.emplace(*history_.type.commands);
        return {};
    }

    uikit::Result<> take_tick(std::string_view payload) {
        if (auto read = decode(payload, chunk_); !read) return read;
        if (auto sound = commands_->check(chunk_.commands); !sound) return sound;
        const Tick earliest = has_ticks() ? history_.first() + 1 : 0;
        const Tick latest = has_ticks() ? history_.last() + 1 : max_tick;
        if (chunk_.tick < earliest || chunk_.tick > latest) {
            return bad_data("tick ", chunk_.tick, " is out of place");
        }
        if (!has_ticks()) history_.restart(chunk_.tick);
        history_.drop_after(chunk_.tick - 1);
        if (history_.system_count() + chunk_.systems.size() > max_system_hashes) {
            return make_error(ErrorCode::too_large, "it has more than the limit of ",
                              max_system_hashes, " checkpoints");
        }
        history_.append({chunk_.hash, chunk_.marks, chunk_.commands, chunk_.systems});
        return {};
    }

    [[nodiscard]] bool has_ticks() const { return history_.last() >= history_.first(); }

    [[nodiscard]] uikit::Error refusal(std::string cause,
                                       ErrorCode code = ErrorCode::bad_data) const {
        return {code, {.file = std::string(file_)}, std::move(cause)};
    }

    [[nodiscard]] uikit::Error damaged(const std::string& cause,
                                       ErrorCode code = ErrorCode::bad_data) const {
        const std::string within =
            concat("byte ", size_ - rest_.size(),
                   has_ticks() ? concat(", after tick ", history_.last()) : "");
        return {code,
                {.file = std::string(file_), .within = within},
                "the replay is damaged: " + cause};
    }

    std::size_t size_;
    std::string_view rest_;
    std::string_view file_;
    History& history_;
    std::optional<ValueLimits> states_;
    std::optional<ValueLimits> commands_;
    TickChunk chunk_;
    bool ended_ = false;
};

}  // namespace

void ReplayWriter::chunk(char kind, std::string_view payload) {
    bytes += kind;
    bytes += encode(static_cast<std::uint32_t>(payload.size()));
    const auto head = std::string_view(bytes).substr(bytes.size() - kind_and_size);
    bytes += encode(static_cast<std::uint32_t>(hash_bytes(head)));
    bytes += payload;
    bytes += encode(hash_bytes(payload));
}

void ReplayWriter::begin(const History& history, Tick keyframe_gap) {
    bytes += replay_magic;
    bytes += encode(replay_format);
    const SimType& type = history.type;
    chunk(header_chunk,
          encode(HeaderChunk{type.name, type.version, type.ticks_per_second, type.event_kinds,
                             *type.state, *type.commands, *history.setup.schema(),
                             std::string(history.setup.bytes())}));
    for (Tick next = history.first(); next <= history.last(); ++next) {
        tick(history, next);
        const auto* entry = history.keyframes.at(next);
        if (entry != nullptr && (next == history.first() || since_keyframe() >= keyframe_gap)) {
            keyframe(history.keyframes.bytes(*entry));
        }
    }
}

void ReplayWriter::tick(const History& history, Tick tick) {
    while (!keyframe_ticks_.empty() && keyframe_ticks_.back() >= tick) keyframe_ticks_.pop_back();
    const History::Row row = history.row(tick);
    last_.tick = tick;
    last_.hash = row.hash;
    last_.marks = row.marks;
    last_.commands = row.commands;
    last_.systems.assign(row.systems.begin(), row.systems.end());
    state_type<TickChunk>().write(&last_, payload_);
    chunk(tick_chunk, payload_);
}

void ReplayWriter::keyframe(std::string_view state) {
    keyframe_ticks_.push_back(last_.tick);
    chunk(keyframe_chunk, state);
}

void ReplayWriter::end() {
    chunk(end_chunk, "");
}

uikit::Result<> read_replay(std::string_view bytes, std::string_view file, History& history) {
    return ReplayReader(bytes, file, history).read();
}

}  // namespace sim_bridge::detail
