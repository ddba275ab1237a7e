#include <sim_bridge/sim/space/spatial_grid.hpp>

#include <uikit/core/compiler_hints.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace sim_bridge {

SpatialGrid::SpatialGrid(const SpatialGridOptions& options, std::pmr::memory_resource* memory)
    : added_(memory),
      points_(memory),
      starts_(memory),
      tie_seed_(options.tie_seed),
      finest_shift_(63 - std::countl_zero(detail::magnitude(options.cell_size.raw) | 1U)),
      shift_(finest_shift_) {
    if (options.cell_size <= 0) UIKIT_MISTAKE("SpatialGrid: the cell size must be positive");
}

Fixed SpatialGrid::cell_size() const noexcept {
    return Fixed::from_raw(detail::saturate(std::uint64_t{1} << shift_, false));
}

std::size_t SpatialGrid::cells_from(Fixed origin, Fixed coordinate) const noexcept {
    const auto steps =
        static_cast<std::uint64_t>(coordinate.raw) - static_cast<std::uint64_t>(origin.raw);
    return static_cast<std::size_t>(steps >> shift_);
}

std::size_t SpatialGrid::cell_of(Vec2 position) const noexcept {
    return cells_from(bounds_.min.y, position.y) * columns_ + cells_from(bounds_.min.x, position.x);
}

void SpatialGrid::build() {
    const std::size_t max_cells = 4 * added_.size() + 64;
    starts_.reserve(4 * added_.capacity() + 65);
    points_.reserve(added_.capacity() + block);
    size_ = added_.size();
    points_.resize(size_ + block);
    if (added_.empty()) return;

    Box bounds{added_.front().position, added_.front().position};
    for (const GridPoint& point : added_) {
        const auto [x, y] = point.position;
        bounds.min = {Fixed::from_raw(std::min(bounds.min.x.raw, x.raw)),
                      Fixed::from_raw(std::min(bounds.min.y.raw, y.raw))};
        bounds.max = {Fixed::from_raw(std::max(bounds.max.x.raw, x.raw)),
                      Fixed::from_raw(std::max(bounds.max.y.raw, y.raw))};
    }
    bounds_ = bounds;
    const std::uint64_t width = detail::gap(bounds.min.x.raw, bounds.max.x.raw);
    const std::uint64_t height = detail::gap(bounds.min.y.raw, bounds.max.y.raw);
    shift_ = finest_shift_;
    while ((width | height) >> shift_ >> 31U != 0 ||
           ((width >> shift_) + 1) * ((height >> shift_) + 1) > max_cells) {
        ++shift_;
    }
    columns_ = cells_from(bounds.min.x, bounds.max.x) + 1;

    // A counting sort. Filling each cell from its end leaves the counts as the cells' starts.
    starts_.assign(cell_of(bounds.max) + 2, 0);
    for (const GridPoint& point : added_) ++starts_[cell_of(point.position)];
    std::uint32_t total = 0;
    for (std::uint32_t& count : starts_) count = total += count;
    for (std::size_t i = added_.size(); i-- > 0;)
        points_[--starts_[cell_of(added_[i].position)]] = added_[i];
    points_per_cell_ = size_ / (starts_.size() + 1);
    added_.clear();
}

UIKIT_ALWAYS_INLINE inline SpatialGrid::Scan SpatialGrid::scan_within(
    const Box box) const noexcept {
    const Vec2 min{Fixed::from_raw(std::max(box.min.x.raw, bounds_.min.x.raw)),
                   Fixed::from_raw(std::max(box.min.y.raw, bounds_.min.y.raw))};
    const Vec2 max{Fixed::from_raw(std::min(box.max.x.raw, bounds_.max.x.raw)),
                   Fixed::from_raw(std::min(box.max.y.raw, bounds_.max.y.raw))};
    if (size_ == 0 || min.x.raw > max.x.raw || min.y.raw > max.y.raw) return {};
    const std::uint32_t* row = &starts_[cell_of(min)];
    return {.row = row,
            .columns = cells_from(bounds_.min.x, max.x) - cells_from(bounds_.min.x, min.x) + 1,
            .rows_left = cells_from(bounds_.min.y, max.y) - cells_from(bounds_.min.y, min.y) + 1,
            .next = *row};
}

SpatialGrid::Scan SpatialGrid::scan_of(const Box& box) const noexcept {
    return scan_within(box);
}

SpatialGrid::Scan SpatialGrid::scan_of(const Circle& circle) const noexcept {
    const auto [x, y] = circle.center;
    const std::int64_t radius = circle.radius.raw;
    if ((detail::magnitude(x.raw) | detail::magnitude(y.raw) | detail::magnitude(radius)) >> 62U ==
        0) [[likely]] {
        return scan_within({{Fixed::from_raw(x.raw - radius), Fixed::from_raw(y.raw - radius)},
                            {Fixed::from_raw(x.raw + radius), Fixed::from_raw(y.raw + radius)}});
    }
    const Vec2 reach{circle.radius, circle.radius};
    return scan_of(Box{circle.center - reach, circle.center + reach});
}

