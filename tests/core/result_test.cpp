#include <uikit/core/result.hpp>

#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>

#include <memory>

using uikit::Error;
using uikit::Problem;
using uikit::Result;

TEST_CASE("a problem's message gives as much of the place as is known") {
    CHECK(Problem{{}, "empty"}.message() == "empty");
    CHECK(Problem{{.file = "a.csv"}, "empty"}.message() == "a.csv: empty");
    CHECK(Problem{{.line = 3}, "empty"}.message() == "line 3: empty");
    CHECK(Problem{{"a.csv", 12, 3, "column \"id\""}, "empty"}.message() ==
          "a.csv:12:3: column \"id\": empty");
}

TEST_CASE("an error lists each problem on one line, whatever the user's text holds") {
    const Error error({{{.file = "a\nb"}, "bad \x1b[31m"}, {{}, "100% \xff"}});
    CHECK(error.message() == "a\\nb: bad \\x1b[31m\n100% \\xff");
}

TEST_CASE("a result carries a move-only value or an error") {
    const auto make = [](bool works) -> Result<std::unique_ptr<int>> {
        if (!works) return Error("no");
        return std::make_unique<int>(7);
    };
    CHECK(*test::ok(make(true)) == 7);
    CHECK(test::refusal(make(false)) == "no");
    CHECK(Result<>{});
    CHECK(test::refusal(Result<>{Error("no")}) == "no");
}

TEST_CASE("an error made from no problems is reported, and still has one to show") {
    CHECK(test::mistakes_in([] {
              const Error error(std::vector<Problem>{});
              CHECK(error.problems().size() == 1);
              CHECK(error.code() == uikit::ErrorCode::other);
              CHECK(error.message() == "no cause was given");
          }) == test::Containing{"at least one problem"});
}
