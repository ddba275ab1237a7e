#include <uikit/imgui/badge.hpp>

#include <tests/imgui/support/ui.hpp>
#include <tests/support/allocations.hpp>
#include <tests/support/checks.hpp>

namespace {

namespace imgui = uikit::imgui;
using uikit::Dot;
using uikit::RedDots;

struct BadgedMenu {
    RedDots dots;
    Dot mail = dots.add_module("mail##%s");
    Dot home = dots.add_collection("home", {mail});

    void receive(std::int64_t count) {
        dots.set(mail, count);
        dots.flush();
    }
};

TEST_CASE_FIXTURE(BadgedMenu, "a badge shows nothing, a count, or the most and a plus") {
    test::Ui ui([&] {
        ImGui::Button("Home", {100, 40});
        imgui::badge(dots, "home");
        imgui::badge(dots, "no such node");
    });
    CHECK(ui.texts().size() == 1);
    for (const auto& [count, shown] : {std::pair{1, "1"}, {99, "99"}, {100, "99+"}}) {
        receive(count);
        ui.frame();
        CHECK(ui.shows(shown));
    }
}

TEST_CASE_FIXTURE(BadgedMenu, "a badge shows the highest kind that is lit, in that kind's style") {
    const Dot story = dots.add_module("story", {.parent = home, .kind = uikit::DotKind::fresh});
    const Dot gifts = dots.add_module("gifts", {.parent = home, .kind = uikit::DotKind::reward});
    ImU32 color = 0;
    test::Ui ui([&] {
        ImGui::Button("Home", {100, 40});
        if (imgui::badge(dots, home)) color = ImGui::GetWindowDrawList()->VtxBuffer.back().col;
    });
    dots.set(story, 1);
    receive(7);
    ui.frame();
    CHECK(ui.shows("NEW"));
    dots.set(gifts, 2);
    dots.flush();
    ui.frame();
    CHECK(ui.shows("2"));
    CHECK(color == imgui::default_kind_styles[1].text_color);
}

TEST_CASE_FIXTURE(BadgedMenu, "a dot is drawn without text") {
    int vertices = 0;
    test::Ui ui([&] {
        ImGui::Button("Home");
        const int before = ImGui::GetWindowDrawList()->VtxBuffer.Size;
        imgui::badge(dots, home, {.shape = imgui::BadgeShape::dot});
        vertices = ImGui::GetWindowDrawList()->VtxBuffer.Size - before;
    });
    CHECK(vertices == 0);
    receive(5);
    ui.frame();
    CHECK(vertices > 0);
    CHECK(ui.texts().size() == 1);
}

TEST_CASE_FIXTURE(BadgedMenu, "of several marks, the first that is lit is shown") {
    RedDots news;
    const Dot fresh = news.add_module("home");
    receive(3);
    test::Ui ui([&] {
        ImGui::Button("Home", {100, 40});
        imgui::badge({{news, fresh, {.label = "NEW##%"}}, {dots, home}});
    });
    CHECK(ui.shows("3"));
    news.set(fresh, 1);
    news.flush();
    ui.frame();
    CHECK(ui.shows("NEW##%"));
    CHECK_FALSE(ui.shows("3"));
}

TEST_CASE("a badge sits whole on any item, and leaves it the last item") {
    int clicks = 0;
    test::Ui ui([&] {
        ImGui::Selectable("Row");
        imgui::badge(11, {.place = imgui::BadgePlace::inside});
        ImGui::Button("Wide", {800, 0});
        imgui::badge(22);
        if (ImGui::IsItemClicked()) ++clicks;
        const bool open = ImGui::TreeNode("Tree");
        imgui::badge(33, {.place = imgui::BadgePlace::after});
        if (open) ImGui::TreePop();
        if (ImGui::BeginTabBar("tabs")) {
            const bool selected = ImGui::BeginTabItem("Tab");
            imgui::badge(44);
            if (selected) ImGui::EndTabItem();
            ImGui::EndTabBar();
        }
    });
    for (const auto& [item, count] :
         {std::pair{"Row", "11"}, {"Wide", "22"}, {"Tree", "33"}, {"Tab", "44"}}) {
        CAPTURE(item);
        const test::ShownText shown = ui.find(count);
        CHECK(shown.min.x > ui.find(item).min.x);
        CHECK(shown.max.x <= 800);
        CHECK(std::abs(shown.min.y - ui.find(item).min.y) <= 10);
    }
    ui.click("Wide");
    CHECK(clicks == 1);
}

TEST_CASE_FIXTURE(BadgedMenu, "hovering a badge shows why only in debug mode") {
    receive(7);
    test::Ui ui([&] {
        ImGui::Button("Home", {100, 40});
        imgui::badge(dots, home);
    });
    ui.hover("7");
    ui.frame(3);
    const test::Allocations allocations;
    ui.frame();
    CHECK(allocations.count() == 0);
    CHECK(ui.texts().size() == 2);
    dots.set_debug(true);
    ui.frame(3);
    CHECK(ui.shows("home > mail##%s = 7"));
}

}  // namespace
