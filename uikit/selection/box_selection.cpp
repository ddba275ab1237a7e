#include <uikit/selection/box_selection.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace uikit {
namespace {

float squared_gap(BoxSelection::Point a, BoxSelection::Point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

void make_key_set(std::vector<BoxSelection::Key>& keys) {
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
}

}  // namespace

bool BoxSelection::update(const Pointer& pointer, Candidates candidates) {
    // A camera with no size gives no position.
    const bool placed = std::isfinite(pointer.position.x) && std::isfinite(pointer.position.y);
    const bool inside = pointer.inside && placed;
    const bool pressed = !std::exchange(was_down_, pointer.down) && pointer.down && inside;
    if (placed) position_ = pointer.position;
    hovered_.reset();
    highlighted_.clear();
    if (gesture_ == Gesture::pressed &&
        squared_gap(anchor_, position_) > pointer.drag_distance * pointer.drag_distance) {
        gesture_ = Gesture::dragging;
    }

    if (gesture_ == Gesture::dragging) {
        touch_box(candidates);
        if (pointer.down) return false;
        gesture_ = Gesture::none;
        return take_highlighted(pointer.add);
    }

    const std::optional<Candidate> under = inside ? point_at(position_, candidates) : std::nullopt;
    if (pressed && pointer.double_click && under) {
        candidates([&](const Candidate& candidate) {
            if (candidate.kind == under->kind) highlighted_.push_back(candidate.key);
        });
        return take_highlighted(pointer.add);
    }
    if (pressed) {
        gesture_ = Gesture::pressed;
        anchor_ = position_;
        pressed_on_ = hovered_;
    } else if (gesture_ == Gesture::pressed && !pointer.down) {
        gesture_ = Gesture::none;
        return click(pointer.add);
    }
    return false;
}

std::optional<BoxSelection::Candidate> BoxSelection::point_at(Point position,
                                                              Candidates candidates) {
    std::optional<Candidate> nearest;
    float least = 0;
    candidates([&](const Candidate& candidate) {
        const float gap = squared_gap(candidate.center, position);
        if (gap <= candidate.radius * candidate.radius && (!nearest || gap < least)) {
            nearest = candidate;
            least = gap;
        }
    });
    if (nearest) hovered_ = nearest->key;
    return nearest;
}

void BoxSelection::touch_box(Candidates candidates) {
    const Box area = *box();
    int highest = std::numeric_limits<int>::min();
    candidates([&](const Candidate& candidate) {
        const Point nearest{std::clamp(candidate.center.x, area.min.x, area.max.x),
                            std::clamp(candidate.center.y, area.min.y, area.max.y)};
        const bool touched =
            squared_gap(nearest, candidate.center) <= candidate.radius * candidate.radius;
        if (!touched || candidate.priority < highest) return;
        if (std::exchange(highest, candidate.priority) < candidate.priority) highlighted_.clear();
        highlighted_.push_back(candidate.key);
    });
    make_key_set(highlighted_);
}

bool BoxSelection::take_highlighted(bool add) {
    if (add) highlighted_.insert(highlighted_.end(), selected_.begin(), selected_.end());
    make_key_set(highlighted_);
    const bool changed = highlighted_ != selected_;
    selected_ = highlighted_;
    highlighted_.clear();
    return changed;
}

// A click takes what was pressed, since a moving unit may have left by the time of the release.
bool BoxSelection::click(bool add) {
    if (add && pressed_on_ && std::erase(selected_, *pressed_on_) != 0) return true;
    if (pressed_on_) highlighted_.push_back(*pressed_on_);
    return take_highlighted(add);
}

void BoxSelection::cancel() noexcept {
    gesture_ = Gesture::none;
    highlighted_.clear();
}

bool BoxSelection::contains(Key key) const noexcept {
    return std::binary_search(selected_.begin(), selected_.end(), key);
}

bool BoxSelection::highlights(Key key) const noexcept {
    return hovered_ == key || std::binary_search(highlighted_.begin(), highlighted_.end(), key);
}

std::optional<BoxSelection::Box> BoxSelection::box() const noexcept {
    if (gesture_ != Gesture::dragging) return std::nullopt;
    return Box{{std::min(anchor_.x, position_.x), std::min(anchor_.y, position_.y)},
               {std::max(anchor_.x, position_.x), std::max(anchor_.y, position_.y)}};
}

void BoxSelection::select(std::span<const Key> keys) {
    highlighted_.assign(keys.begin(), keys.end());
    take_highlighted(false);
}

bool BoxSelection::keep_if(CallbackRef<bool(Key)> keep) {
    if (gesture_ == Gesture::pressed && pressed_on_ && !keep(*pressed_on_)) pressed_on_.reset();
    return std::erase_if(selected_, [&](Key key) { return !keep(key); }) != 0;
}

}  // namespace uikit