// Whether a candidate is inside is close to a coin toss, so it is counted rather than branched on.
// So is where a short run ends: a whole block is tested, and what lies past the end is not counted.
template <class Test>
std::size_t SpatialGrid::gather_if(Scan& resumed, std::uint32_t layers, Hits& hits,
                                   Test inside) const noexcept {
    Scan scan = resumed;  // a copy, which can stay in registers
    std::size_t count = 0;
    while (count + block <= hits.size()) {
        const std::uint32_t left = scan.row[scan.columns] - scan.next;
        const GridPoint* points = &points_[scan.next];
        const auto consider = [&](std::uint32_t i) {
            hits[count] = &points[i];
            count += static_cast<std::size_t>(inside(points[i].position)) &
                     static_cast<std::size_t>((points[i].layers & layers) != 0) &
                     static_cast<std::size_t>(i < left);
        };
        static_assert(block == 4);
        consider(0);
        consider(1);
        consider(2);
        consider(3);
        scan.next += block;
        if (left > block) continue;
        if (--scan.rows_left == 0) break;
        scan.row += columns_;
        scan.next = *scan.row;
    }
    resumed = scan;
    return count;
}

std::size_t SpatialGrid::gather(const Box& box, Scan& scan, std::uint32_t layers,
                                Hits& hits) const noexcept {
    return gather_if(scan, layers, hits, [box](Vec2 at) {
        return box.min.x <= at.x && at.x <= box.max.x && box.min.y <= at.y && at.y <= box.max.y;
    });
}

std::size_t SpatialGrid::gather(const Circle& circle, Scan& scan, std::uint32_t layers,
                                Hits& hits) const noexcept {
    if (shift_ >= 30 || circle.radius.raw >= std::int64_t{1} << 30U) [[unlikely]] {
        return gather_if(scan, layers, hits,
                         [&](Vec2 at) { return within(at, circle.center, circle.radius); });
    }
    // A point of the run is less than a cell outside the circle's box, so here its squares fit in
    // 64 bits. Those of a point past the run may wrap.
    const auto bits = [](Fixed value) { return static_cast<std::uint64_t>(value.raw); };
    const std::uint64_t most = bits(circle.radius) * bits(circle.radius);
    return gather_if(scan, layers, hits, [bits, most, center = circle.center](Vec2 at) {
        const std::uint64_t dx = bits(at.x) - bits(center.x);
        const std::uint64_t dy = bits(at.y) - bits(center.y);
        return dx * dx + dy * dy <= most;
    });
}

// A search starts with room for a few points and widens until it has enough, so a long range costs
// little in a crowd.
Fixed SpatialGrid::first_radius(std::size_t wanted) const noexcept {
    const std::size_t per_cell = points_per_cell_ / wanted;
    const int finer = std::min(static_cast<int>(std::bit_width(per_cell / 2)) / 2, shift_);
    return Fixed::from_raw(cell_size().raw >> finer);
}

std::optional<GridPoint> SpatialGrid::nearest(const Circle& range, std::uint32_t layers,
                                              Filter filter) const {
    for (Fixed radius = first_radius(1);; radius += radius) {
        if (radius + radius > range.radius) radius = range.radius;
        const GridPoint* best = nullptr;
        detail::Wide least;
        each_in(Circle{range.center, radius}, layers, [&](const GridPoint& point) {
            const detail::Wide apart = detail::squared_distance(point.position, range.center);
            const bool is_nearer =
                best == nullptr ||
                (apart != least ? apart < least : tie_rank(point.id) < tie_rank(best->id));
            if (!is_nearer || !filter(point)) return;
            best = &point;
            least = apart;
        });
        if (best != nullptr) return *best;
        if (radius == range.radius) return std::nullopt;
    }
}

std::span<GridPoint> SpatialGrid::nearest(const Circle& range, std::span<GridPoint> out,
                                          std::uint32_t layers, Filter filter) const {
    if (out.empty()) return out;
    using Rank = std::pair<detail::Wide, std::uint32_t>;
    const auto rank = [&](const GridPoint& point) {
        return Rank(detail::squared_distance(point.position, range.center), tie_rank(point.id));
    };
    const auto before = [&](const GridPoint& a, const GridPoint& b) { return rank(a) < rank(b); };
    for (Fixed radius = first_radius(out.size());; radius += radius) {
        if (radius + radius > range.radius) radius = range.radius;
        auto end = out.begin();  // of a heap, with the farthest in front
        each_in(Circle{range.center, radius}, layers, [&](const GridPoint& point) {
            if ((end == out.end() && !before(point, out.front())) || !filter(point)) return;
            if (end == out.end()) std::pop_heap(out.begin(), end--, before);
            *end++ = point;
            std::push_heap(out.begin(), end, before);
        });
        if (end != out.end() && radius != range.radius) continue;
        std::sort_heap(out.begin(), end, before);
        return {out.begin(), end};
    }
}

}  // namespace sim_bridge
