#include <demo_app/tour.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/shell.hpp>
#include <tests/ui/client.hpp>

#include <SDL.h>

#include <filesystem>

namespace {

/// Runs uikit-demo on a machine with no display, whose user's data folder is `data`.
struct Program {
    [[nodiscard]] static std::string command(const std::string& arguments) {
        // Mesa leaks as it unloads. The tests that run the client in this process look for ours.
        return "env --default-signal -u DISPLAY -u WAYLAND_DISPLAY XDG_DATA_HOME=data "
               "ASAN_OPTIONS=detect_leaks=0 " +
               test::program("uikit-demo") + arguments;
    }
    [[nodiscard]] test::Finished run(const std::string& arguments) const {
        return test::run_in(folder, command(arguments));
    }

    test::TempFolder folder;
};

/// The number after `label` on each line that starts with "dots:".
std::vector<int> dot_counts(const std::string& output, const std::string& label) {
    std::vector<int> counts;
    for (std::size_t at = 0; (at = output.find("dots:", at)) != std::string::npos; ++at) {
        counts.push_back(std::stoi(output.substr(output.find(label, at) + label.size())));
    }
    return counts;
}

}  // namespace

TEST_CASE_FIXTURE(Program, "with no display it plays the tour: a win, loot, dots and a picture") {
    const test::Finished tour = run("");
    REQUIRE_MESSAGE(tour.status == 0, tour.err);
    CHECK(tour.out == test::Containing{"battle: won after "});
    CHECK(tour.out == test::Containing{" Iron Sword"});

    const std::vector<int> bag = dot_counts(tour.out, ", bag ");
    REQUIRE(bag.size() == 3);
    CHECK(bag[0] == 0);
    CHECK(bag[1] > 1);
    CHECK(bag[2] == bag[1] - 1);
    CHECK(dot_counts(tour.out, "bag.gear ")[1] > 0);

    const std::string picture = test::read(folder.path("uikit-demo.png"));
    CHECK(picture.starts_with("\x89PNG"));
    CHECK(picture.size() > 50'000);  // a blank one takes half of that
    CHECK_FALSE(std::filesystem::exists(folder.path("data")));
}

TEST_CASE_FIXTURE(Program, "--headless opens no window, whatever driver the environment names") {
    const test::Finished drawn = test::run_in(
        folder, "SDL_VIDEODRIVER=x11 " + command("--headless --screen home --frames 1"));
    CHECK_MESSAGE(drawn.status == 0, drawn.err);
}

TEST_CASE_FIXTURE(Program, "bad data exits with 1 and its place, and bad usage with 2") {
    folder.write("items.csv", "id,name,max_stack\n1,Rope,5\n2,Net,many\n");
    const test::Finished malformed = run("--items items.csv");
    CHECK(malformed.status == 1);
    CHECK(malformed.err == test::Containing{"items.csv:3:"});
    CHECK(malformed.out.empty());
    folder.write("items.csv", "id,name\n");
    CHECK(run("--items items.csv").err == test::Containing{"items.csv: the table has no rows"});

    for (const char* option : {"--items", "--replay", "--save"}) {
        CAPTURE(option);
        const test::Finished refused = run(option + std::string(" ."));
        CHECK(refused.status == 1);
        CHECK(refused.err == test::Containing{".: cannot read"});
    }
    CHECK(run("--headless --battle picnic").err == test::Containing{"no scenario \"picnic\""});
    CHECK(run("--frames 1 --screenshot no/such/folder.png").status == 1);
    for (const char* usage :
         {"--screen attic", "--frames 0", "--seed -1", "--schema x", "--size 9"}) {
        CAPTURE(usage);
        CHECK(run(usage).status == 2);
    }
}

TEST_CASE_FIXTURE(Program, "it gives its help and its version") {
    CHECK(run("--help").out == test::Containing{"--items FILE"});
    CHECK(run("--version").out.starts_with("uikit-demo "));
}

TEST_CASE_FIXTURE(Program, "SIGHUP, SIGINT and SIGTERM each end a run, which saves first") {
    {
        test::Client client({.game = {.replay_folder = folder.path()}});
        REQUIRE(client.app().context().send(demo::StartBattle{}));
        REQUIRE(client.app().context().send(demo::SaveReplay{}));
    }
    REQUIRE(test::run_in(folder, "mkfifo pipe").status == 0);
    for (const std::string signal : {"HUP", "INT", "TERM"}) {
        CAPTURE(signal);
        // The signal comes while the client, with a change to save, waits for its replay.
        std::string script = "ulimit -t 60; ";
        script += command("--headless --frames 2000000000 --replay pipe --language zh --save ");
        script += signal + ".json & { kill -s ";
        script += signal + " $!; cat *.replay; } >pipe; wait $!";
        const test::Finished ended = test::run_in(folder, script);
        REQUIRE_MESSAGE(ended.status == 0, ended.err);
        CHECK(test::read(folder.path(signal + ".json")) == test::Containing{R"("language":"zh")"});
    }
}

TEST_CASE("the tour stops when the client is asked to quit") {
    test::Client client;
    SDL_Event quit{};
    quit.type = SDL_QUIT;
    SDL_PushEvent(&quit);
    demo::play_tour(client.app(), 1000, stdout);
    CHECK(client.game().arena.match() == nullptr);
}
