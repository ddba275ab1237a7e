#include <sim_bridge/state/detail/text_diff.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace sim_bridge::detail {
namespace {

/// How many lines may be added or removed at one place, with the texts still lining up after it.
constexpr std::size_t max_line_shift = 200;

/// Takes a line off the front of `text`, and gives it without its ending.
std::string_view take_line(std::string_view& text) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

std::vector<std::string_view> next_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() <= max_line_shift) lines.push_back(take_line(text));
    return lines;
}

/// Takes `count` lines off the front of `text`, and gives them without the last ending.
std::string_view take_lines(std::string_view& text, std::size_t count) {
    const std::string_view all = text;
    std::size_t end = 0;
    for (; count > 0 && !text.empty(); --count) {
        const std::size_t start = all.size() - text.size();
        end = start + take_line(text).size();
    }
    return all.substr(0, end);
}

/// How many lines of each text to pass over to reach the nearest that they share.
std::pair<std::size_t, std::size_t> lines_to_pass(std::string_view left, std::string_view right) {
    const std::vector<std::string_view> a = next_lines(left);
    const std::vector<std::string_view> b = next_lines(right);
    for (std::size_t sum = 1; sum < a.size() + b.size(); ++sum) {
        for (std::size_t i = sum - std::min(sum, b.size()); i <= std::min(sum, a.size()); ++i) {
            const std::size_t j = sum - i;
            if (i < a.size() && j < b.size() && !a[i].empty() && a[i] == b[j]) return {i, j};
        }
    }
    return {a.size(), b.size()};
}

std::string_view file_name(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

std::string_view extension(std::string_view path) {
    const std::string_view name = file_name(path);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

}  // namespace

std::vector<LineChange> changed_lines(std::string_view left, std::string_view right,
                                      std::size_t limit) {
    std::vector<LineChange> changes;
    for (std::size_t line = 1; changes.size() < limit && !(left.empty() && right.empty());) {
        std::string_view left_rest = left;
        std::string_view right_rest = right;
        if (take_line(left_rest) == take_line(right_rest)) {
            left = left_rest;
            right = right_rest;
            ++line;
            continue;
        }
        auto [lefts, rights] = lines_to_pass(left, right);
        if (lefts > 0 && rights > 0) lefts = rights = 1;  // an edited line, with more to follow
        changes.push_back({line, take_lines(left, lefts), take_lines(right, rights)});
        line += lefts;
    }
    return changes;
}

std::vector<std::pair<std::size_t, std::size_t>> renamed_files(
    std::span<const std::string_view> left, std::span<const std::string_view> right) {
    const std::array sides{left, right};
    std::array paired{std::vector<bool>(left.size()), std::vector<bool>(right.size())};
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (const auto likeness : {file_name, extension}) {
        std::map<std::string_view, std::array<std::vector<std::size_t>, 2>> alike;
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t i = 0; i < sides[side].size(); ++i) {
                if (!paired[side][i]) alike[likeness(sides[side][i])][side].push_back(i);
            }
        }
        for (const auto& [shared, found] : alike) {
            if (shared.empty() || found[0].size() != 1 || found[1].size() != 1) continue;
            pairs.emplace_back(found[0][0], found[1][0]);
            paired[0][found[0][0]] = paired[1][found[1][0]] = true;
        }
    }
    return pairs;
}

std::pair<std::string_view, std::string_view> renamed_part(std::string_view left,
                                                           std::string_view right) {
    const std::size_t name = file_name(left) == file_name(right) ? file_name(left).size() : 0;
    return {left.substr(0, left.size() - name), right.substr(0, right.size() - name)};
}

}  // namespace sim_bridge::detail
