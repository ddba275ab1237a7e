// The frames in seeds/replay are stored uncompressed, so that a mutation reaches what they hold.

#include <sim_bridge/recording/detail/replay_reader.hpp>
#include <sim_bridge/timeline/compare.hpp>
#include <tests/fuzz/fuzzer.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <uikit/io/json.hpp>

#include <cstring>
#include <string>

namespace {

using sim_bridge::Replay;
using sim_bridge::Value;

/// Gives each chunk the checksums of what it now holds. docs/formats.md has the layout.
std::string with_checksums(std::string bytes) {
    using sim_bridge::detail::hash_bytes;
    constexpr std::size_t preamble = 15;
    constexpr std::size_t kind_and_size = 5;
    constexpr std::size_t head = kind_and_size + 4;
    constexpr std::size_t tail = 8;
    const std::string_view view = bytes;
    for (std::size_t at = preamble; at + head + tail <= bytes.size();) {
        std::uint32_t size = 0;
        std::memcpy(&size, &bytes[at + 1], sizeof size);
        const auto of_head = static_cast<std::uint32_t>(hash_bytes(view.substr(at, kind_and_size)));
        std::memcpy(&bytes[at + kind_and_size], &of_head, sizeof of_head);
        if (size > bytes.size() - at - head - tail) break;
        const std::uint64_t of_payload = hash_bytes(view.substr(at + head, size));
        std::memcpy(&bytes[at + head + size], &of_payload, sizeof of_payload);
        at += head + size + tail;
    }
    return bytes;
}

/// A few bytes can unpack to far more than a fuzzer has time for. tests/limits tries those.
constexpr std::size_t largest_value = 1U << 16U;

void look_at(const sim_bridge::Namer& namer, const Value& value) {
    if (!value || value.bytes().size() > largest_value) return;
    (void)namer.text(value);
    const auto json =
        uikit::detail::JsonDocument::parse(namer.to_json(value), "dump", {.max_depth = 256});
    UIKIT_ASSERT(json, json.error().message());
    value.each([&](const sim_bridge::Part& part) {
        std::string path;
        part.append_to(path);
        (void)value.find(path).number();
    });
}

/// False if the replay is too large to go on with.
bool look_at_every_tick(const Replay& replay) {
    sim_bridge::AnyTimeline timeline = sim_bridge::AnyTimeline::without_sim(replay);
    sim_bridge::Namer namer(replay.names());
    look_at(namer, replay.setup());
    for (auto tick = replay.first_tick(); tick <= replay.last_tick();
         tick = replay.next_tick(tick)) {
        const auto state = timeline.state_at(tick);
        if (state && state->bytes().size() > largest_value) return false;
        if (state) timeline.seek(tick);
        namer.look_at(timeline.state().root());
        look_at(namer, timeline.state().root());
        look_at(namer, replay.commands(tick));
        if (const auto events = timeline.events_at(tick)) look_at(namer, *events);
        for (const sim_bridge::Note& note : replay.notes(tick)) {
            (void)namer.name(namer.entity(note.table, note.entity.value_or(0)));
        }
        (void)sim_bridge::diff(timeline.previous_state().root(), timeline.state().root());
    }
    return true;
}

/// As a follower does, which must end with the same ticks.
void read_in_two_parts(std::string_view bytes, const Replay& whole) {
    sim_bridge::detail::ReplayReader reader("", std::nullopt);
    sim_bridge::detail::History history;
    if (!reader.read(bytes.substr(0, bytes.size() * 3 / 4), history)) return;
    const auto rest = reader.read(bytes.substr(reader.offset()), history);
    UIKIT_ASSERT(reader.outdated() || (rest && compare(Replay(std::move(history)), whole).same()),
                 "a replay that is read in parts is the same");
}

}  // namespace

void fuzz(std::string_view input) {
    (void)Replay::parse(input, "", 0);
    const std::string bytes = with_checksums(std::string(input));
    if (const auto first_run = Replay::parse(bytes, "", 0)) look_at_every_tick(*first_run);
    const auto replay = Replay::parse(bytes);
    if (!replay || !look_at_every_tick(*replay)) return;
    read_in_two_parts(bytes, *replay);

    const auto again = Replay::parse(replay->to_bytes());
    UIKIT_ASSERT(again && compare(*again, *replay).same(), "a replay that is written reads back");

    static const race::Timeline other = race::played(20);
    (void)sim_bridge::compare(*replay, other).message();
    // The race trusts its numbers, so it is restored only when it is small, and never stepped.
    if (replay->setup().find("cars").number() < 100) (void)race::Timeline::open(*replay);
}
