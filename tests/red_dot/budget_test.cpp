#include <tests/support/checks.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <array>
#include <string>

using uikit::Dot;
using uikit::RedDots;

namespace {

/// Modules 0 to 2 are under Left, 3 to 5 under Right, and all have just become 1.
struct Storm {
    RedDots dots;
    Dot left = dots.add_collection("left");
    Dot right = dots.add_collection("right");
    Dot home = dots.add_collection("home", {left, right});
    std::array<Dot, 6> modules{};
    int data = 1;
    std::string counted;

    Storm() {
        for (std::size_t i = 0; i < modules.size(); ++i) {
            modules[i] =
                dots.add_module(std::to_string(i), {.parent = i < 3 ? left : right}, [this, i] {
                    counted += std::to_string(i);
                    return data;
                });
        }
    }
    [[nodiscard]] std::string shown() const {
        return std::to_string(dots.value(left)) + ' ' + std::to_string(dots.value(right)) + ' ' +
               std::to_string(dots.value(home));
    }
};

}  // namespace

TEST_CASE_FIXTURE(Storm,
                  "under a budget, a collection keeps its value until its modules are done") {
    dots.flush({.budget = 0});
    CHECK(counted.empty());
    dots.flush({.budget = 2});
    CHECK(dots.value(modules[1]) == 1);
    CHECK(shown() == "0 0 0");
    dots.flush({.budget = 2});
    CHECK(shown() == "3 0 0");
    CHECK(dots.backlog() == 2);
    dots.flush({.budget = 2});
    CHECK(shown() == "3 3 6");
    CHECK(counted == "012345");
}

TEST_CASE_FIXTURE(Storm, "a storm that never ends starves no module and no collection") {
    for (data = 1; data <= 5; ++data) {
        counted.clear();
        for (int frame = 0; frame < 4; ++frame) {
            dots.mark_all_dirty();
            dots.flush({.budget = 4});
        }
        CHECK(counted.size() == 16);
        CHECK(dots.backlog() > 0);
        CHECK(dots.value(home) == 6 * data);
    }
}

TEST_CASE_FIXTURE(Storm, "a collection waits for a module that joins it, not for one that leaves") {
    dots.flush({.budget = 2});
    dots.remove(modules[2]);
    dots.flush({.budget = 0});
    CHECK(shown() == "2 0 0");

    test::ok(dots.link(left, modules[5]));
    dots.unlink(left, modules[0]);
    dots.flush({.budget = 2});
    CHECK(dots.value(left) == 2);
    dots.flush();
    CHECK(shown() == "2 3 4");
}

TEST_CASE("a collection that opens during a round makes those above it wait for its modules") {
    for (const uikit::Combine combine : {uikit::Combine::sum, uikit::Combine::any}) {
        RedDots dots;
        const Dot home = dots.add_collection("home");
        dots.add_module("first", [] { return 1; });
        const Dot shop = dots.add_collection(
            "shop", {.parent = home, .combine = combine, .when = [] { return true; }});
        dots.add_module("mail", {.parent = home}, [] { return 1; });
        dots.add_module("offer", {.parent = shop}, [] { return 1; });
        for (int step = 0; step < 3; ++step) dots.flush({.budget = 1});
        CHECK(dots.value(home) == 0);
        dots.flush({.budget = 1});
        CHECK(dots.value(home) == 2);
    }
}

TEST_CASE_FIXTURE(Storm, "a module may be marked again while its round is still open") {
    for (int frame = 0; frame < 5; ++frame) {
        dots.flush({.budget = 1});
        dots.mark_all_dirty();
    }
    CHECK(dots.backlog() == 6);
    data = 2;
    dots.flush();
    CHECK(counted == "01234501234");
    CHECK(shown() == "6 6 12");
}
