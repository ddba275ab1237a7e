#include <tests/imgui/support/screen_text.hpp>

#include <tests/imgui/support/backend.hpp>
#include <uikit/core/message.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <utility>

namespace test {
namespace {

class ScreenReader {
public:
    ScreenReader() {
        for_each_glyph([this](const Glyph& glyph) {
            glyphs_.emplace(std::pair{glyph.uv_min.x, glyph.uv_min.y}, glyph);
        });
    }

    void read(const ImDrawList& list, const ImDrawCmd& command) {
        const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
        const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
        in_run_ = false;
        for (unsigned i = 0; i + 6 <= command.ElemCount; i += 3) {
            // A glyph is two triangles that share a diagonal.
            const bool quad = indices[i] == indices[i + 3] && indices[i + 2] == indices[i + 4];
            const ImDrawVert& from = vertices[indices[i]];
            const ImDrawVert& to = vertices[indices[i + 2]];
            if (const Glyph* glyph = quad ? find(from.uv, to.uv) : nullptr) {
                add(*glyph, from, to, command.ClipRect);
                i += 3;
            } else {
                in_run_ = false;
            }
        }
    }

    std::vector<ShownText> take() { return std::move(texts_); }

private:
    [[nodiscard]] const Glyph* find(ImVec2 from, ImVec2 to) const {
        if (from.x >= to.x || from.y >= to.y) return nullptr;
        const auto whole = glyphs_.find({from.x, from.y});
        if (whole != glyphs_.end()) return &whole->second;
        // ImGui cuts a glyph that sticks out of its widget.
        const ImVec2 inside{(from.x + to.x) / 2, (from.y + to.y) / 2};
        for (const auto& [corner, glyph] : glyphs_) {
            if (inside.x > glyph.uv_min.x && inside.x < glyph.uv_max.x &&
                inside.y > glyph.uv_min.y && inside.y < glyph.uv_max.y) {
                return &glyph;
            }
        }
        return nullptr;
    }

    void add(const Glyph& glyph, const ImDrawVert& from, const ImDrawVert& to, ImVec4 clip) {
        if (to.pos.x <= clip.x || to.pos.y <= clip.y || from.pos.x >= clip.z ||
            from.pos.y >= clip.w) {
            return;
        }
        const ImVec2 per_uv{(glyph.max.x - glyph.min.x) / (glyph.uv_max.x - glyph.uv_min.x),
                            (glyph.max.y - glyph.min.y) / (glyph.uv_max.y - glyph.uv_min.y)};
        const float scale = (to.pos.x - from.pos.x) / ((to.uv.x - from.uv.x) * per_uv.x);
        const ImVec2 pen{
            from.pos.x - (glyph.min.x + (from.uv.x - glyph.uv_min.x) * per_uv.x) * scale,
            from.pos.y - (glyph.min.y + (from.uv.y - glyph.uv_min.y) * per_uv.y) * scale};

        const int spaces = spaces_before(pen, from.col, glyph.space_advance * scale);
        if (spaces < 0) {
            const ImVec2 start{std::round(pen.x), std::round(pen.y)};
            texts_.push_back(
                {.text = {}, .min = start, .max = {}, .middle = {}, .color = from.col});
        }
        ShownText& run = texts_.back();
        run.text.append(static_cast<std::size_t>(std::max(spaces, 0)), ' ');
        uikit::detail::append_utf8(run.text, glyph.character);
        run.max = {pen.x + glyph.advance * scale, run.min.y + glyph.line_height * scale};
        run.middle = {(std::max(run.min.x, clip.x) + std::min(run.max.x, clip.z)) / 2,
                      (std::max(run.min.y, clip.y) + std::min(run.max.y, clip.w)) / 2};
        in_run_ = true;
    }

    /// Spaces draw nothing, so they are inferred from the gap. -1 if `pen` starts a new run.
    [[nodiscard]] int spaces_before(ImVec2 pen, ImU32 color, float space) const {
        if (!in_run_) return -1;
        const ShownText& run = texts_.back();
        if (run.color != color || std::abs(pen.y - run.min.y) > 0.5F) return -1;
        for (int spaces = 0; spaces <= 4; ++spaces) {
            const float expected = run.max.x + static_cast<float>(spaces) * space;
            if (std::abs(pen.x - expected) < 0.1F) return spaces;
        }
        return -1;
    }

    std::map<std::pair<float, float>, Glyph> glyphs_;
    std::vector<ShownText> texts_;
    bool in_run_ = false;
};

}  // namespace

std::vector<ShownText> read_screen_text(const ImDrawData& frame) {
    ScreenReader reader;
    for (int i = 0; i < frame.CmdListsCount; ++i) {
        for (const ImDrawCmd& command : frame.CmdLists[i]->CmdBuffer) {
            if (command.UserCallback == nullptr && uses_font_atlas(command)) {
                reader.read(*frame.CmdLists[i], command);
            }
        }
    }
    return reader.take();
}

}  // namespace test
