#pragma once

#include <demo_app/game/language.hpp>
#include <demo_app/ui/theme.hpp>
#include <uikit/imgui/badge.hpp>

#include <array>

namespace demo::ui {

/// How the kinds of dot look on the menu and on a quest, where a reward is a quest that is done.
inline constexpr std::array<uikit::imgui::KindStyle, 2> quest_marks{{
    {uikit::DotKind::fresh, uikit::translatable("NEW"), color::blue, color::backdrop},
    {uikit::DotKind::reward, uikit::translatable("DONE"), color::green, color::backdrop},
}};

}  // namespace demo::ui
