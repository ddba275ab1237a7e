#include <uikit/imgui/dots_panel.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/checks.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <string>

namespace {

struct InspectedDots {
    uikit::RedDots dots;
    int unread = 3;
    uikit::Dot mail = dots.add_module("Mail##%s", {.switch_bit = 70}, [this] { return unread; });
    uikit::Dot social = dots.add_collection("social", {mail});
    uikit::Dot home = dots.add_collection("home", {social});
    uikit::imgui::DotsPanel panel;
    test::Ui ui{[this] {
        dots.flush();
        panel.draw(dots);
    }};

    void unfold(std::string_view name) {
        const test::ShownText label = ui.find(name);
        ui.click({label.min.x - 12, label.middle.y});
    }
};

TEST_CASE_FIXTURE(InspectedDots, "the dots panel unfolds the graph and follows it live") {
    CHECK(ui.shows("3"));
    CHECK_FALSE(ui.shows("social"));
    unfold("home");
    unfold("social");
    CHECK(ui.shows("Mail##%s"));
    CHECK(ui.find("Mail##%s").min.x > ui.find("social").min.x);

    dots.add_module("quest", {.parent = social}, [] { return 40; });
    ui.frame();
    CHECK(ui.shows("quest"));
    CHECK(ui.shows("43"));
    unfold("home");
    CHECK_FALSE(ui.shows("quest"));
}

TEST_CASE_FIXTURE(InspectedDots, "the dots panel says how much of a value its badge counts") {
    dots.add_module("gifts", {.parent = home, .kind = uikit::DotKind::reward}, [] { return 2; });
    ui.frame();
    CHECK(ui.shows("5"));
    CHECK(ui.shows("(2 reward)"));
    dots.set_switch(70, false);
    ui.frame();
    CHECK(ui.shows("reward"));
    CHECK(ui.screen().find("reward)") == std::string::npos);
}

TEST_CASE_FIXTURE(InspectedDots, "the dots panel says why the selected node is lit") {
    ui.click("home");
    CHECK(ui.shows("home > social > Mail##%s = 3"));
    dots.remove(home);
    ui.frame();
    CHECK(ui.screen() == test::Containing{"Select a node"});
}

TEST_CASE_FIXTURE(InspectedDots,
                  "the dots panel forces a value, and lists changes with their causes") {
    CHECK_FALSE(dots.recording());
    ui.click("Record changes");
    ui.click("home");
    dots.set_switch(70, false);
    ui.frame();
    CHECK(ui.screen() == test::Containing{"3 to 0, by switch 70 > Mail##%s"});
    CHECK(ui.screen() == test::Containing{"is closed: switch 70 is off"});
    ui.click("Force to");
    CHECK(dots.value(home) == 1);
    CHECK(ui.screen() == test::Containing{"0 to 1, by force"});
    ui.click("Force to");
    CHECK(dots.value(home) == 0);
    ui.click("Record changes");
    ui.frame();
    CHECK_FALSE(dots.recording());
}

TEST_CASE_FIXTURE(InspectedDots, "the dots panel finds a node among thousands") {
    for (int i = 0; i < 3000; ++i) dots.add_module("quest " + std::to_string(i), {.parent = home});
    unfold("home");
    CHECK(ui.texts().size() < 60);
    ui.click("Search");
    ui.type("mail");
    CHECK(ui.shows("Mail##%s"));
    CHECK_FALSE(ui.shows("home"));
}

TEST_CASE_FIXTURE(InspectedDots, "the dots panel works the switches, the audit and debug mode") {
    unread = 5;
    ui.click("Audit");
    CHECK(ui.screen() == test::Containing{"cached 3, actual 5"});
    ui.click("Recount all");
    ui.click("Audit");
    CHECK(ui.screen() == test::Containing{"no fault"});

    ui.click("Switches");
    ui.click("bit 70");
    CHECK(dots.value(home) == 0);
    ui.click("Why on hover");
    CHECK(dots.debug());
    ui.click("Copy Graphviz");
    CHECK(ImGui::GetClipboardText() == dots.to_graphviz());
}

}  // namespace
