#include <uikit/list/detail/geometry.hpp>

#include <algorithm>
#include <cmath>

namespace uikit::detail {

Index Geometry::wrap(Index line) const noexcept {
    if (!options.loop || options.count == 0) return line;
    const Index rest = line % lines();
    return rest < 0 ? rest + lines() : rest;
}

double Geometry::measured_size(Index line) const noexcept {
    if (grouped()) return is_header(line) ? header_size() : options.row_size;
    const float measured = sizes.find(wrap(line));
    return measured > 0 ? measured : options.row_size;
}

double Geometry::measured_distance(Index from, Index to) const noexcept {
    return span(to - from, measured_before(from), measured_before(to));
}

Index Geometry::line_at(Index from, double offset) const {
    if (!options.loop) return line_in_lap(from, offset);

    // Go round whole laps first, then at most once more across the seam.
    const Index count = lines();
    const double lap = distance(0, count);
    const double rest = std::fmod(offset, lap);
    const double laps = std::clamp(std::round((offset - rest) / lap), -1e15, 1e15);
    const Index start = wrap(from);
    const Index base = from - start + static_cast<Index>(laps) % (max_rows / count + 1) * count;
    const double to_start = distance(start, 0);
    const double to_end = distance(start, count);
    if (rest < to_start) return base - count + line_in_lap(count, rest - to_start);
    if (rest >= to_end) return base + count + line_in_lap(0, rest - to_end);
    return base + line_in_lap(start, rest);
}

double Geometry::content_size() const noexcept {
    if (options.count == 0) return 0;
    return distance(0, lines()) - options.spacing + 2.0 * options.padding;
}

Placement Geometry::first_cell(Index line) const noexcept {
    const double width =
        is_header(line) ? std::max(breadth - 2.0 * options.padding, 0.0) : cell_size;
    return {.row = first_row(line),
            .x = options.padding,
            .width = static_cast<float>(width),
            .height = static_cast<float>(size(line))};
}

void Geometry::reflow() {
    const double room = std::max(breadth - 2.0 * options.padding, 0.0) + options.spacing;
    columns = std::max(options.columns, 1);
    if (options.columns == 0 && options.cell_size > 0) {
        // The slack keeps a line that fits exactly from losing a cell to rounding.
        const double fit = (room + 0.01) / (options.cell_size + options.spacing);
        columns = std::max(static_cast<Index>(fit), Index{1});
    }
    columns = std::min(columns, max_columns);
    headers.set_columns(columns);
    cell_size = options.cell_size > 0 && !options.stretch
                    ? options.cell_size
                    : std::max(room / static_cast<double>(columns) - options.spacing, 0.0);
}

SizeTree::Prefix Geometry::measured_before(Index line) const noexcept {
    if (grouped()) return prefix_of_headers(headers.above_line(line - 1).number + 1);
    const Index wrapped = wrap(line);
    const SizeTree::Prefix prefix = sizes.before(wrapped);
    if (wrapped == line) return prefix;
    const Index laps = (line - wrapped) / lines();
    return {prefix.count + laps * sizes.total().count,
            prefix.size + static_cast<double>(laps) * sizes.total().size};
}

double Geometry::span(Index count, SizeTree::Prefix from, SizeTree::Prefix to) const noexcept {
    return static_cast<double>(count - (to.count - from.count)) * options.row_size +
           static_cast<double>(count) * options.spacing + (to.size - from.size);
}

SizeTree::Neighbours Geometry::measured_around(Index from, double offset) const {
    const SizeTree::Prefix origin = grouped() ? measured_before(from) : sizes.before(from);
    if (grouped()) {
        const auto [before, after] = headers.partition([&](const HeaderIndex::Header& header) {
            return span(header.line - from, origin, prefix_of_headers(header.number)) <= offset;
        });
        return {before.line, after.line};
    }
    return sizes.partition([&](Index line, SizeTree::Prefix prefix) {
        return span(line - from, origin, prefix) <= offset;
    });
}

Index Geometry::line_in_lap(Index from, double offset) const {
    const auto [before, after] = uneven() ? measured_around(from, offset) : SizeTree::Neighbours{};
    // The lines between two measured ones are equal. Count them from the one nearest to `from`.
    const Index end = after == no_row ? lines() : after;
    const Index base = std::clamp(from, before + 1, end);
    const double steps = std::floor((offset - distance(from, base)) / span(1));
    const Index line = base + static_cast<Index>(std::clamp(steps, -2e18, 2e18));
    return std::max({std::min(line, end - 1), before, Index{0}});
}

}  // namespace uikit::detail
