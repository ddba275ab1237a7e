#pragma once

#include <uikit/list/rows.hpp>

#include <imgui.h>

#include <cstddef>
#include <span>
#include <vector>

namespace uikit::imgui::detail {

/// The triangles that each row of a list drew in the last frame. A leaving row's item is gone, so
/// the host cannot draw it, and its picture fades out instead.
class RowPictures {
public:
    /// Those of the current window, which last as long as the ImGui context.
    static RowPictures& of_window(ImGuiID id);

    void begin_frame();
    void begin_row();
    /// Keeps what was drawn since `begin_row` by the row at `corner`, and fades it to `opacity`.
    void end_row(RowKey key, ImVec2 corner, float opacity);
    /// Draws the last picture of a row again. Call it after the rows that are still there.
    void draw_again(RowKey key, ImVec2 corner, float opacity);

private:
    /// Triangles that share a texture and a clip rectangle. Positions are from the row's corner.
    struct Piece {
        RowKey key;
        ImDrawCmd command;  // whose offsets are into the `Frame`
        unsigned vertices;
    };
    struct Frame {
        std::vector<Piece> pieces;
        std::vector<ImDrawVert> vertices;
        std::vector<ImDrawIdx> indices;
    };

    /// Adds triangles to `next_`. `vertices` is the start of what `indices` count from.
    void keep(RowKey key, ImDrawCmd command, std::span<const ImDrawIdx> indices,
              const ImDrawVert* vertices, ImVec2 corner);
    /// A host may free a texture with its item, so only those that this frame uses are safe.
    [[nodiscard]] bool texture_in_use(const ImDrawCmd& command) const;

    Frame last_;  // with its pieces in the order of their keys
    Frame next_;
    std::size_t live_pieces_ = 0;  // the first of `next_`
    int first_command_ = 0;
    int first_index_ = 0;
    int first_vertex_ = 0;
};

}  // namespace uikit::imgui::detail
