#include <demo_app/screens/battle/camera.hpp>

#include <demo_app/ui/theme.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace demo {

void Camera::frame(ImVec2 min, ImVec2 max, Spot field_size) {
    min_ = min;
    max_ = {std::max(max.x, min.x + 1), std::max(max.y, min.y + 1)};
    field_ = field_size;
    if (mode_ == Mode::whole_field) scale_ = fitting_scale();
    keep_in_bounds();
}

void Camera::follow(Spot min, Spot max, float seconds) {
    if (!following()) return;
    constexpr float margin = 5;  // tiles
    const float wanted = std::min({(max_.x - min_.x) / (max.x - min.x + margin),
                                   (max_.y - min_.y) / (max.y - min.y + margin), ui::em(2.2F)});
    const float part = std::exchange(placed_, true) ? 1 - std::exp(-1.5F * seconds) : 1;
    scale_ = std::lerp(scale_, wanted, part);
    center_ = {std::lerp(center_.x, (min.x + max.x) / 2, part),
               std::lerp(center_.y, (min.y + max.y) / 2, part)};
    keep_in_bounds();
}

float Camera::fitting_scale() const {
    return std::min((max_.x - min_.x) / field_.x, (max_.y - min_.y) / field_.y);
}

void Camera::keep_in_bounds() {
    scale_ = std::max(std::min(scale_, ui::em(6)), fitting_scale());
    const auto bounded = [&](float center, float view_pixels, float field) {
        const float half = std::min(view_pixels / scale_, field) / 2;
        return std::max(half, std::min(center, field - half));
    };
    center_ = {bounded(center_.x, max_.x - min_.x, field_.x),
               bounded(center_.y, max_.y - min_.y, field_.y)};
}

Spot Camera::to_field(ImVec2 pixel) const {
    return {center_.x + (pixel.x - (min_.x + max_.x) / 2) / scale_,
            center_.y + (pixel.y - (min_.y + max_.y) / 2) / scale_};
}

void Camera::pan(ImVec2 pixels) {
    mode_ = Mode::steered;
    center_ = {center_.x - pixels.x / scale_, center_.y - pixels.y / scale_};
    keep_in_bounds();
}

void Camera::zoom(float factor, ImVec2 anchor) {
    const Spot held = to_field(anchor);
    scale_ *= factor;
    keep_in_bounds();

    const ImVec2 moved = to_screen(held);
    pan({anchor.x - moved.x, anchor.y - moved.y});
}

void Camera::reveal(Spot spot) {
    if (sees(to_screen(spot), -ui::em(2))) return;
    center_ = spot;
    keep_in_bounds();
}

}  // namespace demo
