#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

// How a diff treats files that a value holds, such as a setup's rules.
namespace sim_bridge::detail {

/// A run of lines that one text has in place of the other's. Either run may be empty.
struct LineChange {
    std::size_t line = 0;  ///< In the left text, from 1.
    std::string_view left;
    std::string_view right;
};

/// The first `limit` changes between two texts, whatever their line endings.
std::vector<LineChange> changed_lines(std::string_view left, std::string_view right,
                                      std::size_t limit);

/// Pairs the paths that only one side has with those that only the other has, by their positions:
/// first those with one file name, then those with one extension. Only a sole match counts.
std::vector<std::pair<std::size_t, std::size_t>> renamed_files(
    std::span<const std::string_view> left, std::span<const std::string_view> right);

/// What two paths differ in: their folders, when the file's name is the same.
std::pair<std::string_view, std::string_view> renamed_part(std::string_view left,
                                                           std::string_view right);

}  // namespace sim_bridge::detail
