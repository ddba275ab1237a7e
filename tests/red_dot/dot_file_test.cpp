#include <uikit/red_dot/dot_file.hpp>

#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>

#include <string>
#include <vector>

using test::Containing;
using uikit::Dot;
using uikit::RedDots;

namespace {

constexpr std::string_view usual_wiring = R"({
  "version": 1,
  "collections": {
    "home": ["social", "mail"],  // a name may be used before it is defined
    "social": ["mail", "friends"]
  },
  "modules": {"friends": {"switch": 70}}
})";

struct Designer {
    RedDots dots;
    Dot mail = dots.add_module("mail", [] { return 3; });
    Dot friends = dots.add_module("friends", {.switch_bit = 1}, [] { return 10; });
    uikit::DotFile file{dots};

    Designer() {
        test::ok(file.parse(usual_wiring));
        dots.flush();
    }

    /// The message of a load that must fail and leave the graph as it was.
    std::string refusal(std::string_view text) {
        const std::uint64_t revision = dots.revision();
        std::string message = test::refusal(file.parse(text, "dots.json"));
        CHECK(dots.revision() == revision);
        return message;
    }
};

std::string chain_of(int collections, bool top_first) {
    std::string text = R"({"collections": {)";
    for (int n = 0; n < collections; ++n) {
        const int i = top_first ? n : collections - 1 - n;
        const std::string child = i + 1 < collections ? std::to_string(i + 1) : "mail";
        text += (n > 0 ? ",\"" : "\"") + std::to_string(i) + "\": [\"" + child + "\"]";
    }
    return text + "}}";
}

}  // namespace

TEST_CASE_FIXTURE(Designer, "a file arranges the modules that code named") {
    CHECK(dots.value("home") == 13);
    CHECK(dots.info(friends).switch_bit == 70);
}

TEST_CASE_FIXTURE(Designer, "a reload keeps ids, listeners and what code wired") {
    const Dot home = dots.find("home");
    dots.add_module("quest", {.parent = home}, [] { return 100; });
    dots.flush();
    std::vector<std::int64_t> heard;
    const auto watching = dots.subscribe(home, [&](std::int64_t value) { heard.push_back(value); });

    test::ok(file.parse(usual_wiring));
    dots.flush();
    test::ok(file.parse(R"({"collections": {"home": ["friends"]}})"));
    dots.flush();
    CHECK(heard == std::vector<std::int64_t>{113, 110});
    CHECK(dots.find("home") == home);
    CHECK_FALSE(dots.find("social"));
    CHECK(dots.info(friends).switch_bit == 1);
}

TEST_CASE_FIXTURE(Designer,
                  "a node that is removed and added again gets its place and its switch back") {
    dots.remove(friends);
    friends = dots.add_module("friends", {.switch_bit = 2}, [] { return 20; });
    dots.flush();
    CHECK(dots.value("home") == 23);
    CHECK(dots.info(friends).switch_bit == 70);

    dots.remove(dots.find("social"));
    const Dot social = dots.add_collection("social", {mail});
    dots.flush();
    CHECK(dots.value("home") == 23);

    test::ok(file.parse(R"({"collections": {"home": ["mail"]}})"));
    dots.flush();
    CHECK(dots.value("home") == 3);
    CHECK(dots.info(friends).switch_bit == 2);
    CHECK(dots.contains(social));
}

TEST_CASE_FIXTURE(Designer,
                  "a name that comes back as the other kind of node takes only what suits it") {
    dots.remove(dots.find("social"));
    dots.remove(friends);
    dots.add_module("social", [] { return 100; });
    dots.add_collection("friends");
    dots.flush();
    CHECK(dots.value("home") == 103);
}

TEST_CASE_FIXTURE(Designer, "a reload may turn an edge around") {
    test::ok(file.parse(R"({"collections": {"social": ["home"], "home": ["mail"]}})"));
    dots.flush();
    CHECK(dots.value("social") == 3);
}

TEST_CASE_FIXTURE(Designer, "a file may fill a collection that code made, and never removes it") {
    const Dot bar = dots.add_collection("bar", {mail});
    CHECK(refusal(R"({"collections": {"bar": ["mail"]}})") == Containing{"code has linked"});
    test::ok(file.parse(R"({"collections": {"bar": ["friends"]}})"));
    dots.flush();
    CHECK(dots.value(bar) == 13);
    test::ok(file.parse(R"({"collections": {}})"));
    dots.flush();
    CHECK(dots.value(bar) == 3);
}

