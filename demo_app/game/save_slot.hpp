#pragma once

#include <demo_app/game/game.hpp>

#include <string>

namespace demo {

/// Keeps a game in a file: loads it, and saves it a moment after each change.
class SaveSlot {
public:
    /// With an empty `path`, nothing is ever read or written.
    explicit SaveSlot(std::string path = {}) : path_(std::move(path)) {}

    /// On failure the game is unchanged. An `Alert` tells the player of any problem.
    uikit::Result<> load(Game& game, bool previous = false);
    /// Starts noticing changes to `game`, which must outlive the next `follow` or this slot's use.
    void follow(Game& game);

    /// Call it once a frame.
    void update(double seconds);
    /// Saves now, if anything has changed.
    uikit::WriteResult flush();
    /// Saves now in any case, and queues any problem on `events`. Returns whether it saved.
    bool save(uikit::EventQueue& events);

private:
    std::string path_;
    Game* game_ = nullptr;
    bool changed_ = false;
    bool warned_of_copies_ = false;
    double waited_ = 0;
    uikit::Subscriptions subscriptions_;
};

}  // namespace demo
