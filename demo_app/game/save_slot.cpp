#include <demo_app/game/save_slot.hpp>

#include <demo_app/game/requests.hpp>

#include <utility>
#include <vector>

namespace demo {
namespace {

constexpr double autosave_delay = 3;
constexpr double autosave_retry_delay = 60;

/// One line in place of many notes, or nothing if they are few enough to read.
std::string sum_up(const std::vector<uikit::Problem>& notes, std::size_t stacks_kept_aside) {
    if (notes.size() <= 2) return {};
    return std::string(
        stacks_kept_aside > 0
            ? tr("Stacks kept aside until the tables have a place for them: {0}", stacks_kept_aside)
            : tr("{0} notes. The first: {1}", notes.size(), notes.front().message()));
}

}  // namespace

void SaveSlot::start_load(Game& game, bool previous) {
    game_ = &game;
    subscriptions_.end();
    changed_ = false;
    loaded_ = {};
    if (path_.empty()) return;
    const auto tell = [this, previous](const auto& loaded) { on_loaded(loaded, previous); };
    if (previous) {
        game.save.start_load_previous(path_, game.services.workers, tell);
    } else {
        game.save.start_load(path_, game.services.workers, tell);
    }
}

void SaveSlot::start_anew(Game& game) {
    game_ = &game;
    changed_ = replaces_old_game_ = true;
}

uikit::Result<> SaveSlot::finish_load() {
    game_->save.finish();
    return loaded_;
}

void SaveSlot::on_loaded(const uikit::Result<uikit::Loaded, uikit::LoadError>& loaded,
                         bool previous) {
    uikit::EventQueue& events = game_->services.events;
    if (!loaded) {
        const uikit::LoadError& error = loaded.error();
        events.push(Alert{tr("Your save did not load"), error.message(), error.has_previous});
        loaded_ = uikit::Error(error.problems);
        return;
    }
    if (!loaded->notes.empty()) {
        events.push(Alert{
            loaded->found ? tr("Part of your save is kept aside") : tr("Your save did not load"),
            uikit::Error(loaded->notes).message(), loaded->has_previous,
            sum_up(loaded->notes, game_->bags.inventory().kept_aside().size())});
    }
    changed_ = previous;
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
    uikit::SaveGame& save = game_->save;
    save.poll();
    if (const auto written = std::exchange(autosaved_, {})) report(*written);

    waited_ = changed_ ? waited_ + seconds : 0;
    if (waited_ < autosave_delay || path_.empty() || save.pending()) return;
    changed_ = false;
    waited_ = 0;
    save.start_write(path_, game_->services.workers, [this](uikit::WriteResult written) {
        changed_ = changed_ || !written;
        autosaved_ = std::move(written);
    });
}

bool SaveSlot::catch_up() {
    if (game_->save.pending()) return false;
    if (!changed_ || path_.empty() || waited_ < 0) return true;
    waited_ = autosave_delay;
    return false;
}

uikit::WriteResult SaveSlot::flush() {
    game_->save.cancel_load();
    game_->save.finish();
    uikit::WriteResult earlier = std::exchange(autosaved_, {}).value_or(uikit::WriteResult());
    if (!changed_ || path_.empty()) return earlier;
    uikit::WriteResult written = game_->save.write(path_);
    written.notes.insert(written.notes.begin(), earlier.notes.begin(), earlier.notes.end());
    changed_ = !written;
    return written;
}

void SaveSlot::report(const uikit::WriteResult& written) {
    uikit::EventQueue& events = game_->services.events;
    if (!written) {
        events.push(Toast{written.error().message(), Toast::Tone::refusal});
        waited_ = autosave_delay - autosave_retry_delay;
    } else if (std::exchange(replaces_old_game_, false)) {
        for (const uikit::Problem& note : written.notes) {
            events.push(Toast{std::string(tr("The old game is kept as {0}", note.place.file))});
        }
    } else if (!written.notes.empty() && !std::exchange(warned_of_copies_, true)) {
        // Once, because a second running game gives the same news at every save.
        events.push(
            Alert{tr("Your game replaced another save"), uikit::Error(written.notes).message()});
    }
}

}  // namespace demo
