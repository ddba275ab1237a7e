#include <demo_app/platform/fonts.hpp>

#include <uikit/core/detail/file.hpp>
#include <uikit/core/detail/text.hpp>

#include <imgui_impl_opengl3.h>

#include <cmath>
#include <initializer_list>

namespace demo {
namespace {

bool add_first_readable(std::vector<std::string>& files, std::initializer_list<const char*> paths) {
    for (const char* path : paths) {
        if (auto bytes = uikit::detail::read_file(path, 100'000'000)) {
            files.push_back(*std::move(bytes));
            return true;
        }
    }
    return false;
}

}  // namespace

Fonts::Fonts(std::span<const float> sizes) : sizes_(sizes.begin(), sizes.end()) {
    has_cjk_ = add_first_readable(
        files_, {"/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
                 "/usr/share/fonts/wenquanyi/wqy-microhei/wqy-microhei.ttc",
                 "C:/Windows/Fonts/msyh.ttc", "/System/Library/Fonts/STHeiti Light.ttc"});
    add_first_readable(files_, {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                "/usr/share/fonts/TTF/DejaVuSans.ttf"});
    for (ImWchar c = ' '; c <= 0xFF; ++c) wanted_.AddChar(c);
    expect("…–—‘’“”•→\uFFFD");
}

void Fonts::expect(std::string_view text) {
    while (!text.empty()) {
        const uikit::detail::CodePoint c = uikit::detail::first_code_point(text);
        text.remove_prefix(c.size);
        if (c.value < ' ' || c.value > IM_UNICODE_CODEPOINT_MAX || wanted_.GetBit(c.value))
            continue;
        wanted_.SetBit(c.value);
        outdated_ = true;
    }
}

void Fonts::add_fonts(float scale, const ImWchar* ranges) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const float size : sizes_) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.SizePixels = std::round(size * scale);
        config.OversampleH = 1;
        config.PixelSnapH = true;
        if (files_.empty()) atlas.AddFontDefault(&config);
        for (std::string& file : files_) {
            atlas.AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()),
                                       config.SizePixels, &config, ranges);
            config.MergeMode = true;
        }
    }
}

#if IMGUI_VERSION_NUM >= 19200

void Fonts::update(float scale) {
    if (scale_ == 0) add_fonts(1, nullptr);
    ImGui::GetStyle().FontScaleMain = scale_ = scale;
}

bool Fonts::missed_glyphs() {
    return false;
}

#else

// All of CJK at four sizes would take seconds and, at 4K, a gigabyte. So the atlas holds only what
// has been drawn. Every other character gets a glyph with no width whose texture coordinate is
// minus its code point: when one turns up in a frame's vertices, the next frame has the real thing.

void Fonts::update(float scale) {
    if (!outdated_ && scale == scale_) return;
    outdated_ = false;
    scale_ = scale;

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ranges_.clear();
    wanted_.BuildRanges(&ranges_);
    atlas.TexDesiredWidth = scale > 1.5F ? 4096 : 2048;
    add_fonts(scale, ranges_.Data);
    atlas.Build();

    constexpr unsigned surrogates = 0xD800;  // a font holds under 65,535 glyphs, so skip them
    for (ImFont* font : atlas.Fonts) {
        for (unsigned c = 0x100; c < 0xFFFE; c = c + 1 == surrogates ? 0xE000 : c + 1) {
            if (wanted_.GetBit(c)) continue;
            const float mark = -static_cast<float>(c);
            font->AddGlyph(nullptr, static_cast<ImWchar>(c), 0, 0, 0, font->FontSize, mark, 0, mark,
                           0, font->FontSize);
            font->Glyphs.back().Visible = 1;
        }
        font->BuildLookupTable();
    }
    // The backend makes its first texture by itself.
    if (ImGui::GetFrameCount() > 0) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
}

bool Fonts::missed_glyphs() {
    const ImDrawData& frame = *ImGui::GetDrawData();
    for (const ImDrawList* list :
         std::span(frame.CmdLists, static_cast<size_t>(frame.CmdListsCount))) {
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            if (vertex.uv.x < -1 && vertex.uv.x > -IM_UNICODE_CODEPOINT_MAX) [[unlikely]] {
                wanted_.SetBit(static_cast<std::size_t>(-vertex.uv.x));
                outdated_ = true;
            }
        }
    }
    return outdated_;
}

#endif

}  // namespace demo
