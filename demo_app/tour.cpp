#include <demo_app/tour.hpp>

#include <demo_app/game/bag_commands.hpp>
#include <demo_app/game/requests.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/message.hpp>

#include <fmt/core.h>

namespace demo {
namespace {

class Tour {
public:
    Tour(App& app, int most_frames, std::FILE* out)
        : app_(app),
          context_(app.context()),
          game_(context_.game),
          frames_left_(most_frames),
          out_(out) {}

    void play() {
        if (!run(5)) return;
        if (const std::size_t guests = game_.content->guest_items.size(); guests > 0) {
            say("items", fmt::format("{} in the table", grouped(guests)));
        }
        tell_of_bag_and_dots();

        if (!fight()) return;
        context_.send(OpenScreen{"bag"});
        if (!run(10)) return;
        tell_of_bag_and_dots();

        if (look_at_a_new_item() && run(30)) tell_of_bag_and_dots();
    }

private:
    /// False when the frames ran out first, or the client was asked to quit.
    bool run(int frames, double seconds = 1.0 / 60) {
        for (; frames > 0 && frames_left_ > 0; --frames, --frames_left_) {
            if (!app_.frame(seconds, app_.window().poll())) return false;
        }
        return frames == 0;
    }

    bool fight() {
        if (const auto begun = context_.commands.send(StartBattle{.at_once = true}); !begun) {
            say("battle", begun.error().message());
            return false;
        }
        context_.send(OpenScreen{"battle"});
        // Edited tables can make a battle that never ends.
        constexpr sim_bridge::Tick last_tick = sim_bridge::Tick{10} * 60 * battle::ticks_per_second;
        const Match& match = *game_.arena.match();
        while (game_.arena.running() && match.timeline.tick() < last_tick) {
            if (!run(1, 0.2)) return false;
        }

        const auto winner = match.sim().winner();
        say("battle",
            fmt::format("{} after {} ticks, hash {}",
                        winner ? winner == player_team ? "won" : "lost" : "undecided",
                        match.timeline.tick(), sim_bridge::hash_text(match.timeline.hash())));
        say("loot", match.loot.kept.empty() ? "none" : game_.bags.list(match.loot.kept));
        return true;
    }

    bool look_at_a_new_item() {
        for (const uikit::Entry& entry : bag()) {
            if (!entry.is_new) continue;
            say("seen", game_.content->name_of(entry.item));
            return context_.send(MarkItemSeen{entry.id});
        }
        return false;
    }

    void tell_of_bag_and_dots() const {
        say("bag", fmt::format("{} entries", grouped(bag().size())));
        const uikit::RedDots& dots = game_.services.dots;
        std::string counts;
        for (const char* name :
             {"home", "bag", "bag.gear", "bag.material", "shop", "quests", "mail"}) {
            counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", name, dots.value(name));
        }
        say("dots", counts);
    }

    [[nodiscard]] const uikit::Bag& bag() const { return game_.bags.inventory()[game_.bags.bag()]; }
    static std::string grouped(auto count) {
        return ui::Grouped(static_cast<std::int64_t>(count)).c_str();
    }
    void say(std::string_view topic, std::string_view text) const {
        fmt::print(out_, "{}: {}\n", topic, uikit::detail::printable(text));
    }

    App& app_;
    ScreenContext context_;
    const Game& game_;
    int frames_left_;
    std::FILE* out_;
};

}  // namespace

void play_tour(App& app, int most_frames, std::FILE* out) {
    Tour(app, most_frames, out).play();
}

}  // namespace demo
