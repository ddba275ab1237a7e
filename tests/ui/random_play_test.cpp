#include <demo_app/game/bag_commands.hpp>
#include <demo_app/game/requests.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/ui/client.hpp>
#include <uikit/core/random.hpp>

#include <array>

namespace {

/// A player who aims at whatever text is on the screen, or at nothing.
class Monkey {
public:
    Monkey(test::Client& client, std::uint64_t seed) : client_(client), random_(seed) {}

    void act() {
        using test::Key;
        constexpr std::array keys{Key::tab,  Key::left,      Key::right,    Key::up,    Key::down,
                                  Key::home, Key::end,       Key::space,    Key::enter, Key::escape,
                                  Key::a,    Key::page_down, Key::backspace};
        constexpr std::array words{"1", "-9", "99999999999999999999", "%s##", "剑", "iron", "[*]"};
        switch (random_.below(13)) {
            case 0: return client_.click(anywhere(), ImGuiMouseButton_Right);
            case 1: return client_.double_click(target());
            case 2: return drag();
            case 3: return client_.wheel(static_cast<float>(random_.between(-5, 5)));
            case 4: return client_.press(pick(keys));
            case 5: return client_.press(Key::shift, pick(keys));
            case 6: return client_.type(pick(words));
            case 7: return client_.click(anywhere());
            case 8: return client_.press_f1();
            default: return client_.click(target());
        }
    }

private:
    template <class Choices>
    typename Choices::value_type pick(const Choices& choices) {
        return choices[static_cast<std::size_t>(random_.below(choices.size()))];
    }
    ImVec2 anywhere() {
        return {static_cast<float>(random_.between(210, 1279)),
                static_cast<float>(random_.below(720))};
    }
    /// It stays off the menu, which the test works by itself.
    ImVec2 target() {
        const ImVec2 middle = pick(client_.texts()).middle;
        return middle.x > 210 ? middle : anywhere();
    }
    void drag() {
        const ImVec2 from = target();
        client_.drag(from, anywhere());
    }

    test::Client& client_;
    uikit::Random random_;
};

void play_at_random(std::uint64_t seed, int actions_per_screen) {
    CAPTURE(seed);
    const test::TempFolder folder;
    const demo::AppOptions options{
        .game = {.seed = seed, .bag_slots = 300, .replay_folder = folder.path()},
        .save = folder.path("save.json")};
    std::string saved;
    {
        test::Client client(options);
        Monkey monkey(client, seed);
        for (const demo::ScreenInfo& screen : demo::all_screens()) {
            CAPTURE(screen.name);
            if (screen.name == "battle")
                client.app().context().send(demo::StartBattle{.at_once = true});
            client.app().context().send(demo::OpenScreen{std::string(screen.name)});
            client.frame(2);
            for (int action = 0; action < actions_per_screen; ++action) monkey.act();

            client.frame();
            for (const uikit::DotFault& fault : client.game().services.dots.audit())
                FAIL_CHECK(fault.text);
        }
        test::ok(client.app().close());
        saved = test::read(options.save);
    }

    test::Client restarted(options);
    restarted.app().context().send(demo::SetZoom{restarted.game().settings.zoom().get()});
    test::ok(restarted.app().close());
    CHECK(test::read(options.save) == saved);
}

}  // namespace

TEST_CASE("random clicks and keys leave no stale dot, and a save that loads as it was") {
    play_at_random(1, 15);
}

TEST_CASE("long random play leaves no stale dot either" * doctest::test_suite("soak")) {
    for (std::uint64_t seed = 2; seed < 6; ++seed) play_at_random(seed, 100);
}
