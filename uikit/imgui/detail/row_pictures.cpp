#include <uikit/imgui/detail/row_pictures.hpp>

#include <uikit/imgui/detail/compat.hpp>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

namespace uikit::imgui::detail {
namespace {

ImU32 faded(ImU32 color, float opacity) {
    const auto alpha = static_cast<float>(color >> IM_COL32_A_SHIFT & 0xFFU) * opacity;
    return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT;
}

}  // namespace

RowPictures& RowPictures::of_window(ImGuiID id) {
    void*& kept = *ImGui::GetStateStorage()->GetVoidPtrRef(id);
    if (kept == nullptr) {
        kept = new RowPictures;
        compat::at_shutdown(kept,
                            [](void* pictures) { delete static_cast<RowPictures*>(pictures); });
    }
    return *static_cast<RowPictures*>(kept);
}

void RowPictures::begin_frame() {
    std::swap(last_, next_);
    std::ranges::sort(last_.pieces, {}, [](const Piece& piece) {
        return std::tuple(piece.key, piece.command.IdxOffset);
    });
    next_.pieces.clear();
    next_.vertices.clear();
    next_.indices.clear();
    live_pieces_ = 0;
}

void RowPictures::begin_row() {
    const ImDrawList& canvas = *ImGui::GetWindowDrawList();
    first_command_ = std::max(canvas.CmdBuffer.Size - 2, 0);  // an empty last one may be merged
    first_index_ = canvas.IdxBuffer.Size;
    first_vertex_ = canvas.VtxBuffer.Size;
}

void RowPictures::end_row(RowKey key, ImVec2 corner, float opacity) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (int i = first_command_; i < canvas.CmdBuffer.Size; ++i) {
        const ImDrawCmd& command = canvas.CmdBuffer[i];
        const unsigned first = std::max(command.IdxOffset, static_cast<unsigned>(first_index_));
        const unsigned end = command.IdxOffset + command.ElemCount;
        if (first >= end || command.UserCallback != nullptr) continue;
        keep(key, command, {canvas.IdxBuffer.Data + first, end - first},
             canvas.VtxBuffer.Data + command.VtxOffset, corner);
    }
    live_pieces_ = next_.pieces.size();
    for (int i = first_vertex_; opacity < 1 && i < canvas.VtxBuffer.Size; ++i) {
        canvas.VtxBuffer[i].col = faded(canvas.VtxBuffer[i].col, opacity);
    }
}

void RowPictures::draw_again(RowKey key, ImVec2 corner, float opacity) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const Piece& piece : std::ranges::equal_range(last_.pieces, key, {}, &Piece::key)) {
        const ImDrawCmd& command = piece.command;
        if (!texture_in_use(command)) continue;
        const auto indices = std::span(last_.indices).subspan(command.IdxOffset, command.ElemCount);
        const auto vertices = std::span(last_.vertices).subspan(command.VtxOffset, piece.vertices);
        const ImVec4 clip = command.ClipRect;
        canvas.PushClipRect({clip.x + corner.x, clip.y + corner.y},
                            {clip.z + corner.x, clip.w + corner.y}, true);
        compat::push_texture(command);
        canvas.PrimReserve(static_cast<int>(indices.size()), static_cast<int>(vertices.size()));
        for (const ImDrawIdx index : indices)
            canvas.PrimWriteIdx(static_cast<ImDrawIdx>(canvas._VtxCurrentIdx + index));
        for (const ImDrawVert& vertex : vertices) {
            canvas.PrimWriteVtx({vertex.pos.x + corner.x, vertex.pos.y + corner.y}, vertex.uv,
                                faded(vertex.col, opacity));
        }
        compat::pop_texture();
        canvas.PopClipRect();
        keep(key, command, indices, vertices.data(), {});
    }
}

void RowPictures::keep(RowKey key, ImDrawCmd command, std::span<const ImDrawIdx> indices,
                       const ImDrawVert* vertices, ImVec2 corner) {
    const auto [lowest, highest] = std::ranges::minmax(indices);
    const ImVec4 clip = command.ClipRect;
    command.ClipRect = {clip.x - corner.x, clip.y - corner.y, clip.z - corner.x, clip.w - corner.y};
    command.VtxOffset = static_cast<unsigned>(next_.vertices.size());
    command.IdxOffset = static_cast<unsigned>(next_.indices.size());
    command.ElemCount = static_cast<unsigned>(indices.size());
    for (const ImDrawIdx index : indices)
        next_.indices.push_back(static_cast<ImDrawIdx>(index - lowest));
    for (ImDrawVert vertex : std::span(vertices + lowest, vertices + highest + 1)) {
        vertex.pos = {vertex.pos.x - corner.x, vertex.pos.y - corner.y};
        next_.vertices.push_back(vertex);
    }
    next_.pieces.push_back(
        {key, command, static_cast<unsigned>(next_.vertices.size()) - command.VtxOffset});
}

bool RowPictures::texture_in_use(const ImDrawCmd& command) const {
    const auto same = [&command](const Piece& live) {
        return compat::same_texture(live.command, command);
    };
    return compat::same_texture(ImGui::GetWindowDrawList()->CmdBuffer.back(), command) ||
           std::ranges::any_of(std::span(next_.pieces).first(live_pieces_), same);
}

}  // namespace uikit::imgui::detail
