#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace demo {

/// Keeps ImGui's atlas filled with a system font at a few sizes, for any character that the font
/// has. ImGui 1.92 rasterises glyphs as they are drawn; on older versions this does that job.
///
/// It must outlive the frames that use it.
class Fonts {
public:
    /// `ImFontAtlas::Fonts` gets one font for each of `sizes`, in pixels at scale 1.
    explicit Fonts(std::span<const float> sizes);

    /// Whether a font with Chinese, Japanese and Korean was found.
    [[nodiscard]] bool has_cjk() const { return has_cjk_; }

    /// Says that `text` may soon be drawn in one of the fonts, so that its characters arrive
    /// together, not one rebuild of the atlas after another.
    void expect(std::string_view text, std::size_t font);
    /// Call it between frames.
    void update(float scale);
    /// Whether the last frame drew characters that only the next one will show.
    [[nodiscard]] bool missed_glyphs();

private:
    struct Face {
        float size = 0;
        ImFontGlyphRangesBuilder wanted{};
        ImVector<ImWchar> ranges{};
    };

    void add_fonts(float scale);

    std::vector<Face> faces_;
    std::vector<std::string> files_;  // the bytes of each, in order of preference
    bool has_cjk_ = false;
    float scale_ = 0;
    bool outdated_ = true;
};

}  // namespace demo
