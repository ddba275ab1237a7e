#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/red_dot/dot_file.hpp>

#include <memory>
#include <string>
#include <vector>

using test::Containing;
using uikit::Dot;

namespace {

struct EarlyWidget {
    std::string audit() {
        dots.flush();
        std::string text;
        for (const uikit::DotFault& fault : dots.audit()) text += fault.text + '\n';
        return text;
    }

    uikit::RedDots dots;
    std::vector<std::int64_t> heard;
    uikit::Subscription widget =
        dots.subscribe("home", [this](std::int64_t value) { heard.push_back(value); });
};

}  // namespace

TEST_CASE_FIXTURE(EarlyWidget, "a name is followed through arrival, removal and a reload") {
    dots.add_module("mail", [] { return 3; });
    dots.add_module("news", [] { return 1; });
    uikit::DotFile file(dots);
    for (const char* collections :
         {R"("home": ["mail"])", R"("lobby": ["mail"])", R"("home": ["mail", "news"])"}) {
        test::ok(file.parse(R"({"collections": {)" + std::string(collections) + "}}"));
        dots.flush();
    }
    dots.remove(dots.find("home"));  // and back before the flush, so the widget hears nothing
    dots.add_collection("home");
    dots.flush();
    CHECK(heard == std::vector<std::int64_t>{0, 3, 0, 4});
}

TEST_CASE_FIXTURE(EarlyWidget, "a count that is pushed early waits for its module, until a reset") {
    dots.set("home", 2);
    dots.set("home", 5);
    dots.flush();
    for (int reload = 0; reload < 2; ++reload) {
        const uikit::ScopedDot module(dots, dots.add_module("home"));
        dots.flush();
        CHECK(dots.value(module) == 5);
    }
    dots.reset();
    dots.add_module("home");
    dots.flush();
    CHECK(heard == std::vector<std::int64_t>{0, 5, 0});

    dots.set("shop", 1);
    CHECK(test::mistakes_in([&] { dots.add_module("shop", [] { return 0; }); }) ==
          Containing{"\"shop\""});
}

TEST_CASE_FIXTURE(EarlyWidget, "the audit lists the names that no node has") {
    dots.set("arena", 1);
    CHECK_FALSE(dots.top("guidl"));
    CHECK(dots.value("pest") == 0);
    CHECK(audit() ==
          "\"arena\" is waited for, but no node has that name\n"
          "\"guidl\" is waited for, but no node has that name\n"
          "\"home\" is waited for, but no node has that name\n"
          "\"pest\" is waited for, but no node has that name\n");
    widget.end();
    dots.add_collection("guidl", {dots.add_module("arena"), dots.add_module("pest")});
    CHECK(audit().empty());
}

TEST_CASE_FIXTURE(EarlyWidget, "the audit lists the lit modules that no menu shows") {
    const Dot home = dots.add_collection("home");
    const Dot lost = dots.add_module("lost", [] { return 1; });
    const Dot old_menu =
        dots.add_collection("old menu", {dots.add_module("gift", [] { return 1; })});
    dots.add_module("dark");
    CHECK(audit() ==
          "\"lost\" is lit, but no menu shows it\n\"gift\" is lit, but no menu shows it\n");
    CHECK(dots.top(lost));
    test::ok(dots.link(home, old_menu));
    CHECK(audit().empty());
}

TEST_CASE_FIXTURE(EarlyWidget,
                  "names that nothing waits for any more are forgotten, and others kept") {
    const Dot home = dots.add_module("home");
    for (int i = 0; i < 200; ++i) {
        const std::string name = "row " + std::to_string(i % 50);
        if (i < 50) dots.add_module(name);
        const auto passing = dots.subscribe(name, [] {});
        dots.set(dots.find(name), i);
        dots.flush();
    }
    dots.set(home, 1);
    dots.flush();
    CHECK(heard == std::vector<std::int64_t>{0, 1});
}

TEST_CASE("a listener of a name may destroy the graph") {
    auto dots = std::make_unique<uikit::RedDots>();
    int calls = 0;
    const auto quit = [&](std::int64_t value) {
        if (value > 0 && ++calls > 0) dots.reset();
    };
    uikit::Subscriptions widgets;
    for (const char* name : {"a", "b"}) {
        widgets += dots->subscribe(name, quit);
        dots->add_module(name, [] { return 1; });
    }
    dots->flush();
    CHECK(calls == 1);
}

TEST_CASE_FIXTURE(EarlyWidget, "a file waits for a module that it calls late, and for no other") {
    const auto wiring = [](const std::string& late) {
        return R"({"version": 2, "collections": {"home": ["guild"]},
                   "modules": {"guild": {"kind": "reward", "late": )" +
               late + "}}}";
    };
    uikit::DotFile file(dots);
    CHECK(test::refusal(file.parse(wiring("false"))) == Containing{"no module named \"guild\""});
    test::ok(file.parse(wiring("true")));
    CHECK(audit() == "\"guild\" is waited for, but no node has that name\n");
    dots.add_module("guild", [] { return 2; });
    CHECK(audit().empty());
    CHECK((dots.top("home") == uikit::DotTop{uikit::DotKind::reward, 2}));
}
