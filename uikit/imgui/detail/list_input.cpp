#include <uikit/imgui/detail/compat.hpp>
#include <uikit/imgui/detail/list_frame.hpp>
#include <uikit/imgui/keys.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace uikit::imgui::detail {
namespace {

using compat::Capture;

/// How far a press on the list has come.
enum class Press { none, single, twice, dragging, carrying };

constexpr float long_press_seconds = 0.4F;

Press stored_press(const ListFrame& frame) {
    return static_cast<Press>(ImGui::GetStateStorage()->GetInt(frame.id(Part::press)));
}

void store_press(const ListFrame& frame, Press press) {
    ImGui::GetStateStorage()->SetInt(frame.id(Part::press), static_cast<int>(press));
}

void pick_row(ListFrame& frame, Index row, Pick how) {
    if (row == no_row) return;
    if (frame.list.is_header(row)) {
        if (frame.list.options().skip_headers) return;
        how = Pick::focus_only;
    }
    frame.list.selection().pick(row, how);
    if (how != Pick::focus_only && frame.list.options().selection != SelectionMode::none) {
        frame.events.selection_changed = true;
    }
}

/// As `key_pressed`, but the gamepad counts only if ImGui's own navigation would take it.
bool nav_pressed(Key key, bool repeat = true) {
    return key_pressed(key, repeat) && (key < Key::pad_left || compat::gamepad_navigates());
}

Pick pick_for_modifiers(const ListFrame& frame, Pick with_ctrl) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool ctrl = io.KeyCtrl || frame.style.toggle_rows;
    if (io.KeyShift) return ctrl ? Pick::add_range : Pick::range;
    return ctrl ? with_ctrl : Pick::replace;
}

bool shares_wheel(const ListFrame& frame) {
    return !frame.vertical && !frame.style.any_wheel;
}

void read_wheel(ListFrame& frame) {
    const ImGuiIO& io = ImGui::GetIO();
    if ((io.MouseWheel == 0 && io.MouseWheelH == 0) || io.KeyCtrl) return;
    if (!frame.overflows() || !compat::wheel_is_over_window()) return;
    const bool unclaimed = !compat::wheel_is_claimed() && ImGui::IsWindowHovered();
    if (!unclaimed && !shares_wheel(frame) &&
        !ImGui::GetStateStorage()->GetBool(frame.id(Part::wheel))) {
        return;
    }

    // As in ImGui, Shift turns the wheel sideways.
    float notches = io.KeyShift ? 0 : io.MouseWheel;
    if (!frame.vertical) {
        const bool turned = io.KeyShift || frame.style.any_wheel;
        notches = io.MouseWheelH != 0 || !turned ? io.MouseWheelH : io.MouseWheel;
    }
    if (notches == 0) return;
    if (frame.list.options().snap && notches == std::round(notches)) {
        frame.list.step(-static_cast<Index>(notches), 0.2F);
    } else {
        const float step = std::min(5 * ImGui::GetFontSize(), frame.length() * 0.67F);
        frame.list.scroll_by(-notches * std::floor(step));
    }
}

void read_moves(ListFrame& frame) {
    static constexpr std::array<std::pair<Key, Move>, 14> bindings{{
        {Key::up, Move::up},
        {Key::down, Move::down},
        {Key::left, Move::left},
        {Key::right, Move::right},
        {Key::page_up, Move::page_up},
        {Key::page_down, Move::page_down},
        {Key::home, Move::home},
        {Key::end, Move::end},
        {Key::pad_up, Move::up},
        {Key::pad_down, Move::down},
        {Key::pad_left, Move::left},
        {Key::pad_right, Move::right},
        {Key::pad_previous, Move::page_up},
        {Key::pad_next, Move::page_down},
    }};
    // Arrows across a plain list are left to ImGui, which takes them to the row's own widgets.
    const bool both_ways = frame.list.columns() > 1 || tree_takes_arrow_across(frame);
    const bool sideways = both_ways || !frame.vertical;
    const bool upright = both_ways || frame.vertical;
    bool at_edge = false;

    const SelectionMode mode = frame.list.options().selection;
    for (const auto& [key, move] : bindings) {
        const bool ours = move >= Move::page_up || (move >= Move::left ? sideways : upright);
        if (!ours || !nav_pressed(key)) continue;
        // A gamepad has no Ctrl, so there its arrows never undo a selection of several rows.
        const Pick how = key >= Key::pad_left && mode == SelectionMode::multiple
                             ? Pick::focus_only
                             : pick_for_modifiers(frame, Pick::focus_only);
        const bool picked = frame.list.navigate(move, how) || move >= Move::home;
        frame.events.selection_changed |= picked && how != Pick::focus_only &&
                                          mode != SelectionMode::none &&
                                          !frame.list.is_header(frame.list.selection().focus());
        at_edge = !picked && move < Move::page_up;
        compat::set_nav_item(frame.id(Part::focus), true);
    }
    // So is an arrow that has no row to go to, which may then lead out of the list.
    if (!at_edge) compat::cancel_nav_move(sideways, upright);
}

