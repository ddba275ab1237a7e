#include <sim_bridge/sim/math/decimal.hpp>

#include <tests/sim_bridge/sim/math/numbers.hpp>
#include <tests/support/checks.hpp>

using sim_bridge::Fixed;
using sim_bridge::parse_fixed;
using sim_bridge::parse_percent;
using sim_bridge::Percent;

TEST_CASE("numbers are read as people and spreadsheets write them") {
    CHECK(test::ok(parse_fixed("12")) == 12);
    CHECK(test::ok(parse_fixed(" -0.25\t")) == Fixed::ratio(-1, 4));
    CHECK(test::ok(parse_fixed("+.5")) == Fixed::ratio(1, 2));
    CHECK(test::ok(parse_fixed("1.5E+3")) == 1500);
    CHECK(test::ok(parse_fixed("0.30000000000000004")) == Fixed::ratio(3, 10));
    CHECK(test::ok(parse_fixed("0e99999999999999999999999")) == 0);
    CHECK(test::ok(parse_fixed("7e-99999999999999999999999")) == 0);
}

TEST_CASE("a decimal is rounded once, however long it is") {
    CHECK(test::ok(parse_fixed("0.00000762939453125")).raw == 1);
    CHECK(test::ok(parse_fixed("-0.00000762939453125")).raw == -1);
    CHECK(test::ok(parse_fixed("0.0000076293945312499999999999")).raw == 0);
}

TEST_CASE("text that is no number, or too large a one, is refused and quoted") {
    for (const char* text : {"", "-", ".", "1,5", "1e", "1.2.3", "nan", "0x10", "1 2", "5%"}) {
        CHECK(test::refusal(parse_fixed(text)) == test::Containing{"expected a number"});
    }
    for (const char* text : {"140737488355328", "-140737488355327.999999", "1e400"}) {
        CHECK(test::refusal(parse_fixed(text)) ==
              test::Containing{std::string(text) + "\" is out of range"});
    }
    CHECK(test::refusal(parse_percent("%")) == test::Containing{"expected a percentage"});
    CHECK(test::refusal(parse_percent("1e30%")) == test::Containing{"out of range"});
}

TEST_CASE("a percentage is read with its sign or as a proportion") {
    CHECK(test::ok(parse_percent("12.5%")) == Percent{1250});
    CHECK(test::ok(parse_percent("-20 %")) == Percent::whole(-20));
    CHECK(test::ok(parse_percent("0.28999999999999998")) == Percent::whole(29));
}

TEST_CASE("numbers are written short, and read back the same") {
    CHECK(to_string(Fixed::ratio(1, 10)) == "0.1");
    CHECK(to_string(Fixed::from_raw(-1)) == "-0.00002");
    CHECK(to_string(Percent{-1205}) == "-12.05%");
    CHECK(to_string(sim_bridge::Vec2{Fixed::ratio(3, 2), -2}) == "(1.5, -2)");
    CHECK(test::ok(parse_fixed(to_string(Fixed::highest()))) == Fixed::highest());
    uikit::Random random(5);
    for (int i = 0; i < 5000; ++i) {
        const Fixed value = test::any_fixed(random);
        REQUIRE(test::ok(parse_fixed(to_string(value))) == value);
        REQUIRE(test::ok(parse_percent(to_string(Percent{value.raw}))) == Percent{value.raw});
    }
}
