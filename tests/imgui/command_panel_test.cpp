#include <uikit/imgui/command_panel.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/checks.hpp>
#include <uikit/binding/commands.hpp>

#include <string>

namespace {

struct Rename {
    std::string name;
    [[nodiscard]] std::string describe() const { return name; }
};

TEST_CASE("the command panel shows the newest first, with the reason for a refusal") {
    uikit::Commands commands;
    const auto renaming = commands.handle<Rename>([](const Rename& rename) -> uikit::Result<> {
        if (rename.name.size() > 4) return uikit::Error("100%s too long");
        return {};
    });
    test::ok(commands.send(Rename{"a##b"}));
    CHECK_FALSE(commands.send(Rename{"Bartholomew"}));

    uikit::imgui::CommandPanel panel;
    test::Ui ui([&] { panel.draw(commands); });
    CHECK(ui.find("100%s too long").min.y < ui.find("a##b").min.y);
    ui.click("Only refused");
    CHECK_FALSE(ui.shows("a##b"));
    ui.click("Only refused");
    ui.click("Search");
    ui.type("A##");
    CHECK(ui.shows("done"));
    CHECK_FALSE(ui.shows("Bartholomew"));
    ui.click("Clear");
    CHECK_FALSE(ui.shows("Rename"));
}

}  // namespace
