#include <demo_app/platform/fonts.hpp>

#include <tests/support/checks.hpp>
#include <uikit/core/message.hpp>

#include <array>
#include <string>

#if IMGUI_VERSION_NUM < 19200  // later versions do all this themselves

namespace {

/// An ImGui context with no window, whose fonts come from `Fonts`.
struct Page {
    Page() {
        ImGui::CreateContext();
        ImGui::GetIO().DisplaySize = {4000, 4000};
        ImGui::GetIO().IniFilename = nullptr;
    }
    ~Page() { ImGui::DestroyContext(); }

    /// Returns the text's size in points.
    ImVec2 draw(const std::string& text) {
        fonts.update(1);
        ImGui::NewFrame();
        ImGui::GetForegroundDrawList()->AddText({}, IM_COL32_WHITE, text.c_str());
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        ImGui::Render();
        missed = fonts.missed_glyphs();
        return size;
    }
    /// Draws until every glyph is there.
    ImVec2 settle(const std::string& text) {
        for (int frame = 0; frame < 100; ++frame) {
            const ImVec2 size = draw(text);
            if (!missed) return size;
        }
        FAIL("some glyph never came");
        return {};
    }
    static const ImFont& font() { return *ImGui::GetIO().Fonts->Fonts[0]; }

    demo::Fonts fonts{std::array{20.0F}};
    bool missed = false;
};

}  // namespace

TEST_CASE_FIXTURE(Page, "a high-density screen gets finer glyphs of the same size") {
    const ImVec2 coarse = settle("Sword 铁剑");
    ImGui::GetIO().DisplayFramebufferScale = {2, 2};
    const ImVec2 fine = settle("Sword 铁剑");
    CHECK(font().FontSize == 40);
    CHECK(fine.y == coarse.y);
    CHECK(fine.x == doctest::Approx(coarse.x).epsilon(0.05));
}

TEST_CASE_FIXTURE(Page, "new characters join the atlas without rebuilding it, until it is full") {
    draw("");
    constexpr float untouched = 12345;
    ImGui::GetIO().Fonts->Fonts[0]->Descent = untouched;  // a rebuild would reset it
    const float one = settle("一").x;
    CHECK(one > 10);
    CHECK(font().Descent == untouched);

    for (char32_t first = 0x4E00; first < 0x4E00 + 5000; first += 100) {
        std::string line;
        for (char32_t c = first; c < first + 100; ++c) uikit::detail::append_utf8(line, c);
        REQUIRE(settle(line).x == doctest::Approx(100 * one).epsilon(0.005));
    }
    CHECK(font().Descent != untouched);
}

#endif
