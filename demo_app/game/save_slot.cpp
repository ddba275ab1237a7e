#include <demo_app/game/save_slot.hpp>

#include <demo_app/game/requests.hpp>

#include <utility>

namespace demo {

uikit::Result<> SaveSlot::load(Game& game, bool previous) {
    if (path_.empty()) return {};
    const auto loaded = previous ? game.save.load_previous(path_) : game.save.load(path_);
    uikit::EventQueue& events = game.services.events;
    if (!loaded) {
        const uikit::LoadError& error = loaded.error();
        events.push(Alert{tr("Your save did not load"), error.message(), error.has_previous});
        return uikit::Error(error.problems);
    }
    if (!loaded->notes.empty()) {
        events.push(Alert{
            loaded->found ? tr("Part of your save is kept aside") : tr("Your save did not load"),
            uikit::Error(loaded->notes).message(), loaded->has_previous});
    }
    changed_ = previous;
    return {};
}

void SaveSlot::follow(Game& game) {
    game_ = &game;
    subscriptions_.end();
    subscriptions_ += game.services.commands.subscribe([this](const uikit::CommandRecord& command) {
        changed_ = changed_ || (command.error.empty() && command.name != "OpenScreen");
    });
    subscriptions_ += game.services.bus.subscribe<StatAdded>([this] { changed_ = true; });
    subscriptions_ += game.bags.inventory().subscribe([this] { changed_ = true; });
}

void SaveSlot::update(double seconds) {
    // A huge bag takes seconds to write, which is too long to spend while the player plays.
    constexpr uikit::Slot most_entries = 20'000;
    constexpr double delay = 3;
    waited_ = changed_ ? waited_ + seconds : 0;
    const PlayerBags& bags = game_->bags;
    if (waited_ < delay || bags.inventory()[bags.bag()].size() > most_entries) return;
    if (!save(game_->services.events)) waited_ = -60;
}

uikit::WriteResult SaveSlot::flush() {
    uikit::WriteResult written;
    if (changed_ && !path_.empty()) written = game_->save.write(path_);
    changed_ = !written;
    return written;
}

bool SaveSlot::save(uikit::EventQueue& events) {
    changed_ = true;
    const uikit::WriteResult written = flush();
    if (!written) {
        events.push(Toast{written.error().message(), Toast::Tone::refusal});
    } else if (!written.notes.empty() && !std::exchange(warned_of_copies_, true)) {
        // Once, because a second running game gives the same news at every save.
        events.push(
            Alert{tr("Your game replaced another save"), uikit::Error(written.notes).message()});
    }
    return static_cast<bool>(written);
}

}  // namespace demo
