#include <demo_app/screens/notices.hpp>

#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <array>

namespace demo {

using namespace ui;

Notices::Notices(ScreenContext context) : context_(context) {
    subscriptions_ += context.bus.subscribe<Toast>([this](const Toast& toast) {
        std::erase_if(toasts_, [&](const Shown& shown) { return shown.toast.text == toast.text; });
        toasts_.push_front({toast});
        if (toasts_.size() > 4) toasts_.pop_back();
    });
    subscriptions_ +=
        context.bus.subscribe<Alert>([this](const Alert& alert) { alerts_.push_back(alert); });
}

void Notices::draw() {
    draw_toasts();
    if (!alerts_.empty()) draw_alert();
}

void Notices::draw_toasts() {
    constexpr float lifetime = 4.5F;
    constexpr std::array accents{color::blue, color::green, color::red};
    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const ImVec2 padding = em(0.9F, 0.55F);
    const float wrap = em(30);

    float bottom = display.y - em(4.6F);  // clear of the buttons at the foot of a screen
    for (Shown& shown : toasts_) {
        shown.age += ImGui::GetIO().DeltaTime;
        const float alpha = std::clamp(std::min(shown.age, lifetime - shown.age) * 6, 0.0F, 1.0F);
        const char* text = shown.toast.text.c_str();
        const ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, wrap);
        bottom -= (size.y + 2 * padding.y + em(0.4F)) * std::min(1.0F, shown.age * 6);

        const ImVec2 from{(display.x + em(11) - size.x) / 2 - padding.x, bottom};
        const ImVec2 to{from.x + size.x + 2 * padding.x, from.y + size.y + 2 * padding.y};
        const ImU32 accent = accents.at(static_cast<std::size_t>(shown.toast.tone));
        canvas.AddRectFilled(from, to, with_alpha(mix(color::backdrop, accent, 0.18F), alpha),
                             em(0.4F));
        canvas.AddRect(from, to, with_alpha(accent, alpha), em(0.4F));
        canvas.AddText(nullptr, 0, {from.x + padding.x, from.y + padding.y},
                       with_alpha(color::text, alpha), text, nullptr, wrap);
    }
    std::erase_if(toasts_, [](const Shown& shown) { return shown.age >= lifetime; });
}

void Notices::draw_alert() {
    Alert& alert = alerts_.front();
    if (!ImGui::IsPopupOpen("alert")) ImGui::OpenPopup("alert");
    if (!begin_dialog("alert")) return;
    heading(alert.title, color::red);
    const std::string& text = alert.summary.empty() ? alert.cause : alert.summary;
    const float width = em(38);
    const float text_height = ImGui::CalcTextSize(text.c_str(), nullptr, false, width - em(1)).y;
    ImGui::BeginChild("cause", {width, std::min(text_height + em(0.5F), em(18))});
    paragraph(text, color::text);
    ImGui::EndChild();

    bool answered = uikit::imgui::back_pressed();
    if (alert.offers_previous_save) {
        if (primary_button(tr("Load the previous save"))) {
            context_.send(LoadPreviousSave{});
            answered = true;
        }
        ImGui::SameLine();
    }
    answered = uikit::imgui::button(tr("Continue")) || answered;
    if (ImGui::IsWindowAppearing()) uikit::imgui::focus_item();
    ImGui::SameLine();
    if (uikit::imgui::button(tr("Copy"))) ImGui::SetClipboardText(alert.cause.c_str());
    if (!alert.summary.empty()) {
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Details"))) alert.summary.clear();
    }
    if (answered) {
        alerts_.pop_front();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void draw_progress(std::string_view what, float part) {
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x / 2, em(3.5F)}, ImGuiCond_Always,
                            {0.5F, 0});
    ImGui::Begin("progress", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    label(what);
    ImGui::SameLine();
    meter(part, em(14), color::gold);
    ImGui::End();
}

}  // namespace demo