TEST_CASE_FIXTURE(Designer, "unknown names, repeated edges and cycles are all reported in place") {
    CHECK(refusal(R"({"collections": {
  "home": ["maill", "a", "social"],
  "a": ["b", "mail",
        "mail"],
  "b": ["a"]
}})") == "dots.json:2:12: collections.home[0]: there is no module or collection named \"maill\"; "
         "did you mean \"mail\"?\n"
         "dots.json:2:26: collections.home[2]: there is no module or collection named \"social\"\n"
         "dots.json:4:9: collections.a[2]: \"a\" already watches \"mail\", on line 3\n"
         "dots.json:5:9: collections.b[0]: this makes a cycle: a > b > a");
    dots.flush();
    CHECK(dots.value("home") == 13);
}

TEST_CASE_FIXTURE(Designer, "a cycle through an edge that code made is blamed on the file's edge") {
    dots.add_collection("root", {dots.find("home")});
    CHECK(refusal(R"({"collections": {"home": ["root"]}})") ==
          "dots.json:1:27: collections.home[0]: this makes a cycle: home > root > home");
}

TEST_CASE_FIXTURE(Designer, "a file of the wrong shape is refused") {
    const std::pair<const char*, const char*> cases[] = {
        {"", "dots.json"},
        {"[]", "expected an object"},
        {"{}", "collections"},
        {R"({"colections": {}})", "did you mean"},
        {R"({"version": 3, "collections": {}})", "only versions 1 and 2"},
        {R"({"collections": {"a": "mail"}})", "found \"mail\""},
        {R"({"collections": {"a": [1]}})", "found 1"},
        {R"({"collections": {"a": ["a"]}})", "cycle: a > a"},
        {R"({"collections": {"a": [], "a": []}})", "dots.json:1:27"},
        {R"({"collections": {"": []}})", "needs a name"},
        {R"({"collections": {"mail": []}})", "is a module"},
        {R"({"collections": {"a": []}, "modules": {"a": {}}})", "is a collection"},
        {R"({"collections": {}, "modules": {"post": {}}})", "no module named \"post\""},
        {R"({"collections": {}, "modules": {"mail": {"switch": 65536}}})", "65535"},
    };
    for (const auto& [text, part] : cases) CHECK(refusal(text) == Containing{part});
}

TEST_CASE_FIXTURE(Designer, "depth and size have limits, in whatever order the file is written") {
    for (const bool top_first : {true, false}) {
        CHECK(refusal(chain_of(65, top_first)) == Containing{"more than 64 deep"});
        test::ok(file.parse(chain_of(64, top_first)));
    }
    CHECK(refusal(chain_of(10'000, true)) == Containing{"more than 64 deep"});
    CHECK(refusal(chain_of(10'001, true)) == Containing{"the limit is 10000"});
}

TEST_CASE_FIXTURE(Designer, "a file in UTF-16 loads, and a missing one is named") {
    std::string utf16 = "\xFF\xFE";
    for (const char c : std::string_view("{\"collections\":\r\n{\"x\": [\"mail\"]}}")) {
        utf16 += {c, '\0'};
    }
    const test::TempFolder folder;
    test::ok(file.load(folder.write("红点.json", utf16)));
    dots.flush();
    CHECK(dots.value("x") == 3);
    CHECK(test::refusal(file.load(folder.path("gone.json"))) == Containing{"gone.json"});
}

TEST_CASE_FIXTURE(Designer, "a refusal has the code of its kind") {
    using uikit::ErrorCode;
    const auto code = [&](std::string_view text) { return file.parse(text).error().code(); };
    CHECK(code(R"({"version": 3, "collections": {}})") == ErrorCode::newer_version);
    CHECK(code(R"({"collections": {"a": ["maill"]}})") == ErrorCode::bad_data);
    CHECK(code(R"({"collections": {"mail": []}})") == ErrorCode::name_taken);
    CHECK(code(chain_of(65, true)) == ErrorCode::too_large);
}
