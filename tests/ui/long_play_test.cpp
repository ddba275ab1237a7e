#include <demo_app/game/requests.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/client.hpp>

#include <malloc.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

constexpr std::size_t kib = 1024;

/// With ImGui's and SDL's.
std::size_t live_heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// Plays the same round of the whole game again and again.
class Regular {
public:
    static constexpr double frame_seconds = 0.1;

    Regular() { ui_.set_frame_seconds(frame_seconds); }

    void play_round() {
        fight();
        trade();
        browse();
    }

    [[nodiscard]] double minutes() { return ImGui::GetTime() / 60; }
    [[nodiscard]] uikit::Count stats(std::string_view stat) { return ui_.game().stats.count(stat); }
    [[nodiscard]] bool has_saved() const { return !test::read(folder_.path("save.json")).empty(); }

private:
    void send(const auto& command) { REQUIRE(ui_.app().context().send(command)); }
    void open(std::string_view screen, int frames) {
        send(demo::OpenScreen{std::string(screen)});
        ui_.frame(frames);
    }

    void fight() {
        send(demo::StartBattle{"skirmish", true});
        open("inspector", 30);
        const demo::BattleTimeline& timeline = ui_.game().arena.match()->timeline;
        open("battle", 1);
        send(demo::PauseBattle{false});
        while (ui_.game().arena.running()) ui_.frame(10);
        REQUIRE(timeline.at_end());
        send(demo::SeekBattle{timeline.tick() / 2});
        send(demo::SaveReplay{});
        ui_.frame(5);
    }

    /// Sells the loot, and buys one thing back.
    void trade() {
        open("shop", 10);
        const demo::PlayerBags& bags = ui_.game().bags;
        const uikit::Bag& bag = bags.inventory()[bags.bag()];
        std::vector<uikit::Entry> entries;
        for (const uikit::Entry& entry : bag) entries.push_back(entry);
        // The shop refuses some things, and a refusal is part of play too.
        for (const uikit::Entry& entry : entries) {
            static_cast<void>(ui_.app().context().send(demo::Sell{entry.id, entry.count}));
            ui_.frame();
        }
        if (!entries.empty())
            static_cast<void>(ui_.app().context().send(demo::Buy{entries[0].item}));
    }

    void browse() {
        for (const demo::ScreenInfo& screen : demo::all_screens()) {
            open(screen.name, 10);
            ui_.move_mouse({640, 400});
            ui_.wheel(-5);
        }
        open("home", 1);
        ui_.press_f1();
        for (const char* panel : {"Red dots", "Events", "Commands", "Tasks", "Console"}) {
            ui_.click(panel);
            ui_.frame(5);
        }
        ui_.press_f1();
    }

    test::TempFolder folder_;
    test::Client ui_{
        {.game = {.replay_folder = folder_.path()}, .save = folder_.path("save.json")}};
};

}  // namespace

TEST_CASE("memory stays flat through an hour of play" * doctest::test_suite("soak")) {
    Regular player;
    // The least of some minutes, since a long battle holds more than a short one.
    const auto least_until = [&](double minute) {
        std::size_t least = SIZE_MAX;
        while (player.minutes() < minute) {
            player.play_round();
            least = std::min(least, live_heap_bytes());
        }
        std::printf("up to minute %2.0f: %zu KiB\n", minute, least / kib);
        return least;
    };
    least_until(25);  // while the logs and histories fill
    const std::size_t warm = least_until(30);
    least_until(55);
    // The log's lines and ImGui's buffers still grow to their longest contents. Leaking even the
    // smallest block in each frame would add over 500 KiB.
    CHECK(least_until(60) <= warm + 256 * kib);
    CHECK(player.stats("win") >= 10);
    CHECK(player.stats("sell") >= 10);
    CHECK(player.stats("buy") >= 10);
    CHECK(player.has_saved());
}
