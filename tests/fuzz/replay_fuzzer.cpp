#include <sim_bridge/timeline/compare.hpp>
#include <tests/fuzz/fuzzer.hpp>
#include <tests/sim_bridge/timeline/race.hpp>
#include <uikit/io/json.hpp>

#include <cstring>
#include <string>

namespace {

using sim_bridge::Replay;
using sim_bridge::Value;

/// Gives each chunk the checksums of what it now holds. docs/replays.md has the layout.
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

void look_at(const Value& value) {
    (void)value.to_string();
    const auto json =
        uikit::detail::JsonDocument::parse(value.to_json(), "dump", {.max_depth = 256});
    UIKIT_ASSERT(json, json.error().message());
    value.each([&](const sim_bridge::Part& part) {
        std::string path;
        part.append_to(path);
        (void)value.find(path).number();
    });
}

}  // namespace

void fuzz(std::string_view input) {
    (void)Replay::parse(input);
    const auto replay = Replay::parse(with_checksums(std::string(input)));
    if (!replay) return;

    look_at(replay->setup());
    for (sim_bridge::Tick tick = replay->first_tick(); tick <= replay->last_tick(); ++tick) {
        look_at(replay->commands(tick));
    }
    for (const sim_bridge::Tick tick : replay->keyframe_ticks()) {
        look_at(replay->keyframe(tick));
        (void)sim_bridge::diff(replay->keyframe(replay->first_tick()), replay->keyframe(tick));
    }

    const std::string written = replay->to_bytes();
    const auto again = Replay::parse(written);
    UIKIT_ASSERT(again && again->to_bytes() == written, "a replay that is written reads back");

    static const race::Timeline other = race::played(20);
    (void)sim_bridge::compare(*replay, other).message();
    // The race trusts its numbers, so it is restored only when it is small, and never stepped.
    if (replay->setup().find("cars").number() < 100) (void)race::Timeline::open(*replay);
}
