#include <uikit/list/detail/row_drag.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace uikit::detail {
namespace {

constexpr double edge_zone_share = 0.15;  // of the viewport, at each end
constexpr double edge_speed = 1.5;        // viewports a second, with the pointer at the very edge
constexpr double edge_deepest = 3;        // zones; a pointer beyond the edge scrolls faster still

}  // namespace

Index RowDrag::origin() const noexcept {
    return std::min(origin_, geometry_.options.count - 1);
}

Placement RowDrag::placement() const {
    Placement placed = scroller_.place_of(row_);
    const auto within = [](float start, double room) {
        return std::max(std::min(start, static_cast<float>(room)), 0.0F);
    };
    if (geometry_.columns > 1)
        placed.x = within(pointer_.x - grip_.x, geometry_.breadth - placed.width);
    placed.y = within(pointer_.y - grip_.y, geometry_.length - placed.height);
    placed.phase = RowPhase::held;
    placed.key = key_;
    return placed;
}

void RowDrag::grab(Index row, RowKey key, Pointer pointer) {
    const Placement placed = scroller_.place_of(row);
    row_ = origin_ = asked_ = row;
    key_ = key;
    pointer_ = pointer;
    grabbed_at_ = pointer.y;
    grip_ = {std::clamp(pointer.x - placed.x, 0.0F, placed.width),
             std::clamp(pointer.y - placed.y, 0.0F, placed.height)};
}

void RowDrag::follow(const RowChange& change) noexcept {
    if (row_ == no_row) return;
    if (change.kind != RowChange::Kind::moved) {
        const Index origin = change.follow(origin_);
        origin_ = origin == no_row ? change.row : origin;
    }
    row_ = change.follow(row_);
}

void RowDrag::scroll_near_edges(double seconds) {
    const double length = geometry_.length;
    const double zone = length * edge_zone_share;
    // A row that was picked up near an edge scrolls only once it is taken closer still.
    const double start = std::min<double>(zone, grabbed_at_);
    const double end = std::max<double>(length - zone, grabbed_at_);
    const double depth = pointer_.y - std::clamp<double>(pointer_.y, start, end);
    if (pointer_.y > zone && pointer_.y < length - zone) grabbed_at_ = pointer_.y;
    if (depth == 0 || zone == 0 || seconds <= 0) return;
    const double speed =
        std::clamp(depth / zone, -edge_deepest, edge_deepest) * edge_speed * length;
    scroller_.scroll_by(speed * std::min(seconds, 1e9));
}

Index RowDrag::take_destination() {
    const Index to = destination();
    return std::exchange(asked_, to) == to || to == row_ ? no_row : to;
}

Index RowDrag::destination() const {
    const Placement held = placement();
    if (geometry_.columns > 1) {
        const Index line = scroller_.line_at(held.y + held.height / 2);
        if (geometry_.is_header(line)) return row_;
        const double pitch = std::max(geometry_.cell_size + geometry_.options.spacing, 1.0);
        const auto column =
            std::llround(std::max(held.x - geometry_.options.padding, 0.0F) / pitch);
        return std::min<Index>(geometry_.first_row(line) + column,
                               geometry_.first_row(line + 1) - 1);
    }
    // The row passes another when its leading edge passes the other's middle. Their swap then takes
    // that middle further off, so rows of different sizes never swap back and forth.
    const bool forward = held.y > scroller_.y_of(row_);
    const double edge = forward ? held.y + held.height : held.y;
    const Index line = scroller_.line_at(edge);
    const double middle = scroller_.y_of_line(line) + geometry_.size(line) / 2;
    if (forward) return std::max(edge > middle ? line : line - 1, row_);
    return std::min(edge < middle ? line : line + 1, row_);
}

}  // namespace uikit::detail
