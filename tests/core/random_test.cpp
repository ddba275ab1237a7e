#include <uikit/core/random.hpp>

#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <cstdint>
#include <set>

using uikit::Random;

TEST_CASE("seed 42, stream 54 gives PCG32's reference numbers") {
    Random random(42, 54);
    for (const std::uint32_t expected :
         {0xa15c02b7U, 0x7b47f409U, 0xba1d3330U, 0x83d2f293U, 0xbfa4784bU, 0xcbed606eU}) {
        CHECK(random.next() == expected);
    }
}

TEST_CASE("a range that a remainder would skew is uniform") {
    // A remainder of 32 or 64 random bits would land in the first third half of the time.
    for (const std::uint64_t third : {std::uint64_t{1} << 30U, std::uint64_t{1} << 62U}) {
        Random random(1);
        int in_first_third = 0;
        for (int i = 0; i < 9000; ++i) in_first_third += random.below(3 * third) < third ? 1 : 0;
        CHECK(in_first_third > 2800);
        CHECK(in_first_third < 3200);
    }
}

TEST_CASE("a range includes both its ends and nothing else") {
    Random random(2);
    std::set<std::int64_t> seen;
    for (int i = 0; i < 200; ++i) seen.insert(random.between(-2, 2));
    CHECK(seen == std::set<std::int64_t>{-2, -1, 0, 1, 2});
    CHECK(random.between(INT64_MAX, INT64_MAX) == INT64_MAX);
    CHECK(random.between(INT64_MIN, INT64_MAX) != random.between(INT64_MIN, INT64_MAX));
}

TEST_CASE("an empty range is a mistake") {
    Random random;
    CHECK(test::mistakes_in([&] { random.below(0); }) == test::Containing{"must be positive"});
    CHECK(test::mistakes_in([&] { random.between(1, 0); }) == test::Containing{"low is above"});
}
