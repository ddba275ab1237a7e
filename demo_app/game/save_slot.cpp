#include <demo_app/game/save_slot.hpp>

#include <demo_app/game/requests.hpp>
#include <demo_app/platform/files.hpp>

namespace demo {

uikit::Result<> SaveSlot::load(Game& game, bool previous) {
    if (path_.empty()) return {};
    const auto loaded = previous ? game.save.load_previous(path_) : game.save.load(path_);
    if (loaded) {
        if (!loaded->notes.empty()) {
            game.services.events.push(Alert{tr("Part of your save is kept aside"),
                                            uikit::Error(loaded->notes).message()});
        }
        changed_ = previous;
        return {};
    }

    const uikit::LoadError& error = loaded.error();
    std::string cause = error.message();
    if (error.has_previous && !error.kept_as.empty()) {
        // If the player plays on instead, the second save from now replaces the last good one.
        const std::string copy = error.kept_as + ".previous";
        if (copy_file(path_ + ".previous", copy)) {
            cause.append("\n") += tr("A copy of the previous save is at {0}", copy);
        }
    }
    if (error.kind != uikit::LoadError::Kind::damaged) {
        path_.clear();
        cause.append("\n") += tr("The file stays as it is, and this game will not be saved.");
    }
    game.services.events.push(
        Alert{tr("Your save did not load"), cause, error.has_previous && !path_.empty()});
    return uikit::Error(error.problems);
}

void SaveSlot::follow(Game& game) {
    game_ = &game;
    subscriptions_.end();
    subscriptions_ += game.services.commands.subscribe([this](const uikit::CommandRecord& command) {
        changed_ = changed_ || (command.error.empty() && command.name != "OpenScreen");
    });
    subscriptions_ += game.services.bus.subscribe<StatAdded>([this] { changed_ = true; });
}

void SaveSlot::update(double seconds) {
    // A huge bag takes seconds to write, which is too long to spend while the player plays.
    constexpr uikit::Slot most_entries = 20'000;
    constexpr double delay = 3;
    waited_ = changed_ ? waited_ + seconds : 0;
    const PlayerBags& bags = game_->bags;
    if (waited_ < delay || bags.inventory()[bags.bag()].size() > most_entries) return;

    if (const auto saved = flush(); !saved) {
        game_->services.events.push(Toast{saved.error().message(), Toast::Tone::refusal});
        waited_ = -60;
    }
}

uikit::Result<> SaveSlot::flush() {
    if (changed_ && !path_.empty()) {
        if (auto written = game_->save.write(path_); !written) return written;
    }
    changed_ = false;
    return {};
}

}  // namespace demo
