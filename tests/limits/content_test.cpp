#include <tests/limits/capped.hpp>
#include <uikit/core/message.hpp>

#include <filesystem>

namespace {

using test::Containing;
using test::mib;
using uikit::detail::concat;

/// The stock rules, of which a test replaces a part.
struct Content : test::Capped {
    static constexpr std::uint64_t peak = 2048;

    Content() {
        std::filesystem::copy(test::source_file("demo_app/data/battle/rules"),
                              folder.path("rules"));
    }

    [[nodiscard]] std::string play(const test::Pieces& members, std::uint64_t cap = peak) const {
        test::Pieces scenario{R"({"version":1,"rules":"rules","mode":"standard","player":"a",)"};
        scenario.insert(scenario.end(), members.begin(), members.end());
        scenario.emplace_back("}");
        write("s.json", scenario);
        return run(cap, "uikit-battle run --scenario s.json --ticks 3 --json");
    }
    [[nodiscard]] std::string play_trees(test::Pieces trees, std::uint64_t cap = peak) const {
        trees.emplace(trees.begin(), two_teams + few_units + R"(,"script":"t","trees":{)");
        trees.emplace_back("}");
        return play(trees, cap);
    }
    /// Puts `members` in place of the list of tree files, which they must name.
    [[nodiscard]] std::string play_rules(const test::Pieces& members,
                                         std::uint64_t cap = peak) const {
        const std::string stock =
            test::read(test::source_file("demo_app/data/battle/rules/rules.json"));
        test::Pieces rules{stock.substr(0, stock.find("\"tree_files\""))};
        rules.insert(rules.end(), members.begin(), members.end());
        write("rules/rules.json", rules);
        return play({two_teams + few_units}, cap);
    }

    const std::string two_teams = R"("teams":{"a":{},"b":{}},)";
    const std::string few_units = R"("map":[9,9],"squads":[{"team":"a","unit":"wolf","at":[1,1]},
                                                           {"team":"b","unit":"wolf","at":[7,7]}])";
    const Containing played{R"("ticks": 3)"};
};

/// Trees of which each uses the one before twice.
std::string doubling_trees(int levels) {
    std::string text;
    for (int i = 1; i <= levels; ++i) {
        text += concat(",\"t", i == levels ? "" : concat(i), R"(":{"sequence":[{"subtree":"t)",
                       i - 1, R"("},{"subtree":"t)", i - 1, "\"}]}");
    }
    return text;
}

}  // namespace

TEST_CASE_FIXTURE(Content, "subtrees that multiply stop at the limit on nodes") {
    const test::Piece leaf = R"("t0":{"wait":0})";
    const Containing written_out{"but cursors have 32"};  // known once all its nodes are there
    CHECK(play_trees({leaf, doubling_trees(6)}, 256) == played);
    CHECK(play_trees({leaf, doubling_trees(14)}, 256) == written_out);
    CHECK(play_trees({leaf, doubling_trees(30)}, 256) == Containing{"more than 200000 nodes"});
    CHECK(play_trees({R"("t0":{"wait":0,"label":")", {"x", mib}, "\"}", doubling_trees(12)}, 256) ==
          written_out);
    CHECK(play_trees({R"("t":)", {R"({"invert":)", 100'000}}, 256) ==
          Containing{"deeper than the limit"});
}

TEST_CASE_FIXTURE(Content, "a formula's length and nesting stop at their limits") {
    const auto check = [&](const test::Piece& start, const test::Piece& end) {
        return play_trees({R"("t":{"condition":"check","that":")", start, "1", end, "\"}"}, 128);
    };
    CHECK(check({"1+", 2047}, " ") == played);
    CHECK(check({"1+", 2048}, "") == Containing{"at most 4096 bytes"});
    CHECK(check({"(", 63}, {")", 63}) == played);
    CHECK(check({"(", 2000}, {")", 2000}) == Containing{"nests too deeply"});
}

TEST_CASE_FIXTURE(Content, "a map's declared size stops at its limit") {
    const std::string path = "uikit-battle path --from 0,0 --to 1,0 --json ";
    write("m", {"type octile\nheight 2048\nwidth 2048\nmap\n"});
    CHECK(run(128, path + "m") == Containing{"ends after 0 of 2048 rows"});
    write("m", {"type octile\nheight 2049\nwidth 2048\nmap\n"});
    CHECK(run(128, path + "m") == Containing{"from 1 to 2048"});
    CHECK(run(128, "yes | " + path + "/dev/stdin") == Containing{"limit of 16777216 bytes"});
    CHECK(run(128, "yes | uikit-battle run --scenario /dev/stdin") == Containing{"16777216 bytes"});
}

TEST_SUITE("soak") {
    TEST_CASE_FIXTURE(Content, "the longest way through the largest map is found") {
        const std::string open = std::string(2048, '.') + '\n';
        const std::string wall(2047, '@');
        write("m", {"type octile\nheight 2048\nwidth 2048\nmap\n",
                    {open + wall + ".\n" + open + '.' + wall + '\n', 512}});
        CHECK(run(512, "uikit-battle path m --from 0,0 --to 0,2047 --json") ==
              Containing{R"("length": 2098175)"});
    }

    TEST_CASE_FIXTURE(Content, "a battle's units stop at their limit") {
        const auto armies = [&](int more) {
            return concat(two_teams, R"("map":[2048,2048],"squads":[
                {"team":"a","unit":"knight","count":25000,"at":[500,500],"awakening":3},
                {"team":"b","unit":"archer","at":[900,900],"awakening":3,"count":)",
                          25'000 + more, "}]");
        };
        CHECK(play({armies(0)}) == played);
        CHECK(play({armies(1)}) == Containing{"holds 50000 units"});
    }

    TEST_CASE_FIXTURE(Content, "a scenario's files stop at their limits, alone and together") {
        write("rules/big.json", {R"({"version":1,"trees":{"x":[)", {"0,", 8'000'000}, "0]}}"});
        CHECK(play_rules({R"("tree_files":["big.json","big.json"]})"}) ==
              Containing{"expected an object"});
        CHECK(play_rules({R"("tree_files":[)", {R"("big.json",)", 999}, R"("ai.json"]})"}) ==
              Containing{"together are larger than the limit of 32 MiB"});
        CHECK(play_rules({R"("tree_files":[)", {R"("ai.json",)", 1000}, R"("ai.json"]})"}) ==
              Containing{"at most 1000 files"});
    }

    TEST_CASE_FIXTURE(Content, "countless trees, drops and rows are refused in good time") {
        CHECK(play_trees({{R"("u$":{"subtree":"t"},)", 60'000}, R"("t":{"wait":1})"}) == played);
        CHECK(play_trees({{R"("u$":{"subtree":"?"},)", 500'000}, R"("t":{"wait":1})"}) ==
              Containing{"found \"?\""});
        CHECK(play({R"("teams":{"b":{},"a":{"reward":")", {"g;", 8'000'000}, "\"}},", few_units}) ==
              Containing{"at most 1000 drops"});
        const std::string stock = test::read(folder.path("rules/projectiles.csv"));
        write("rules/projectiles.csv", {stock, {"p$,,,homing,1,1,1\n", 9900}});
        CHECK(play({two_teams + few_units}) == played);
        write("rules/projectiles.csv", {stock, {"p$,,,homing,1,1,1\n", 10'000}});
        CHECK(play({two_teams + few_units}) == Containing{"limit of 10000 rows"});
    }
}
