#pragma once

#include <imgui.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace demo {

/// Keeps ImGui's atlas filled with a system font at a few sizes, for any character that the font
/// has, and as sharp as the screen can show. ImGui 1.92 rasterises glyphs as they are drawn; on
/// older versions this does that job.
///
/// It must outlive the frames that use it.
class Fonts {
public:
    /// `ImFontAtlas::Fonts` gets one font for each of `sizes`, in points at scale 1.
    explicit Fonts(std::span<const float> sizes);

    /// Whether a font with Chinese, Japanese and Korean was found.
    [[nodiscard]] bool has_cjk() const { return has_cjk_; }

    /// Call it between frames.
    void update(float scale);
    /// Whether the last frame drew characters that only a later one will show.
    [[nodiscard]] bool missed_glyphs();

private:
    struct Missed {
        int font = 0;
        ImWchar character = 0;

        friend auto operator<=>(const Missed&, const Missed&) = default;
    };
    /// A square of the atlas, which glyphs fill in rows as they are first drawn.
    struct Shelves {
        int left = 0;
        int top = 0;
        int side = 0;
        int x = 0;
        int y = 0;
        int row_height = 0;
    };

    void add_fonts(float scale);
    void build_atlas(float scale);
    /// Returns false if there is no room for the glyph.
    bool add_glyph(Missed missed);

    std::vector<float> sizes_;
    std::vector<std::string> files_;  // the bytes of each, in order of preference
    bool has_cjk_ = false;
    float scale_ = 0;
    std::vector<Missed> missed_;
    Shelves shelves_;
};

}  // namespace demo
