#include <sim_bridge/sim/formula.hpp>

#include <tests/sim_bridge/sim/math/numbers.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>

#include <array>
#include <string>
#include <vector>

using namespace sim_bridge;

namespace {

uikit::Result<Formula> formula(std::string_view text) {
    return Formula::parse(text, [](std::string_view name) -> uikit::Result<std::uint32_t> {
        if (name == "nobody") return uikit::Error("no such name");
        return static_cast<std::uint32_t>(name.size());
    });
}

Fixed value_of(std::string_view text) {
    return test::ok(formula(text)).evaluate({});
}

}  // namespace

TEST_CASE("a formula follows the usual precedence") {
    CHECK(value_of("2 + 3 * 4") == 14);
    CHECK(value_of("(2 + 3) * 4") == 20);
    CHECK(value_of("10 - 4 - 3") == 3);
    CHECK(value_of("24 / 4 / 2") == 3);
    CHECK(value_of("-2 + 5 * -.5") == Fixed::ratio(-9, 2));
    CHECK(value_of("1 or 0 and 0") == 1);
    CHECK(value_of("not 1 > 2 and 3 <= 1 + 2") == 1);
    CHECK(value_of("(1 < 1) + (1 >= 1) * 2 + (1 == 1) * 4 + (1 != 1) * 8") == 6);
    CHECK(value_of("min(3, 5) + max(30, 50) + clamp(900, 0, 700)") == 753);
    CHECK(value_of("if(0, 1, 2) + abs(-10) + floor(100.9) + sqrt(1000000)") == 1112);
    CHECK(value_of("a = 2\r\nb = max(a,\r\n 3)\r\n\r\nb * a;") == 6);
    CHECK(value_of("1 / 0") == Fixed::highest());
}

TEST_CASE("a formula shows its working, and evaluates without allocating") {
    const Formula damage =
        test::ok(formula("raw = unit.attack * 2; raw * 100 / (100 + 护甲) - unit.attack"));
    REQUIRE(damage.inputs().size() == 2);
    CHECK(damage.inputs()[0].handle == 11);
    const std::array<Fixed, 2> values{15, 50};
    const test::Allocations allocations;
    const Fixed result = damage.evaluate(values);
    CHECK(allocations.count() == 0);
    CHECK(result == 5);

    std::string working;
    for (const WorkingLine& line : damage.explain(values)) {
        working += line.name + '|' + line.filled_in + '|' + to_string(line.value) + '\n';
    }
    CHECK(working ==
          "unit.attack||15\n护甲||50\nraw|15 * 2|30\nresult|30 * 100 / (100 + 50) - 15|5\n");
}

TEST_CASE("a bad formula is refused at its line and column") {
    const auto refused = [](std::string_view text) {
        const uikit::Result<Formula> result = formula(text);
        REQUIRE(!result);
        const uikit::Problem& problem = result.error().problems()[0];
        return std::to_string(problem.place.line) + ':' + std::to_string(problem.place.column) +
               ' ' + problem.cause;
    };
    CHECK(refused("a = 1\nb = 2 * nobody") == "2:9 no such name");
    CHECK(refused("1 +") ==
          test::Containing{"1:4 expected a number, a name or \"(\", found the end"});
    CHECK(refused("(1") == test::Containing{"1:3 expected \")\""});
    CHECK(refused("1 2") == test::Containing{"1:3 expected an operator"});
    CHECK(refused("1 + min(2)") == "1:5 min takes 2 values, not 1");
    CHECK(refused("0 < a < 2") == test::Containing{"do not chain"});
    CHECK(refused("a = a + 1") == test::Containing{"already has a value"});
    CHECK(refused("1; 2") == test::Containing{"only one step"});
    CHECK(refused(" ; ") == test::Containing{"empty"});
    CHECK(refused(std::string(2000, '(')) == test::Containing{"too deeply"});
    CHECK(refused(std::string(5000, '1')) == test::Containing{"at most 4096"});
    std::string many = "0";
    for (int i = 0; i < 33; ++i) many += "+v" + std::to_string(i);
    CHECK(refused(many) == test::Containing{"at most 32"});
}

TEST_CASE("any text is refused, or has a value that its working agrees with") {
    constexpr std::array<std::string_view, 18> pieces{"1",  "x", "y",    "+",    "*",   "-",
                                                      "(",  ")", "min(", "if(",  ",",   "=",
                                                      "==", ";", " ",    "not ", "2.5", "/"};
    uikit::Random random(1);
    int parsed = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string text;
        for (auto count = random.between(1, 8); count > 0; --count) {
            text += pieces[static_cast<std::size_t>(random.below(pieces.size()))];
        }
        const uikit::Result<Formula> result = formula(text);
        if (!result) continue;
        ++parsed;
        const std::vector<Fixed> values(result->inputs().size(), test::any_fixed(random));
        REQUIRE(result->explain(values).back().value == result->evaluate(values));
    }
    CHECK(parsed > 100);
}
