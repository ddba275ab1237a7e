#pragma once

#include <demo_app/game/game.hpp>

#include <optional>
#include <string>

namespace demo {

/// Keeps a game in a file: loads it, and saves it a moment after each change. The game's workers do
/// both, so neither holds up a frame.
class SaveSlot {
public:
    /// With an empty `path`, nothing is ever read or written.
    explicit SaveSlot(std::string path = {}) : path_(std::move(path)) {}

    /// Starts to load `game`, which must outlive the next `start_load` or `follow`, or this slot's
    /// use. On failure the game is unchanged. An `Alert` tells the player of any problem.
    void start_load(Game& game, bool previous = false);
    /// How far that load has come, until an `update` ends it.
    [[nodiscard]] std::optional<float> load_progress() const { return game_->save.load_progress(); }
    /// Waits for that load, and says whether it failed.
    uikit::Result<> finish_load();
    /// In place of a load: `game` will replace what the file holds, of which a copy is kept.
    void start_anew(Game& game);
    /// Starts noticing changes to `game`, which must live as for `start_load`.
    void follow(Game& game);

    /// Call it once a frame.
    void update(double seconds);
    /// Has the next `update` save what has changed, without the usual delay. Returns true once
    /// `flush` would have nothing to wait for, or the last save has failed.
    [[nodiscard]] bool catch_up();
    /// Saves now if anything has changed, and waits for the disk. It cancels a load.
    uikit::WriteResult flush();

private:
    void on_loaded(const uikit::Result<uikit::Loaded, uikit::LoadError>& loaded, bool previous);
    void report(const uikit::WriteResult& written);

    std::string path_;
    Game* game_ = nullptr;
    uikit::Result<> loaded_;
    std::optional<uikit::WriteResult> autosaved_;  // until the player has been told
    bool changed_ = false;                         // since the last save began
    bool replaces_old_game_ = false;               // with the next save
    bool warned_of_copies_ = false;
    double waited_ = 0;
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
