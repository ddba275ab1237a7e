#include <demo_app/platform/fonts.hpp>

#include <demo_app/platform/gl_function.hpp>
#include <uikit/io/file.hpp>

#include <SDL.h>
#include <SDL_opengl.h>
#include <imgui_impl_opengl3.h>
#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>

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

#if IMGUI_VERSION_NUM < 19200

struct Bitmap {
    int width = 0;
    int height = 0;
    ImVec2 offset{};  // from the pen on the baseline
    float advance = 0;
    std::vector<ImU32> pixels{};
};

/// From the first of `files` that has the character.
std::optional<Bitmap> rasterise(std::span<const std::string> files, int character, float size) {
    for (const std::string& file : files) {
        const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
        stbtt_fontinfo font;
        if (stbtt_InitFont(&font, bytes, stbtt_GetFontOffsetForIndex(bytes, 0)) == 0) continue;
        const int glyph = stbtt_FindGlyphIndex(&font, character);
        if (glyph == 0) continue;

        const float scale = stbtt_ScaleForPixelHeight(&font, size);
        Bitmap bitmap;
        int left = 0;
        int top = 0;
        int advance = 0;
        stbtt_GetGlyphHMetrics(&font, glyph, &advance, nullptr);
        unsigned char* alphas = stbtt_GetGlyphBitmap(&font, scale, scale, glyph, &bitmap.width,
                                                     &bitmap.height, &left, &top);
        for (int i = 0; i < bitmap.width * bitmap.height; ++i)
            bitmap.pixels.push_back(IM_COL32(255, 255, 255, alphas[i]));
        stbtt_FreeBitmap(alphas, nullptr);
        bitmap.offset = {static_cast<float>(left), static_cast<float>(top)};
        bitmap.advance = std::round(static_cast<float>(advance) * scale);
        return bitmap;
    }
    return std::nullopt;
}

/// A headless window has none unless it takes screenshots.
bool has_texture() {
    return ImGui::GetIO().BackendRendererUserData != nullptr;
}

void upload(const Bitmap& bitmap, int x, int y) {
    if (!has_texture()) return;
    // NOLINTNEXTLINE(google-readability-casting): a pointer before ImGui 1.91.4, then an integer
    const auto texture = static_cast<GLuint>((std::uintptr_t)ImGui::GetIO().Fonts->TexID);
    gl_function<decltype(glBindTexture)>("glBindTexture")(GL_TEXTURE_2D, texture);
    gl_function<decltype(glTexSubImage2D)>("glTexSubImage2D")(
        GL_TEXTURE_2D, 0, x, y, bitmap.width, bitmap.height, GL_RGBA, GL_UNSIGNED_BYTE,
        bitmap.pixels.data());
}

#endif

}  // namespace

Fonts::Fonts(std::span<const float> sizes) : sizes_(sizes.begin(), sizes.end()) {
    has_cjk_ = add_first_readable(
        files_, {"/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
                 "/usr/share/fonts/wenquanyi/wqy-microhei/wqy-microhei.ttc",
                 "C:/Windows/Fonts/msyh.ttc", "/System/Library/Fonts/STHeiti Light.ttc"});
    add_first_readable(files_, {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                "/usr/share/fonts/TTF/DejaVuSans.ttf"});
}

void Fonts::add_fonts(float scale) {
    // These are in the atlas from the start: Latin-1, punctuation, an arrow and the mark of a gap.
    static constexpr std::array<ImWchar, 9> usual{0x20,   0xFF,   0x2013, 0x2026, 0x2192,
                                                  0x2192, 0xFFFD, 0xFFFD, 0};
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
                                       config.SizePixels, &config, usual.data());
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
    // A high-density screen has several pixels to a point, and the glyphs are made in pixels.
    ImGuiIO& io = ImGui::GetIO();
    const float density = std::max(1.0F, io.DisplayFramebufferScale.y);
    io.FontGlobalScale = 1 / density;
    if (std::exchange(scale_, scale * density) != scale * density) build_atlas(scale_);

    constexpr std::size_t most_in_a_frame = 64;  // about a millisecond
    for (const Missed missed :
         std::span(missed_).first(std::min(missed_.size(), most_in_a_frame))) {
        if (!add_glyph(missed)) return build_atlas(scale_);
    }
    missed_.clear();
}

