#include <sim_bridge/timeline/replay.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/replay_format.hpp>
#include <uikit/io/durable_file.hpp>
#include <uikit/io/file.hpp>

namespace sim_bridge {

uikit::Result<Replay> Replay::load(std::string_view path) {
    const auto bytes = uikit::detail::read_file(path, detail::max_replay_bytes);
    if (!bytes) return bytes.error();
    return parse(*bytes, path);
}

uikit::Result<Replay> Replay::parse(std::string_view bytes, std::string_view name) {
    detail::History history;
    if (auto read = detail::read_replay(bytes, name, history); !read) return read.error();
    return Replay(std::move(history));
}

uikit::Result<> Replay::write(std::string_view path) const {
    const std::string content = to_bytes();
    if (content.size() > detail::max_replay_bytes) {
        return uikit::Error(ErrorCode::too_large, {.file = std::string(path)},
                            "a replay file holds at most 1 GB");
    }
    return uikit::detail::replace_files({{std::string(path), content}});
}

std::string Replay::to_bytes() const {
    detail::ReplayWriter writer;
    writer.begin(history_, 1);
    if (!history_.cut_short) writer.end();
    return std::move(writer.bytes);
}

std::string Replay::outside(std::string_view call, Tick tick) const {
    return concat("Replay::", call, ": tick ", tick, " is not one of its ticks, ", first_tick(),
                  " to ", last_tick());
}

std::uint64_t Replay::hash(Tick tick) const {
    return UIKIT_EXPECT(history_.has(tick), outside("hash", tick)) ? history_.row(tick).hash : 0;
}

Value Replay::commands(Tick tick) const {
    const bool held = UIKIT_EXPECT(history_.has(tick), outside("commands", tick));
    return history_.type.commands->view(held ? history_.row(tick).commands : detail::no_commands);
}

Players Replay::players(Tick tick) const {
    const bool held = UIKIT_EXPECT(history_.has(tick), outside("players", tick));
    return held ? history_.row(tick).players : Players{};
}

std::uint64_t Replay::event_marks(Tick tick) const {
    return UIKIT_EXPECT(history_.has(tick), outside("event_marks", tick)) ? history_.row(tick).marks
                                                                          : 0;
}

std::vector<Tick> Replay::keyframe_ticks() const {
    std::vector<Tick> ticks;
    for (const auto& entry : history_.keyframes.entries()) ticks.push_back(entry.tick);
    return ticks;
}

Tick Replay::keyframe_tick_before(Tick tick) const noexcept {
    return history_.keyframes.at_or_before(std::max(tick, first_tick()))->tick;
}

Value Replay::keyframe(Tick tick) const noexcept {
    const auto* entry = history_.keyframes.at(tick);
    if (entry == nullptr) return {};
    return history_.type.state->view(history_.keyframes.bytes(*entry));
}

}  // namespace sim_bridge
