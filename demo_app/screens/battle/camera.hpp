#pragma once

#include <sim_bridge/battle_view/scene.hpp>

#include <imgui.h>

namespace demo {

using sim_bridge::battle_view::Spot;

/// Which part of the battlefield is shown, and where on the screen.
class Camera {
public:
    /// Each frame.
    void frame(ImVec2 min, ImVec2 max, Spot field_size);
    /// Glides to show this box, unless the player has taken the camera over.
    void follow(Spot min, Spot max, float seconds);
    [[nodiscard]] bool following() const { return mode_ == Mode::following; }
    void resume_following() {
        mode_ = Mode::following;
        placed_ = false;
    }
    void show_all() { mode_ = Mode::whole_field; }
    void pan(ImVec2 pixels);
    /// The point under `anchor` stays there.
    void zoom(float factor, ImVec2 anchor);
    /// Moves only if the spot is out of view.
    void reveal(Spot spot);

    /// Pixels to a tile.
    [[nodiscard]] float scale() const { return scale_; }
    [[nodiscard]] ImVec2 min() const { return min_; }
    [[nodiscard]] ImVec2 max() const { return max_; }
    [[nodiscard]] ImVec2 middle() const { return to_screen(center_); }
    [[nodiscard]] ImVec2 to_screen(Spot spot) const {
        return {(min_.x + max_.x) / 2 + (spot.x - center_.x) * scale_,
                (min_.y + max_.y) / 2 + (spot.y - center_.y) * scale_};
    }
    [[nodiscard]] ImVec2 to_screen(sim_bridge::Vec2 point) const {
        return to_screen(sim_bridge::battle_view::spot_of(point));
    }
    [[nodiscard]] float to_pixels(sim_bridge::Fixed length) const {
        return static_cast<float>(to_double(length)) * scale_;
    }
    [[nodiscard]] Spot to_field(ImVec2 pixel) const;
    /// Whether anything within `margin` pixels of the point is in view.
    [[nodiscard]] bool sees(ImVec2 pixel, float margin) const {
        return pixel.x + margin > min_.x && pixel.x - margin < max_.x &&
               pixel.y + margin > min_.y && pixel.y - margin < max_.y;
    }

private:
    enum class Mode { following, whole_field, steered };

    [[nodiscard]] float fitting_scale() const;
    void keep_in_bounds();

    ImVec2 min_;
    ImVec2 max_{1, 1};
    Spot field_{1, 1};
    Spot center_;
    float scale_ = 1;
    Mode mode_ = Mode::following;
    bool placed_ = false;
};

}  // namespace demo