void Fonts::build_atlas(float scale) {
    missed_.clear();
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    add_fonts(scale);
    const int side = std::min(static_cast<int>(1000 * scale), 4000);  // about 3,000 glyphs
    atlas.TexDesiredWidth = static_cast<int>(std::bit_ceil(static_cast<unsigned>(2 * side)));
    const int square = atlas.AddCustomRectRegular(side, side);
    atlas.Build();
    const ImFontAtlasCustomRect& packed = *atlas.GetCustomRectByIndex(square);
    shelves_ = {.left = packed.X, .top = packed.Y, .side = side};

    constexpr unsigned surrogates = 0xD800;  // a font holds under 65,535 glyphs, so skip them
    for (int index = 0; index < atlas.Fonts.Size; ++index) {
        ImFont* font = atlas.Fonts[index];
        for (unsigned c = 0x100; c < 0xFFFE; c = c + 1 == surrogates ? 0xE000 : c + 1) {
            if (font->FindGlyphNoFallback(static_cast<ImWchar>(c)) != nullptr) continue;
            const auto which = static_cast<float>(index);
            const float mark = -static_cast<float>(c);
            font->AddGlyph(nullptr, static_cast<ImWchar>(c), 0, 0, 0, font->FontSize, mark, which,
                           mark, which, font->FontSize);
            font->Glyphs.back().Visible = 1;
        }
        font->BuildLookupTable();
    }
    // The backend makes its first texture by itself.
    if (ImGui::GetFrameCount() > 0 && has_texture()) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
}

bool Fonts::add_glyph(Missed missed) {
    const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFont& font = *atlas.Fonts[missed.font];
    ImFontGlyph& glyph = font.Glyphs[font.IndexLookup[missed.character]];
    const std::optional<Bitmap> bitmap = rasterise(files_, missed.character, font.FontSize);
    if (!bitmap) {
        glyph = *font.FallbackGlyph;
        glyph.Codepoint = missed.character;
        font.IndexAdvanceX[missed.character] = glyph.AdvanceX;
        return true;
    }

    auto& [left, top, side, x, y, row_height] = shelves_;
    if (x + bitmap->width > side) {
        x = 0;
        y += std::exchange(row_height, 0) + 1;
    }
    if (y + bitmap->height > side) return false;
    upload(*bitmap, left + x, top + y);

    const ImVec2 size{static_cast<float>(bitmap->width), static_cast<float>(bitmap->height)};
    glyph.X0 = bitmap->offset.x;
    glyph.Y0 = bitmap->offset.y + std::round(font.Ascent);
    glyph.X1 = glyph.X0 + size.x;
    glyph.Y1 = glyph.Y0 + size.y;
    glyph.U0 = static_cast<float>(left + x) * atlas.TexUvScale.x;
    glyph.V0 = static_cast<float>(top + y) * atlas.TexUvScale.y;
    glyph.U1 = glyph.U0 + size.x * atlas.TexUvScale.x;
    glyph.V1 = glyph.V0 + size.y * atlas.TexUvScale.y;
    glyph.Visible = !bitmap->pixels.empty();
    glyph.AdvanceX = font.IndexAdvanceX[missed.character] = bitmap->advance;
    x += bitmap->width + 1;
    row_height = std::max(row_height, bitmap->height);
    return true;
}

bool Fonts::missed_glyphs() {
    const ImDrawData& frame = *ImGui::GetDrawData();
    for (int list = 0; list < frame.CmdListsCount; ++list) {
        for (const ImDrawVert& vertex : frame.CmdLists[list]->VtxBuffer) {
            if (vertex.uv.x < -1 && vertex.uv.x > -IM_UNICODE_CODEPOINT_MAX) [[unlikely]] {
                missed_.push_back(
                    {static_cast<int>(vertex.uv.y), static_cast<ImWchar>(-vertex.uv.x)});
            }
        }
    }
    std::sort(missed_.begin(), missed_.end());
    missed_.erase(std::unique(missed_.begin(), missed_.end()), missed_.end());
    return !missed_.empty();
}

#endif

}  // namespace demo
