#pragma once

#include <imgui.h>

namespace uikit::imgui::detail {

/// With 16-bit indices and a renderer that has no vertex offset, such as OpenGL ES, one draw list
/// holds 65,536 vertices. While this object lives, the current window can go on in further ones.
class SpareDrawLists {
public:
    SpareDrawLists();
    SpareDrawLists(const SpareDrawLists&) = delete;
    SpareDrawLists& operator=(const SpareDrawLists&) = delete;
    ~SpareDrawLists();

    /// Call it between rows. The window's draw list then has room for 32,768 vertices.
    void make_room() {
        if (current_->VtxBuffer.Size > limit_) [[unlikely]] {
            take_next();
        }
    }

private:
    void take_next();

    ImDrawList* own_;
    ImDrawList* current_;
    int own_clips_;
    int limit_;
    int taken_ = 0;
};

}  // namespace uikit::imgui::detail
