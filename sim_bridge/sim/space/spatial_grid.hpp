#pragma once

#include <sim_bridge/sim/math/vec2.hpp>
#include <uikit/core/callback.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace sim_bridge {

namespace detail {
class GridPrefetch;
}

inline constexpr std::uint32_t all_layers = 0xFFFF'FFFF;

struct GridPoint {
    Vec2 position{};
    std::uint32_t id = 0;               ///< Your own. It decides between equally near points.
    std::uint32_t layers = all_layers;  ///< Bits, such as its team's. A query needs one in common.
};

struct Circle {
    Vec2 center{};
    Fixed radius{};
};

struct Box {
    Vec2 min{};
    Vec2 max{};
};

struct SpatialGridOptions {
    /// Queries are fastest when this is near their radius. The size is rounded down to a power of
    /// two, and grows when the points are spread too thinly for it. It never changes which points a
    /// query finds.
    Fixed cell_size = 8;
    /// With 0, the lowest id comes first among equally near points. Any other seed shuffles that
    /// order, so that being added early is no advantage.
    std::uint32_t tie_seed = 0;
};

/// Finds points by place. It is a cache, not state: add the points and build it again each tick.
///
/// It needs no bounds. Distances are exact, and edges count as inside. Queries allocate nothing and
/// may run on any threads, but not during `build`.
///
/// Its cells cover the box around all points, about four cells to a point at most. So leave out a
/// point that is parked far away: it would crowd the others into a few cells.
class SpatialGrid {
public:
    using Filter = uikit::CallbackRef<bool(const GridPoint&)>;

    /// `memory` must outlive the grid.
    explicit SpatialGrid(const SpatialGridOptions& options = {},
                         std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Adds a point for the next `build`.
    void add(const GridPoint& point) {
        // By field: copying a point that was just built would stall on its narrow stores.
        added_.emplace_back(point.position, point.id, point.layers);
    }
    /// Replaces the contents with the points added since the last build. O(points), and allocates
    /// only for more points than ever before.
    void build();
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    /// Calls `visit(const GridPoint&)` for each point in the shape. The order depends only on the
    /// points as added and on `cell_size`, so it is the same on every peer.
    template <class Visit>
    void each_in(const Circle& circle, std::uint32_t layers, Visit&& visit) const {
        visit_all(circle, layers, visit);
    }
    template <class Visit>
    void each_in(const Box& box, std::uint32_t layers, Visit&& visit) const {
        visit_all(box, layers, visit);
    }

    /// The point in `range` that is nearest to its centre and passes `filter`, which only reads.
    [[nodiscard]] std::optional<GridPoint> nearest(const Circle& range,
                                                   std::uint32_t layers = all_layers,
                                                   Filter filter = any_point) const;
    /// As many of the nearest as fit in `out`, nearest first. Returns the part that it filled.
    std::span<GridPoint> nearest(const Circle& range, std::span<GridPoint> out,
                                 std::uint32_t layers = all_layers,
                                 Filter filter = any_point) const;
    /// Of equally near points, the one whose id has the lowest rank comes first. No two ids share
    /// a rank.
    [[nodiscard]] std::uint32_t tie_rank(std::uint32_t id) const noexcept {
        if (tie_seed_ == 0) return id;
        id = (id ^ tie_seed_) * 0x9E37'79B1U;
        id = (id ^ id >> 15U) * 0x85EB'CA6BU;
        return id ^ id >> 13U;
    }

private:
    friend class detail::GridPrefetch;

    /// A query under way. Cells are stored row by row, so its part of a row is one run of points.
    struct Scan {
        const std::uint32_t* row = nullptr;  ///< In `starts_`: its first cell in this row.
        std::size_t columns = 0;
        std::size_t rows_left = 0;
        std::uint32_t next = 0;  ///< In `points_`.
    };
    using Hits = std::array<const GridPoint*, 64>;
    /// Points are tested this many at a time.
    static constexpr std::uint32_t block = 4;

    template <class Shape, class Visit>
    void visit_all(const Shape shape, std::uint32_t layers, Visit& visit) const {
        Hits hits;
        for (Scan scan = scan_of(shape); scan.rows_left != 0;) {
            const std::size_t count = gather(shape, scan, layers, hits);
            for (std::size_t i = 0; i < count; ++i) visit(*hits[i]);
        }
    }

    static bool any_point(const GridPoint& /*point*/) { return true; }
    [[nodiscard]] Scan scan_of(const Box& box) const noexcept;
    [[nodiscard]] Scan scan_of(const Circle& circle) const noexcept;
    [[nodiscard]] Scan scan_within(Box box) const noexcept;
    [[nodiscard]] Fixed first_radius(std::size_t wanted) const noexcept;
    std::size_t gather(const Box& box, Scan& scan, std::uint32_t layers, Hits& hits) const noexcept;
    std::size_t gather(const Circle& circle, Scan& scan, std::uint32_t layers,
                       Hits& hits) const noexcept;
    template <class Test>
    std::size_t gather_if(Scan& resumed, std::uint32_t layers, Hits& hits,
                          Test inside) const noexcept;
    [[nodiscard]] Fixed cell_size() const noexcept;  // at the last build
    [[nodiscard]] std::size_t cells_from(Fixed origin, Fixed coordinate) const noexcept;
    [[nodiscard]] std::size_t cell_of(Vec2 position) const noexcept;

    std::pmr::vector<GridPoint> added_;
    std::pmr::vector<GridPoint> points_;      // by cell, and then a block of padding
    std::pmr::vector<std::uint32_t> starts_;  // of each cell in points_, and then the end
    Box bounds_{};
    std::size_t size_ = 0;
    std::size_t points_per_cell_ = 0;
    std::size_t columns_ = 0;
    std::uint32_t tie_seed_;
    int finest_shift_;
    int shift_;
};

}  // namespace sim_bridge