/// When the keys come to a list, they come to a row that is in view.
void focus_a_row(ListFrame& frame) {
    VirtualList& list = frame.list;
    if (!compat::keys_are_in_use() || list.count() == 0) return;
    const bool picks = list.options().selection == SelectionMode::single;
    const Pick how = picks ? Pick::replace : Pick::focus_only;
    const Index focus = list.selection().focus();
    if (focus == no_row || (list.options().snap && list.columns() == 1)) {
        // An arrow across the list goes no further than the row that it starts from.
        const bool found = list.navigate(frame.vertical ? Move::left : Move::up, how);
        frame.events.selection_changed |= found && picks && !list.selection().empty();
    } else if (find_row(list, list.key(focus), no_row) == no_row) {
        pick_row(frame, list.visible().first % list.count(), how);
        list.scroll_to(list.selection().focus(), Align::nearest);
    }
}

void read_keys(ListFrame& frame) {
    const bool focused = ImGui::IsWindowFocused();
    const bool at_rows = focused && compat::nav_item() == frame.id(Part::focus);
    const bool arrives =
        !std::exchange(*ImGui::GetStateStorage()->GetBoolRef(frame.id(Part::focus)), at_rows) &&
        at_rows;
    if (arrives) focus_a_row(frame);
    if (!focused || ImGui::IsAnyItemActive()) return;
    read_moves(frame);

    const ImGuiIO& io = ImGui::GetIO();
    const float tilt = compat::gamepad_navigates() ? frame.along(left_stick()) : 0;
    frame.list.scroll_by(tilt * ImGui::GetFontSize() * 100 * io.DeltaTime);

    if (io.KeyCtrl && key_pressed(Key::a, false) &&
        frame.list.options().selection == SelectionMode::multiple) {
        frame.list.selection().select_all();
        frame.events.selection_changed = true;
    }
    if (compat::nav_item() != frame.id(Part::focus)) return;  // at one of a row's own widgets
    const Index focus = frame.list.selection().focus();
    if (focus == no_row) return focus_a_row(frame);
    if (key_pressed(Key::space, false) || nav_pressed(Key::pad_extra, false)) {
        pick_row(frame, focus, Pick::toggle);
    }
    if (key_pressed(Key::enter, false) || nav_pressed(Key::pad_accept, false)) {
        if (frame.style.toggle_rows && !frame.list.is_header(focus)) {
            pick_row(frame, focus, Pick::toggle);
        } else {
            frame.activated_key = frame.list.key(focus);
        }
    }
}

void start_drag(ListFrame& frame) {
    const ImGuiID id = frame.id(Part::drag);
    compat::capture_mouse(id, true);
    ImGui::GetStateStorage()->SetFloat(id, frame.along(ImGui::GetIO().MouseClickedPos[0]));
    store_press(frame, Press::dragging);
    frame.list.drag(0);
}

void continue_drag(ListFrame& frame) {
    if (stored_press(frame) != Press::dragging) return;
    const ImGuiID id = frame.id(Part::drag);
    const Capture capture = compat::capture_of(id);
    if (capture != Capture::none && ImGui::IsMousePosValid()) {
        const float mouse = frame.along(ImGui::GetMousePos());
        frame.list.drag(ImGui::GetStateStorage()->GetFloat(id) - mouse);
        ImGui::GetStateStorage()->SetFloat(id, mouse);
    }
    if (capture == Capture::held) return;
    if (capture == Capture::none) {
        // The list was hidden or lost the mouse. A new drag has no speed, so nothing is flung.
        frame.list.release();
        frame.list.drag(0);
    }
    frame.list.release();
    store_press(frame, Press::none);
}

void start_carry(ListFrame& frame, Index row) {
    const ImVec2 at = ImGui::GetIO().MouseClickedPos[0];
    if (!frame.list.grab(row, at.x - frame.view.min.x, at.y - frame.view.min.y)) return;
    compat::capture_mouse(frame.id(Part::drag), true);
    store_press(frame, Press::carrying);
}

