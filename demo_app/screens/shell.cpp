#include <demo_app/screens/shell.hpp>

#include <demo_app/game/requests.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/marks.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace demo {

using namespace ui;

void screen_badge(const Services& services, std::string_view screen) {
    const Sized small(TextSize::small);
    uikit::imgui::badge(services.dots, services.dots.find(screen),
                        {.place = uikit::imgui::BadgePlace::inside, .kinds = quest_marks},
                        translator());
}

Shell::Shell(ScreenContext context)
    : context_(context),
      pages_(all_screens().size()),
      shown_gold_(static_cast<double>(context.game.bags.gold().get())),
      notices_(context) {
    opening_ =
        context.commands.handle<OpenScreen>([this](const OpenScreen& request) -> uikit::Result<> {
            const ScreenInfo* info = find_screen(request.screen);
            if (info == nullptr) {
                return uikit::Error(fmt::format("there is no screen {:?}", request.screen));
            }
            open(*info, request.section);
            return {};
        });
    open(all_screens().front(), {});
}

void Shell::open(const ScreenInfo& info, std::string_view section) {
    const auto index = static_cast<std::size_t>(&info - all_screens().data());
    if (index != current_) {
        pages_[current_].screen->closed();
        fade_ = 1;
    }
    current_ = index;
    just_opened_ = true;
    if (!pages_[index].screen) pages_[index].screen = info.make(context_);
    pages_[index].screen->opened(section);
}

bool Shell::drop_hidden_screen() {
    for (std::size_t index = 0; index < pages_.size(); ++index) {
        if (index != current_ && std::exchange(pages_[index].screen, nullptr)) return true;
    }
    return false;
}

bool Shell::animating() const {
    return pages_[current_].screen->animating() || notices_.animating() ||
           uikit::imgui::focus_is_moving();
}

void Shell::draw(const FrameMeter& meter) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color::backdrop);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("shell", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();

    draw_menu();
    ImGui::SameLine(0, em(0.8F));
    ImGui::BeginGroup();
    draw_title_bar();
    fade_ = ease(fade_, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1 - 0.8F * fade_);
    pages_[current_].screen->show(current().name.c_str(), {0, -em(1.1F)},
                                  std::exchange(just_opened_, false));
    ImGui::PopStyleVar();
    draw_footer(meter);
    ImGui::EndGroup();

    notices_.draw();
    ImGui::End();
}

void Shell::draw_menu() {
    const Panel panel("menu", {em(10.4F), 0}, ImGuiWindowFlags_NoScrollbar);
    icon("shield", em(1.9F), color::gold);
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.2F));
    heading("uikit", color::gold);
    ImGui::Spacing();
    for (std::size_t index = 0; index < pages_.size(); ++index) draw_menu_entry(index);

    const Sized small(TextSize::small);
    const std::array keys{tr("Arrows, d-pad: move"), tr("Enter, A: press"), tr("Esc, B: back")};
    const float line = ImGui::GetTextLineHeight() + em(0.2F);
    const float spare = ImGui::GetContentRegionAvail().y - line * static_cast<float>(keys.size());
    if (spare < 0) return;
    ImVec2 at{ImGui::GetCursorScreenPos().x + em(0.4F), ImGui::GetCursorScreenPos().y + spare};
    for (const char* text : keys) {
        draw_text(at, color::muted, text);
        at.y += line;
    }
}

void Shell::draw_menu_entry(std::size_t index) {
    const ScreenInfo& info = all_screens()[index];
    // A button that is drawn below, apart from its focus ring.
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
        ImGui::PushStyleColor(part, IM_COL32_BLACK_TRANS);
    }
    const bool pressed = ImGui::Button(uikit::imgui::Label("", info.name).c_str(),
                                       {ImGui::GetContentRegionAvail().x, em(2.2F)});
    ImGui::PopStyleColor(3);
    if (pressed) context_.send(OpenScreen{info.name});
    if (index == current_ && uikit::imgui::back_pressed()) uikit::imgui::focus_item();
    float& glow = pages_[index].glow;
    glow = ease(glow, index == current_ ? 1 : ImGui::IsItemHovered() ? 0.5F : 0);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetItemRectMin();
    canvas.AddRectFilled(corner, ImGui::GetItemRectMax(), with_alpha(color::hovered, glow),
                         em(0.35F));
    draw_icon(canvas, info.icon, {corner.x + em(0.4F), corner.y + em(0.45F)}, em(1.3F),
              mix(color::muted, color::gold, 2 * glow - 1));
    draw_text({corner.x + em(2.2F), corner.y + em(0.6F)},
              mix(color::muted, color::text, 0.4F + glow), tr(info.title));
    screen_badge(context_.game.services, info.name);
}

void Shell::draw_title_bar() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    ImGui::Dummy({1, em(2)});
    float hint_x = corner.x + em(0.9F);
    {
        const Sized sized(TextSize::heading);
        draw_text({corner.x, corner.y + em(0.25F)}, color::text, tr(current().title));
        hint_x += text_width(tr(current().title));
    }
    draw_text({hint_x, corner.y + em(0.55F)}, color::muted, tr(current().hint));

    // The purse counts up or down to its real value.
    const uikit::Count gold = context_.game.bags.gold().get();
    const double gap = (shown_gold_ - static_cast<double>(gold)) * ease(1, 0);
    shown_gold_ = static_cast<double>(gold) + gap;
    const Grouped digits(std::abs(gap) < 1 || shown_gold_ > 1e15 ? gold
                                                                 : std::llround(shown_gold_));
    const float digits_x = right - text_width(digits.c_str()) - em(0.3F);
    draw_icon(*ImGui::GetWindowDrawList(), "coin", {digits_x - em(1.6F), corner.y + em(0.4F)},
              em(1.3F), color::gold);
    draw_text({digits_x, corner.y + em(0.55F)}, color::gold, digits.c_str());
}

void Shell::draw_footer(const FrameMeter& meter) {
    if (ImGui::GetTime() >= next_reading_) {  // no faster than it can be read
        next_reading_ = ImGui::GetTime() + 0.25;
        shown_cost_ = meter.median(15);
    }
    const Sized small(TextSize::small);
    ImVec2 at = ImGui::GetCursorScreenPos();
    const float right = at.x + ImGui::GetContentRegionAvail().x - em(0.3F);
    const auto put = [&](std::string_view text, ImU32 tint, float gap) {
        draw_text(at, tint, text);
        at.x += text_width(text) + gap;
    };
    const char* own_source = pages_[current_].screen->source();
    put(own_source != nullptr ? own_source : current().source, color::blue, em(1));
    put(current().manual, color::blue, 0);

    std::array<char, 24> milliseconds{};
    fmt::format_to_n(milliseconds.data(), milliseconds.size() - 1, "{:.2f}",
                     shown_cost_.milliseconds);
    const uikit::Index rows = uikit::imgui::rows_drawn();
    const uikit::Translation cost =
        meter.counts_allocations()
            ? tr("{0} ms a frame, {1} list rows drawn, {2} allocations", milliseconds.data(), rows,
                 shown_cost_.allocations)
            : tr("{0} ms a frame, {1} list rows drawn", milliseconds.data(), rows);
    at.x = std::max(at.x + em(1), right - text_width(cost));
    put(cost, color::muted, 0);
}

}  // namespace demo
