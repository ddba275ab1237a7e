#include <sim_bridge/state/diff.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/support/checks.hpp>

#include <map>
#include <string>

namespace {

using Files = std::map<std::string, std::string>;

template <class T>
std::string changes_between(const T& left, const T& right, std::size_t limit = 100) {
    const auto a = sim_bridge::Snapshot::of(left);
    const auto b = sim_bridge::Snapshot::of(right);
    std::string lines;
    for (const auto& difference : diff(a.root(), b.root(), limit)) {
        CHECK((a.find(difference.path) || b.find(difference.path)));
        lines += difference.message() + '\n';
    }
    return lines;
}

Files rules_in(const std::string& folder, const std::string& health) {
    Files files{{"duel.json", "{\n\"rules\": \"" + folder + "\",\n\"seed\": 1\n}"},
                {folder + "/units.csv", "id,health\nwolf,30\nknight," + health + "\nmage,9\n"}};
    for (char table = 'a'; table < 'p'; ++table) files[folder + '/' + table + ".csv"] = "id\nx\n";
    return files;
}

}  // namespace

TEST_CASE("a renamed folder is one difference, after the real edit") {
    CHECK(changes_between(rules_in("rules", "220"), rules_in("../new rules", "221")) ==
          R"(["duel.json"], line 2: ""rules": "rules"," vs ""rules": "../new rules","
["rules/units.csv"], line 3: "knight,220" vs "knight,221"
in "rules/" vs in "../new rules/"
)");
    CHECK(changes_between(rules_in("a", "1"), rules_in("b", "2"), 1) ==
          "[\"a/units.csv\"], line 3: \"knight,1\" vs \"knight,2\"\n");
}

TEST_CASE("a renamed file is followed, unless several could be it") {
    CHECK(changes_between(Files{{"a.json", "1\n2\n"}}, Files{{"b.json", "1\n3\n"}}) ==
          "[\"a.json\"], line 2: \"2\" vs \"3\"\nin \"a.json\" vs in \"b.json\"\n");
    CHECK(changes_between(Files{{"a.csv", "1"}}, Files{{"b.csv", "1"}, {"c.csv", "2"}}) ==
          "[\"a.csv\"]: \"1\" vs absent\n[\"b.csv\"]: absent vs \"1\"\n[\"c.csv\"]: absent vs "
          "\"2\"\n");
    CHECK(changes_between(Files{{"hay", "1"}}, Files{{"straw", "1"}}) ==
          "[\"hay\"]: \"1\" vs absent\n[\"straw\"]: absent vs \"1\"\n");
}

TEST_CASE("texts differ by line, whatever was added, removed or saved with other line endings") {
    using Text = std::string;
    CHECK(changes_between<Text>("a\nb\nc\nd\ne\n", "a\r\nnew\r\nb\r\nd\r\nE\r\n") ==
          "line 2: \"\" vs \"new\"\nline 3: \"c\" vs \"\"\nline 5: \"e\" vs \"E\"\n");
    CHECK(changes_between<Text>("a\nb\n", "a\nb\nc") == "line 3: \"\" vs \"c\"\n");
    CHECK(changes_between<Text>("a\n", "a\r\n") == "\"a\\n\" vs \"a\\u000d\\n\"\n");
    const Text filler(500, 'x');
    CHECK(changes_between('\n' + filler + "1" + filler, '\n' + filler + "2" + filler) ==
          test::Containing{"x2x"});
}
