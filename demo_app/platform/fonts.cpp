#include <demo_app/platform/fonts.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/file.hpp>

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

Fonts::Fonts(std::span<const float> sizes) : faces_(sizes.size()) {
    has_cjk_ = add_first_readable(
        files_, {"/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
                 "/usr/share/fonts/wenquanyi/wqy-microhei/wqy-microhei.ttc",
                 "C:/Windows/Fonts/msyh.ttc", "/System/Library/Fonts/STHeiti Light.ttc"});
    add_first_readable(files_, {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                "/usr/share/fonts/TTF/DejaVuSans.ttf"});
    for (std::size_t font = 0; font < sizes.size(); ++font) {
        faces_[font].size = sizes[font];
        for (ImWchar c = ' '; c <= 0xFF; ++c) faces_[font].wanted.AddChar(c);
        expect("…–—‘’“”•→\uFFFD", font);
    }
}

void Fonts::expect(std::string_view text, std::size_t font) {
    ImFontGlyphRangesBuilder& wanted = faces_.at(font).wanted;
    while (!text.empty()) {
        const uikit::detail::CodePoint c = uikit::detail::first_code_point(text);
        text.remove_prefix(c.size);
        if (c.value < ' ' || c.value > IM_UNICODE_CODEPOINT_MAX || wanted.GetBit(c.value)) continue;
        wanted.SetBit(c.value);
        outdated_ = true;
    }
}

void Fonts::add_fonts(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    for (const Face& face : faces_) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.SizePixels = std::round(face.size * scale);
        config.OversampleH = 1;
        config.PixelSnapH = true;
        if (files_.empty()) atlas.AddFontDefault(&config);
        for (std::string& file : files_) {
            atlas.AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()),
                                       config.SizePixels, &config, face.ranges.Data);
            config.MergeMode = true;
        }
    }
}

#if IMGUI_VERSION_NUM >= 19200

void Fonts::update(float scale) {
    if (scale_ == 0) add_fonts(1);
    ImGui::GetStyle().FontScaleMain = scale_ = scale;
}

bool Fonts::missed_glyphs() {
    return false;
}

#else

// All of CJK at four sizes would take seconds and, at 4K, a gigabyte. So the atlas holds only what
// has been drawn. Every other character gets a glyph with no width whose texture coordinates are
// minus its code point, and its font: when one turns up in a frame's vertices, the next frame has
// the real thing.

void Fonts::update(float scale) {
    if (!outdated_ && scale == scale_) return;
    outdated_ = false;
    scale_ = scale;

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (Face& face : faces_) {
        face.ranges.clear();
        face.wanted.BuildRanges(&face.ranges);
    }
    atlas.TexDesiredWidth =
        scale > 1.5F ? 8192 : 4096;  // so that all of CJK is not too tall for it
    add_fonts(scale);
    atlas.Build();

    constexpr unsigned surrogates = 0xD800;  // a font holds under 65,535 glyphs, so skip them
    for (std::size_t index = 0; index < faces_.size(); ++index) {
        ImFont* font = atlas.Fonts[static_cast<int>(index)];
        for (unsigned c = 0x100; c < 0xFFFE; c = c + 1 == surrogates ? 0xE000 : c + 1) {
            if (faces_[index].wanted.GetBit(c)) continue;
            const auto which = static_cast<float>(index);
            const float mark = -static_cast<float>(c);
            font->AddGlyph(nullptr, static_cast<ImWchar>(c), 0, 0, 0, font->FontSize, mark, which,
                           mark, which, font->FontSize);
            font->Glyphs.back().Visible = 1;
        }
        font->BuildLookupTable();
    }
    // The backend makes its first texture by itself.
    if (ImGui::GetFrameCount() > 0 && ImGui::GetIO().BackendRendererUserData != nullptr) {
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
                Face& face = faces_.at(static_cast<std::size_t>(vertex.uv.y));
                face.wanted.SetBit(static_cast<std::size_t>(-vertex.uv.x));
                outdated_ = true;
            }
        }
    }
    return outdated_;
}

#endif

}  // namespace demo
