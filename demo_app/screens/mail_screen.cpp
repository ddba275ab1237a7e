#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/navigation.hpp>
#include <uikit/imgui/text.hpp>

#include <algorithm>
#include <optional>
#include <vector>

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
    [[nodiscard]] bool animating() const override { return rows_.animating(); }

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

        shown_.clear();
        for (std::size_t index = entries.size(); index-- > 0;) {
            if (entries[index].attachments) shown_.push_back(index);
        }
        rows_.set_count(std::ssize(shown_));
        rows_.set_row_size(em(3));
        const uikit::imgui::ListEvents events = uikit::imgui::list(
            "letters", rows_, [this](uikit::Index row) { draw_envelope(letter_in(row)); });
        start_focus_here();
        if (events.clicked != uikit::no_row) open(letter_in(events.clicked));
        if (events.activated != uikit::no_row) open(letter_in(events.activated));
        offers_claim_ = events.activated != uikit::no_row;
    }

    [[nodiscard]] std::size_t letter_in(uikit::Index row) const {
        return shown_[static_cast<std::size_t>(row)];
    }

    void open(std::size_t index) {
        open_ = index;
        send(ReadLetter{index});
    }

    /// Its badge counts 1 while it is unread and 1 for its gift. The menu's is their sum.
    void draw_envelope(std::size_t index) const {
        const Mailbox::Entry& entry = game().mail.entries()[index];
        const bool unread = game().mail.is_unread(entry);
        ImGui::Dummy(ImGui::GetContentRegionAvail());
        const ImVec2 corner = ImGui::GetItemRectMin();
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        if (open_ == index || ImGui::IsItemHovered()) {
            canvas.AddRectFilled(corner, ImGui::GetItemRectMax(),
                                 open_ == index ? color::chosen : color::raised, em(0.3F));
        }
        draw_icon(canvas, game().mail.has_attachments(entry) ? "chest" : "mail",
                  {corner.x + em(0.4F), corner.y + em(0.7F)}, em(1.6F),
                  unread ? color::gold : color::muted);
        draw_text({corner.x + em(2.5F), corner.y + em(0.45F)}, unread ? color::text : color::muted,
                  tr(entry.letter.subject.c_str()));
        const Sized small(TextSize::small);
        draw_text({corner.x + em(2.5F), corner.y + em(1.7F)}, color::muted,
                  tr(entry.letter.sender.c_str()));
        uikit::imgui::badge(game().services.dots, entry.dot,
                            {.place = uikit::imgui::BadgePlace::inside}, translator());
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
        if (offers_claim_) uikit::imgui::focus_item();
    }

    std::vector<std::size_t> shown_;  // the letter of each row
    uikit::VirtualList rows_{{.spacing = 4}};
    std::optional<std::size_t> open_;
    bool offers_claim_ = false;  // Enter has just opened the letter
};

}  // namespace

std::unique_ptr<Screen> make_mail_screen(ScreenContext context) {
    return std::make_unique<MailScreen>(context);
}

}  // namespace demo
