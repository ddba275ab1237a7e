#pragma once

#include <sim_bridge/sim/math/vec2.hpp>

#include <nanoflann.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace bench {

/// The baseline for searches by place: nanoflann, in doubles, with its results left unsorted.
class KdSearch {
public:
    explicit KdSearch(const std::vector<sim_bridge::Vec2>& points)
        : cloud_(cloud_of(points)), tree_(2, cloud_) {}

    /// Rebuilds the index, has each point find all within `radius`, and sums their positions in the
    /// list, counted from 1.
    std::uint64_t all_within(double radius) {
        tree_.buildIndex();
        std::uint64_t digest = 0;
        for (const Point& point : cloud_.points) {
            tree_.radiusSearch(point.data(), radius * radius, found_, {32, 0, false});
            for (const auto& [index, squared] : found_) digest += index + 1;
        }
        return digest;
    }

private:
    using Point = std::array<double, 2>;

    struct Cloud {
        std::vector<Point> points;

        [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
        [[nodiscard]] double kdtree_get_pt(std::size_t index, std::size_t axis) const {
            return points[index][axis];
        }
        template <class Box>
        bool kdtree_get_bbox(Box& /*box*/) const {
            return false;
        }
    };

    static Cloud cloud_of(const std::vector<sim_bridge::Vec2>& points) {
        Cloud cloud;
        for (const sim_bridge::Vec2 point : points) {
            cloud.points.push_back({to_double(point.x), to_double(point.y)});
        }
        return cloud;
    }

    Cloud cloud_;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 2>
        tree_;
    std::vector<std::pair<std::uint32_t, double>> found_;
};

}  // namespace bench
