#pragma once

#include <demo_app/game/language.hpp>
#include <demo_app/ui/theme.hpp>
#include <uikit/imgui/badge.hpp>

/// How the marks of `Services::done_labels` and `Services::new_labels` look, wherever they are
/// drawn.
namespace demo::ui {

inline uikit::imgui::BadgeStyle done_mark(uikit::imgui::BadgePlace place) {
    return {
        .label = tr("DONE"), .place = place, .color = color::green, .text_color = color::backdrop};
}

inline uikit::imgui::BadgeStyle new_mark(uikit::imgui::BadgePlace place) {
    return {
        .label = tr("NEW"), .place = place, .color = color::blue, .text_color = color::backdrop};
}

}  // namespace demo::ui
