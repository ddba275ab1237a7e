#include <tests/support/allocations.hpp>
#include <tests/tables/support.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace tables_test {
namespace {

std::string long_table(std::size_t rows, bool json) {
    std::string text = json ? "[" : "id,name\n";
    for (std::size_t i = 0; i < rows; ++i) {
        const std::string id = std::to_string(i);
        if (json) {
            text.append(i > 0 ? "," : "")
                .append("{\"id\":")
                .append(id)
                .append(",\"name\":\"item\"}");
        } else {
            text.append(id).append(",item\n");
        }
    }
    return json ? text + ']' : text;
}

Schema long_schema() {
    return {.key = "id", .columns = {{.name = "id", .type = Type::integer}, {.name = "name"}}};
}

TEST_CASE("a table beyond a limit is refused, and the limit is named") {
    for (const bool json : {false, true}) {
        const std::string file = long_table(20, json);
        CHECK(problems_of(file, {}, {.limits = {.max_file_bytes = 99}}) ==
              Containing{"limit of 99 bytes"});
        CHECK(problems_of(file, {}, {.limits = {.max_rows = 9}}) == Containing{"limit of 9 rows"});
        CHECK(problems_of(file, {}, {.limits = {.max_columns = 1}}) ==
              Containing{"limit of 1 columns"});
        CHECK(problems_of(file, {}, {.limits = {.max_cells = 30}}) ==
              Containing{"limit of 30 cells"});
    }
    CHECK(problems_of("[{\"a\":" + std::string(99, '[')) ==
          Containing{"deeper than the limit of 64"});
}

TEST_CASE("each kind of failed load has its code") {
    using uikit::ErrorCode;
    const auto code_of = [](std::string bytes, const LoadOptions& options = {}) {
        return parse_table(std::move(bytes), "t", {}, options).error().code();
    };
    CHECK(code_of("a\n\"open") == ErrorCode::bad_data);
    CHECK(code_of("a\n1\n", {.limits = {.max_rows = 1}}) == ErrorCode::too_large);
    CHECK(code_of("a\n1\n", {.limits = {.max_file_bytes = 1}}) == ErrorCode::too_large);
    CHECK(code_of("PK\3\4") == ErrorCode::unsupported);
    CHECK(code_of("a\n", {.progress = [](double done) { return done < 1; }}) ==
          ErrorCode::cancelled);
    CHECK(load_tables("no/such", std::vector<Schema>{{.name = "t"}}).error().code() ==
          ErrorCode::not_found);
}

TEST_CASE("the limit on cells counts those that the file only implies") {
    CHECK(problems_of(R"([{"a":1},{"b":1},{"c":1},{"d":1}])", {}, {.limits = {.max_cells = 15}}) ==
          Containing{"15 cells"});
    CHECK(problems_of("a\n1|2|3|4\n", {.columns = {{.name = "a", .list = true}}},
                      {.limits = {.max_cells = 4}}) == Containing{"4 cells"});
}

TEST_CASE("problems beyond the limit are counted") {
    CHECK(problems_of("id\na\nb\nc\n", long_schema(), {.limits = {.max_problems = 1}}) ==
          Containing{"\nand 2 more problems"});
}

TEST_CASE("progress rises to 1, and the load can be ended at each report") {
    for (const bool json : {false, true}) {
        const std::string file = long_table(6000, json);
        std::vector<double> reports;
        table_of(file, long_schema(), {.progress = [&](double done) {
                     reports.push_back(done);
                     return true;
                 }});
        REQUIRE(reports.size() >= 4);
        CHECK(std::is_sorted(reports.begin(), reports.end()));
        CHECK(reports.back() == 1);
        for (std::size_t last = 1; last <= reports.size(); ++last) {
            std::size_t calls = 0;
            CHECK(problems_of(file, long_schema(), {.progress = [&](double) {
                                  return ++calls < last;
                              }}) == Containing{"loading was cancelled"});
            CHECK(calls == last);
        }
    }
}

TEST_CASE("eight times the rows take about eight times the memory") {
    for (const bool json : {false, true}) {
        const auto bytes_for = [&](std::size_t rows) {
            std::string file = long_table(rows, json);
            const test::Allocations allocations;
            CHECK(table_of(std::move(file), long_schema()).size() == rows);
            return allocations.bytes();
        };
        CHECK(bytes_for(8000) < 10 * bytes_for(1000));
    }
}

TEST_CASE("reading a loaded table allocates nothing") {
    const Table table = table_of(long_table(100, false), long_schema());
    std::int64_t sum = 0;
    const test::Allocations allocations;
    for (const Row row : table)
        sum += table.find(row["id"].integer())["name"].text() == "item" ? 1 : 0;
    CHECK(allocations.count() == 0);
    CHECK(sum == 100);
}

TEST_CASE("a million rows load within the default limits" * doctest::test_suite("soak")) {
    for (const bool json : {false, true}) {
        const Table table = table_of(long_table(1'000'000, json), long_schema());
        CHECK(table.size() == 1'000'000);
        CHECK(table.find(999'999).index() == 999'999);
    }
}

}  // namespace
}  // namespace tables_test
