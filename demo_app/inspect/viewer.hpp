#pragma once

#include <sim_bridge/inspector/inspector.hpp>
#include <sim_bridge/recording/replay_file.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace demo {

struct ViewerOptions {
    std::vector<std::string> paths{};  ///< One recording, or two to compare.
    std::optional<sim_bridge::Tick> tick{};
    std::optional<std::size_t> run{};  ///< Counted from 1. Without it, each file's last.
    std::string select{};              ///< An entity's name, or a path.
};

/// What uikit-inspect shows: an inspector on one or two files, which it follows as they grow.
class Viewer {
public:
    static uikit::Result<Viewer> open(const ViewerOptions& options);

    /// Reads what the files have gained, and plays for so long.
    void update(double seconds);
    /// Draws into the rest of the current ImGui window.
    void draw();
    /// Whether the next frame would differ from this one without input.
    [[nodiscard]] bool animating() const;

    /// A few lines on each file, on the tick that is shown, and on where two files differ.
    [[nodiscard]] std::string report() const;

private:
    struct Source {
        std::string path;
        sim_bridge::ReplayFile file;
        std::string problem{};  ///< Why the last refresh failed.
    };

    explicit Viewer(std::vector<Source> sources);
    [[nodiscard]] sim_bridge::AnyTimeline& timeline() const { return sources_[0].file.timeline(); }
    /// The last tick that every file which is still growing has reached.
    [[nodiscard]] sim_bridge::Tick latest_tick() const;
    uikit::Result<> go_to(sim_bridge::Tick tick);
    uikit::Result<> select(const std::string& name_or_path);
    void draw_header();
    void read_keys();

    std::vector<Source> sources_;
    sim_bridge::Inspector inspector_;
    bool follows_ = false;
    bool differed_ = false;
    sim_bridge::Tick seen_tick_ = 0;
    double since_refresh_ = 0;
    double since_growth_ = 1e9;
};

}  // namespace demo
