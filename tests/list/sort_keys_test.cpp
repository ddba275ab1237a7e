#include <uikit/core/random.hpp>
#include <uikit/list/sorted_view.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <string>
#include <tuple>
#include <vector>

namespace {

using namespace uikit;

TEST_CASE("numbers of every kind, and tuples of them, sort as < does") {
    enum class Tier : std::int8_t { low = -3, high = 100 };
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::vector<double> reals{-infinity, -1e30, -1.5, -0.0, 0.0, 1e-30, 2, infinity};
    Random random(1);
    std::vector<std::uint64_t> bits(3000);
    for (std::uint64_t& each : bits) each = random.below(~std::uint64_t{0}) >> random.below(64);
    const auto sorts_as_less = [&](auto key_of) {
        const auto key = [&](std::size_t item) { return key_of(bits[item]); };
        SortedView view({.count = bits.size()});
        view.sort_by_key(key, {.descending = true});
        std::vector<std::size_t> expected(bits.size());
        std::iota(expected.begin(), expected.end(), 0);
        std::ranges::stable_sort(expected, [&](auto a, auto b) { return key(b) < key(a); });
        return std::ranges::all_of(expected, [&, row = Index{0}](std::size_t item) mutable {
            return view.item(row++) == item;
        });
    };
    const auto real = [&](std::uint64_t n) { return reals[static_cast<std::size_t>(n % 8)]; };
    CHECK(sorts_as_less([](auto n) { return n; }));
    CHECK(sorts_as_less([](auto n) { return static_cast<std::int16_t>(n); }));
    CHECK(sorts_as_less([](auto n) { return n % 2 == 0; }));
    CHECK(sorts_as_less(real));
    CHECK(sorts_as_less([&](auto n) { return std::pair(static_cast<float>(real(n)), n % 5); }));
    CHECK(sorts_as_less([](auto n) {  // more than 64 bits
        return std::tuple(n % 2 == 0 ? Tier::low : Tier::high, n >> 60U << 60U, n);
    }));
    CHECK(sorts_as_less([](auto n) { return std::tuple(n % 3, std::to_string(n % 50), n % 7); }));
    CHECK(sorts_as_less([](auto n) { return std::tuple(n % 2, n % 3, 0, 0, 0, n % 5, n % 7); }));
}

TEST_CASE("a key of NaN sorts above every number, and misplaces no other item") {
    Random random(1);
    const auto any_rate = [&] {
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        const auto number = static_cast<double>(random.below(50));
        return number < 10 ? nan : number < 20 ? -nan : number;
    };
    std::vector<double> rates(300);
    std::ranges::generate(rates, any_rate);
    const auto stays_in_order = [&](auto key_of) {
        SortedView view({.count = rates.size()});
        view.sort_by_key(key_of);
        for (std::size_t item = 0; item < 100; ++item) {
            rates[item] = any_rate();
            if (item < 50) view.changed(item);
            if (item >= 50) view.changed_all();
        }
        std::vector<std::pair<double, std::size_t>> rows;
        for (Index row = 0; row < view.count(); ++row) {
            const std::size_t item = view.item(row);
            rows.emplace_back(std::isnan(rates[item]) ? 99 : rates[item], item);
        }
        return rows.size() == rates.size() && std::ranges::is_sorted(rows);
    };
    CHECK(stays_in_order([&](std::size_t item) { return rates[item]; }));
    CHECK(stays_in_order([&](std::size_t item) {
        return std::tuple(std::string("same"), std::pair(static_cast<float>(rates[item]), item));
    }));
}

}  // namespace