void continue_carry(ListFrame& frame) {
    if (stored_press(frame) != Press::carrying) return;
    const Capture capture = compat::capture_of(frame.id(Part::drag));
    if (capture != Capture::held) store_press(frame, Press::none);
    if (capture == Capture::none || key_pressed(Key::escape)) return frame.list.put_back();
    if (ImGui::IsMousePosValid()) {
        const ImVec2 at = ImGui::GetMousePos();
        frame.list.carry(at.x - frame.view.min.x, at.y - frame.view.min.y);
    }
    if (capture == Capture::released) frame.list.drop();
}

bool drag_scrolls(const ListFrame& frame) {
    const ListOptions& options = frame.list.options();
    return frame.style.drag && (frame.overflows() || options.pull_to_refresh > 0 ||
                                (options.overscroll && !frame.style.reorder));
}

void begin_press(ListFrame& frame) {
    const ImGuiID pressed = frame.id(Part::pressed_key);
    const bool twice = ImGui::IsMouseDoubleClicked(0) &&
                       compat::stored_uint64(pressed, no_key) == frame.hovered_key;
    store_press(frame, twice ? Press::twice : Press::single);
    compat::store_uint64(pressed, frame.hovered_key);
    if (frame.style.drag && frame.list.moving() && compat::mouse_can_be_taken()) {
        start_drag(frame);  // catching the rows is no click
    } else if (compat::mouse_is_free()) {
        compat::capture_mouse(frame.id(Part::rows), false);
        compat::set_nav_item(frame.id(Part::focus), false);
    } else {
        pick_row(frame, frame.events.hovered, Pick::focus_only);
    }
}

void continue_press(ListFrame& frame, Press press) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 moved = ImGui::GetMouseDragDelta(0, 0);
    // Further than ImGui's own threshold, so that drag and drop starts first.
    const float threshold = io.MouseDragThreshold + 2;
    const float along = std::abs(frame.along(moved));
    const float across = std::abs(frame.across(moved));

    const bool still = std::max(along, across) <= threshold;
    const Capture capture = compat::capture_of(frame.id(Part::rows));
    // The item that was pressed, though the rows may have moved since.
    const RowKey pressed = compat::stored_uint64(frame.id(Part::pressed_key), no_key);
    const Index row = find_row(frame.list, pressed, frame.events.hovered);

    if (capture == Capture::released && still) {
        frame.events.clicked = row;
        if (press == Press::twice && !io.KeyCtrl && !frame.style.toggle_rows) {
            frame.events.activated = row;
        }
        pick_row(frame, row, pick_for_modifiers(frame, Pick::toggle));
    }
    if (!io.MouseDown[0]) return store_press(frame, Press::none);
    if (!compat::mouse_can_be_taken()) return;

    const bool scrolls = drag_scrolls(frame);
    const bool long_press =
        scrolls && capture == Capture::held && io.MouseDownDuration[0] >= long_press_seconds;
    if (scrolls && !still && along > across) {
        start_drag(frame);
    } else if (frame.style.reorder && (!still || long_press)) {
        start_carry(frame, row);
    }
}

}  // namespace

Index find_row(const VirtualList& list, RowKey key, Index likely) {
    if (key == no_key) return no_row;
    if (list.key(likely) == key) return likely;
    const RowRange shown = list.visible();
    for (Index row = shown.first; row < shown.end; ++row) {
        if (list.key(row % list.count()) == key) return row % list.count();
    }
    return no_row;
}

void read_scrolling_input(ListFrame& frame) {
    continue_drag(frame);
    continue_carry(frame);
    if (!frame.enabled) return;
    read_scrollbar_input(frame);
    read_wheel(frame);
    read_keys(frame);
}

void read_leftover_input(ListFrame& frame) {
    if (!frame.enabled) return;
    const ImGuiIO& io = ImGui::GetIO();
    const Press press = stored_press(frame);
    if (io.MouseClicked[0] && frame.view.contains(io.MousePos) && compat::mouse_is_over_window()) {
        begin_press(frame);
    } else if (press == Press::single || press == Press::twice) {
        continue_press(frame, press);
    }

    const Index hovered = frame.events.hovered;
    if (hovered != no_row && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
        frame.events.right_clicked = hovered;
        pick_row(frame, hovered,
                 frame.list.selection().contains(hovered) ? Pick::focus_only : Pick::replace);
    }

    // After the rows, so that a list inside one of them has the first claim.
    const ImGuiID wheel = frame.id(Part::wheel);
    const bool wanted = !shares_wheel(frame) && frame.overflows() && compat::wheel_is_over_window();
    ImGui::GetStateStorage()->SetBool(wheel, wanted && compat::claim_wheel(wheel));
}

}  // namespace uikit::imgui::detail
