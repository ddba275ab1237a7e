// Plays the client as a player would, at two sizes of bag, and finds each step's worst frame.

// The UI tests' driver checks each action with doctest, so the script runs as a test case.
#define DOCTEST_CONFIG_IMPLEMENT
#include <demo_app/game/requests.hpp>
#include <demo_app/ui/widgets.hpp>
#include <tests/bench/bench.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/client.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <functional>
#include <utility>

namespace {

using Clock = std::chrono::steady_clock;

/// The real client with one worker thread. It times the whole of each frame but the renderer.
class TimedClient final : public test::Client {
public:
    explicit TimedClient(const test::TempFolder& folder)
        : Client({.game = {.replay_folder = folder.path()}, .save = folder.path("save.json")}, 1) {}

    /// Plays frames until `done`.
    void play_until(const auto& done) {
        const Clock::time_point end = Clock::now() + std::chrono::minutes(5);
        while (!done()) {
            REQUIRE_MESSAGE(Clock::now() < end, "a step never ended");
            frame();
        }
    }
    /// Plays frames until every job and animation has ended.
    void settle() {
        frame(2);
        play_until([&] { return !app().animating(); });
    }
    /// Plays a frame in which a command is sent, as a button would send it.
    void send(const auto& command) {
        action_ = [&] { REQUIRE(app().context().send(command)); };
        frame();
    }
    /// The worst frame since the last call, in milliseconds.
    double take_worst() { return std::exchange(worst_, 0); }

private:
    void run_frame() override {
        const Clock::time_point start = Clock::now();
        if (const auto action = std::exchange(action_, {})) action();
        Client::run_frame();
        const std::chrono::duration<double, std::milli> spent = Clock::now() - start;
        worst_ = std::max(worst_, spent.count());
    }

    std::function<void()> action_;
    double worst_ = 0;
};

class Script {
public:
    using Steps = std::vector<std::pair<const char*, double>>;

    explicit Script(uikit::Slot entries) : entries_(entries) {}

    Steps play() {
        ui_.settle();
        ui_.click("Bag");
        ui_.settle();
        ui_.take_worst();
        step("add the entries", &Script::add);
        step("scroll", &Script::scroll);
        step("search, key by key", &Script::search);
        step("sort in each order", &Script::sort);
        step("filter by each tab", &Script::filter);
        step("mark all seen", &Script::mark_seen);
        step("sell thousands", &Script::sell);
        step("autosave", &Script::autosave);
        step("load the save", &Script::load);
        step("open each screen", &Script::open_screens);
        step("fight with 1,000 units", &Script::fight);
        step("scrub that battle", &Script::scrub);
        step("fork it", &Script::fork);
        step("save its replay", &Script::save_replay);
        step("open each screen in Chinese", &Script::open_screens_in_chinese);
        step("reload the tables", &Script::reload);
        step("select all and sell", &Script::sell_all);
        step("add, tidy and remove", &Script::tidy_and_remove);
        step("start a new game", &Script::new_game);
        return steps_;
    }

private:
    void step(const char* name, void (Script::*act)()) {
        INFO("in the step: ", std::string(name));
        (this->*act)();
        ui_.settle();
        steps_.emplace_back(name, ui_.take_worst());
    }
    const uikit::Bag& bag() { return ui_.game().bags.inventory()[ui_.game().bags.bag()]; }
    const demo::BattleTimeline& timeline() { return ui_.game().arena.match()->timeline; }
    void click_and_settle(std::string_view text) {
        ui_.click(text);
        ui_.settle();
    }
    bool shows_rows(std::int64_t count) {
        return ui_.shows(std::string(demo::ui::Grouped(count).c_str()) + " shown");
    }

