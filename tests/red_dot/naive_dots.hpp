#pragma once

#include <uikit/red_dot/dot.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace test {

/// What a red-dot graph should show, worked out afresh for each question.
struct NaiveDots {
    static constexpr std::size_t size = 15;
    using Set = std::bitset<size>;
    using Shares = std::map<uikit::DotKind, std::int64_t>;

    /// Where a number comes from. `index` says which number, or for `dot` which node.
    struct Input {
        enum class From { hand, own_tracked, observable, derived, bag, dot } from = From::hand;
        std::size_t index = 0;
    };
    struct Node {
        bool exists = false;
        bool is_module = false;
        bool is_any = false;
        bool is_seen_mark = false;
        int bit = uikit::no_switch;
        uikit::DotKind kind = uikit::DotKind::plain;
        int order = 0;
        std::optional<std::int64_t> tag{};
        std::optional<Input> count{};  ///< A module without one is pushed.
        std::optional<Input> when{};
        std::int64_t pushed = 0;
        std::optional<std::int64_t> forced{};
        std::vector<std::size_t> children{};
    };

    [[nodiscard]] std::int64_t number(Input input) const {
        if (input.from == Input::From::dot) return value(input.index);
        return input.from == Input::From::derived ? numbers[input.index] / 2 : numbers[input.index];
    }
    [[nodiscard]] bool on(std::size_t n) const {
        return nodes[n].bit < 0 || !off[static_cast<std::size_t>(nodes[n].bit)];
    }
    [[nodiscard]] bool open(std::size_t n) const {
        return on(n) && (!nodes[n].when || number(*nodes[n].when) > 0);
    }

    /// `n`, and the nodes that can be reached from it through those that `passes`.
    [[nodiscard]] Set below(std::size_t n, auto passes, bool through_reads = false) const {
        Set found = Set().set(n);
        for (std::vector<std::size_t> left{n}; !left.empty();) {
            const std::size_t from = left.back();
            left.pop_back();
            if (!passes(from)) continue;
            std::vector<std::size_t> next = nodes[from].children;
            for (const auto& input : {nodes[from].count, nodes[from].when}) {
                if (through_reads && input && input->from == Input::From::dot)
                    next.push_back(input->index);
            }
            for (const std::size_t other : next) {
                if (!found[other]) left.push_back(other);
                found.set(other);
            }
        }
        return found;
    }
    [[nodiscard]] Set all_below(std::size_t n, bool through_reads = false) const {
        return below(n, [](std::size_t) { return true; }, through_reads);
    }

    [[nodiscard]] const Shares& shares(std::size_t n) const {
        if (!known[n]) known[n] = work_out(n);
        return *known[n];
    }
    [[nodiscard]] std::int64_t value(std::size_t n) const {
        std::int64_t total = 0;
        for (const auto& [kind, count] : shares(n)) total += count;
        return total;
    }
    [[nodiscard]] uikit::DotTop top(std::size_t n) const {
        if (shares(n).empty()) return {};
        return {shares(n).rbegin()->first, shares(n).rbegin()->second};
    }
    /// The node that a tap on a lit node leads to, and its tag.
    [[nodiscard]] std::pair<std::size_t, std::int64_t> first_lit(std::size_t n,
                                                                 std::int64_t tag = 0) const {
        tag = nodes[n].tag.value_or(tag);
        if (nodes[n].is_module || nodes[n].forced) return {n, tag};
        const auto place = [&](std::size_t child) {
            return std::tuple(!top(child), -static_cast<int>(top(child).kind), nodes[child].order);
        };
        return first_lit(std::ranges::min(nodes[n].children, {}, place), tag);
    }

    std::array<Node, size> nodes{};
    std::array<std::int64_t, 4> numbers{};
    std::bitset<3> off;
    Set seen;
    /// Answers so far. Clear it after a change.
    mutable std::array<std::optional<Shares>, size> known{};

private:
    [[nodiscard]] Shares work_out(std::size_t n) const {
        const Node& node = nodes[n];
        Shares total;
        if (node.forced) {
            total[node.kind] = *node.forced;
        } else if (node.is_module) {
            const bool hidden = !open(n) || (node.is_seen_mark && seen[n]);
            total[node.kind] = hidden ? 0 : node.count ? number(*node.count) : node.pushed;
        } else {
            const auto is_unit = [&](std::size_t i) {
                return i != n && (nodes[i].is_module || nodes[i].is_any || nodes[i].forced);
            };
            const Set found = below(n, [&](std::size_t i) { return !is_unit(i) && open(i); });
            for (std::size_t i = 0; i < size; ++i) {
                if (found[i] && is_unit(i) && top(i))
                    total[top(i).kind] += nodes[i].is_any ? 1 : value(i);
            }
        }
        std::erase_if(total, [](const auto& share) { return share.second == 0; });
        return total;
    }
};

}  // namespace test
