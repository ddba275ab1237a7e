#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <optional>

namespace demo {
namespace {

using namespace ui;

class MailScreen final : public Screen {
public:
    using Screen::Screen;

    void draw() override {
        draw_inbox();
        ImGui::SameLine();
        const Panel panel("letter");
        if (open_) {
            draw_letter(*open_);
        } else {
            paragraph(tr("Choose a letter to read it."));
        }
    }

    void closed() override { open_.reset(); }

private:
    void draw_inbox() {
        const Panel panel("inbox", {em(18), 0});
        const Mailbox& mail = game().mail;
        const auto entries = mail.entries();
        ImGui::BeginDisabled(std::none_of(entries.begin(), entries.end(), [&](const auto& entry) {
            return mail.has_attachments(entry);
        }));
        if (uikit::imgui::button(tr("Claim all"), {-FLT_MIN, 0})) send(ClaimAllAttachments{});
        ImGui::EndDisabled();
        {
            const Sized small(TextSize::small);
            uikit::imgui::badge(game().services.dots, "mail.attachments", {}, translator());
        }
        for (std::size_t index = entries.size(); index-- > 0;) {
            if (entries[index].attachments) draw_envelope(index);
        }
    }

    void draw_envelope(std::size_t index) {
        const Mailbox::Entry& entry = game().mail.entries()[index];
        const bool unread = game().mail.is_unread(entry);
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Selectable("##letter", open_ == index, 0, {0, em(2.6F)})) {
            open_ = index;
            send(ReadLetter{index});
        }
        ImGui::PopID();

        const ImVec2 corner = ImGui::GetItemRectMin();
        draw_icon(*ImGui::GetWindowDrawList(),
                  game().mail.has_attachments(entry) ? "chest" : "mail",
                  {corner.x + em(0.4F), corner.y + em(0.7F)}, em(1.6F),
                  unread ? color::gold : color::muted);
        draw_text({corner.x + em(2.5F), corner.y + em(0.45F)}, unread ? color::text : color::muted,
                  tr(entry.letter.subject.c_str()));
        const Sized small(TextSize::small);
        draw_text({corner.x + em(2.5F), corner.y + em(1.7F)}, color::muted,
                  tr(entry.letter.sender.c_str()));
        uikit::imgui::badge(
            game().services.dots, entry.dot,
            {.shape = uikit::imgui::BadgeShape::dot, .place = uikit::imgui::BadgePlace::inside});
    }

    void draw_letter(std::size_t index) {
        const Mailbox::Entry& entry = game().mail.entries()[index];
        heading(tr(entry.letter.subject.c_str()));
        label(tr(entry.letter.sender.c_str()), color::gold);
        ImGui::Separator();
        paragraph(tr(entry.letter.body.c_str()), color::text);
        if (!game().mail.has_attachments(entry)) return;

        ImGui::Spacing();
        label(tr("Attached"), color::muted);
        for (const uikit::Entry& stack : game().bags.inventory()[entry.attachments]) {
            amount(content(), {stack.item, stack.count});
        }
        ImGui::Spacing();
        if (primary_button(tr("Claim"), em(8, 1.8F))) send(ClaimAttachments{index});
    }

    std::optional<std::size_t> open_;
};

}  // namespace

std::unique_ptr<Screen> make_mail_screen(ScreenContext context) {
    return std::make_unique<MailScreen>(context);
}

}  // namespace demo