    void add() {
        ui_.send(demo::AddMillion{entries_});
        ui_.settle();
        REQUIRE(bag().size() >= entries_);
        REQUIRE(shows_rows(bag().size()));
    }
    void scroll() {
        ui_.move_mouse({600, 400});
        for (int notch = 0; notch < 60; ++notch) ui_.wheel(-3);
    }
    void search() {
        constexpr std::string_view query = "dawn bl";
        ui_.click("Search");
        for (const char& key : query) {
            ui_.type({&key, 1});
            ui_.settle();
        }
        REQUIRE(shows_rows(1));
        for (std::size_t key = 0; key < query.size(); ++key) ui_.press(test::Key::backspace);
        ui_.settle();
        REQUIRE(shows_rows(bag().size()));
    }
    void sort() {
        const char* current = "Unsorted";
        for (const char* order : {"By count", "By rarity", "By price", "By name"}) {
            ui_.click(std::exchange(current, order));
            click_and_settle(order);
        }
    }
    void filter() {
        for (const char* tab : {"Gear", "Materials", "Potions"}) {
            click_and_settle(tab);
            REQUIRE_FALSE(shows_rows(bag().size()));
        }
        click_and_settle("All");
    }
    void mark_seen() {
        REQUIRE(bag().new_count() > entries_ - 1000);
        click_and_settle("All seen");
        REQUIRE(bag().new_count() == 0);
    }
    void sell() {
        const uikit::Slot before = bag().size();
        demo::SellStacks sale;
        for (const uikit::Entry& entry : bag()) {
            if (entry.slot % (entries_ / 5000) == 0) sale.entries.push_back(entry.id);
        }
        ui_.send(sale);
        ui_.settle();
        REQUIRE(before - bag().size() >= 5000);
    }
    void autosave() {
        const std::filesystem::path file = folder_.path("save.json");
        const auto written = [&] {
            std::error_code missing;
            return std::filesystem::last_write_time(file, missing);
        };
        test::ok(ui_.app().close());
        const auto before = written();
        ui_.send(demo::Sell{(*bag().begin()).id, 1});
        ui_.play_until([&] { return written() != before; });
    }
    void load() {
        const uikit::Slot saved = bag().size();
        test::ok(ui_.app().close());
        ui_.send(demo::LoadPreviousSave{});
        ui_.frame();
        REQUIRE(ui_.app().loading_save());
        ui_.settle();
        REQUIRE(bag().size() >= saved);
        // The next save tells the player that it has kept the newer one.
        test::ok(ui_.app().close());
        ui_.frame(2);
        if (ui_.shows("Continue")) ui_.click("Continue");
    }
    void open_screens() {
        for (const demo::ScreenInfo& screen : demo::all_screens()) {
            ui_.send(demo::OpenScreen{screen.name});
            ui_.frame(30);
            if (screen.name == "bag") ui_.settle();
        }
    }
    void fight() {
        ui_.click("Battle");
        ui_.click("Armies of 1,000");
        ui_.click("Start");
        ui_.play_until([&] { return timeline().tick() >= 900; });
        ui_.click("Pause");
    }
    void scrub() {
        click_and_settle("Inspector");
        for (const sim_bridge::Tick tick : {450, 15, 899, 300, 700, 1, 555}) {
            ui_.send(demo::SeekBattle{tick});
            ui_.settle();
            REQUIRE(timeline().tick() == tick);
        }
        click_and_settle("Battle");
        const ImVec2 slider = ui_.find(" tick ").middle;
        ui_.drag({slider.x - 200, slider.y}, {slider.x + 200, slider.y}, 60);
        ui_.settle();
        REQUIRE(timeline().tick() > 700);
    }
    void fork() {
        ui_.send(demo::OpenScreen{"inspector"});
        ui_.settle();
        for (const char* button : {"What if", "Fork here", "Run"}) click_and_settle(button);
        REQUIRE_FALSE(ui_.shows("Fork here"));
    }
    void save_replay() {
        ui_.send(demo::OpenScreen{"battle"});
        ui_.frame(2);
        click_and_settle("Save replay");
        REQUIRE(ui_.game().arena.saved_replays().size() == 1);
    }
    void open_screens_in_chinese() {
        ui_.send(demo::SetLanguage{demo::Language::chinese});
        open_screens();
        ui_.send(demo::SetLanguage{demo::Language::english});
    }
    void reload() {
        ui_.send(demo::OpenScreen{"bag"});
        ui_.send(demo::ReloadTables{});
        ui_.settle();
        REQUIRE(shows_rows(bag().size()));
    }
    void sell_all() {
        for (const char* button : {"Select many", "Select all", "Sell the selection", "Sell them"})
            click_and_settle(button);
        REQUIRE(bag().size() == 0);
    }
    void tidy_and_remove() {
        add();
        click_and_settle("Tidy");
        REQUIRE(bag().size() < entries_);
        click_and_settle("Remove the million");
        REQUIRE(bag().size() < 100);
    }
    void new_game() {
        ui_.send(demo::AddMillion{entries_});
        ui_.settle();
        ui_.send(demo::NewGame{});
        ui_.settle();
        REQUIRE(bag().size() < 100);
    }

    uikit::Slot entries_;
    test::TempFolder folder_;
    TimedClient ui_{folder_};
    Steps steps_;
};

std::vector<bench::Figure> worst_frames;

TEST_CASE("the client's script") {
    // The machine stalls a frame now and then, so each figure is the median of three plays.
    for (const auto& [entries, most] : {std::pair(50'000, 4), {1'000'000, 16}}) {
        std::array<Script::Steps, 3> plays;
        for (Script::Steps& play : plays) play = Script(entries).play();
        for (std::size_t step = 0; step < plays[0].size(); ++step) {
            std::array worst{plays[0][step].second, plays[1][step].second, plays[2][step].second};
            std::ranges::sort(worst);
            worst_frames.push_back({std::string("worst frame, ") +
                                        demo::ui::Grouped(entries).c_str() +
                                        " entries: " + plays[0][step].first,
                                    worst[1], worst[1] < most ? "ms" : "ms, missed"});
        }
    }
}

const bench::Enter client_script("client_script", [] {
    doctest::Context tests;
    tests.setOption("minimal", true);
    UIKIT_ASSERT(tests.run() == 0, "the client did not do what the script asked");
    return worst_frames;
});

}  // namespace
