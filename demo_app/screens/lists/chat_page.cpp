#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/random.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/task/wait.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <string>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;

/// Rows of uneven height. It stays at the newest, and loads older ones as you near the top.
/// Row 0 says how the history stands, and the messages follow it.
class ChatPage final : public Screen {
public:
    explicit ChatPage(ScreenContext context) : Screen(context), tasks_(context.tasks, "chat") {
        for (Index i = 0; i < page_size; ++i) append(invent(oldest_ + i));
        paging_ = rows_.subscribe<uikit::NearEdge>([this](uikit::NearEdge reached) {
            if (reached.edge == uikit::Edge::start && oldest_ > 1 && tasks_.empty()) {
                tasks_.start("history", load_history());
            }
        });
    }

    void draw() override {
        rows_.set_row_size(em(4));
        uikit::imgui::list("messages", rows_, [this](Index row) { draw_row(row); },
                           {.size = {0, -ImGui::GetFrameHeightWithSpacing()}});
        draw_composer();
    }

    [[nodiscard]] bool animating() const override { return rows_.animating() || !tasks_.empty(); }

private:
    static constexpr Index page_size = 25;

    struct Message {
        Index number = 0;
        const char* author = "";
        std::vector<const char*> sentences{};  ///< Of an invented message, to translate.
        std::string typed{};
        bool own = false;
    };

    static Message invent(Index number) {
        constexpr std::array authors{uikit::translatable("Scout"), uikit::translatable("Healer"),
                                     uikit::translatable("Smith"), uikit::translatable("Archer")};
        constexpr std::array sentences{
            uikit::translatable("On my way."),
            uikit::translatable("The east gate is open again."),
            uikit::translatable("Has anyone a spare potion?"),
            uikit::translatable("We lost the bridge, so take the long road through the marsh."),
            uikit::translatable("Ore is cheap at the market today, and I would stock up before the "
                                "caravan leaves."),
            uikit::translatable("Wait for the stun to end before you charge."),
        };
        uikit::Random random(static_cast<std::uint64_t>(number));
        Message message{.number = number, .author = authors.at(random.next() % authors.size())};
        do {
            message.sentences.push_back(sentences.at(random.next() % sentences.size()));
        } while (random.below(5) < 3);
        return message;
    }

    void draw_row(Index row) {
        if (row > 0) {
            draw_message(messages_[static_cast<std::size_t>(row - 1)]);
        } else if (oldest_ > 1) {
            label(tr("Loading older messages..."), color::gold);
        } else {
            label(tr("This is the whole history."), color::muted);
        }
    }

    void draw_message(const Message& message) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float room = ImGui::GetContentRegionAvail().x - em(0.4F);
        words_ = message.typed;
        for (const char* sentence : message.sentences) words_.append(tr(sentence)) += ' ';
        const float wrap = room * 0.7F;
        const ImVec2 size = ImGui::CalcTextSize(words_.c_str(), nullptr, false, wrap);
        const ImVec2 bubble{std::max(size.x, em(6)) + em(1.2F), size.y + em(1.9F)};
        const float left = corner.x + (message.own ? room - bubble.x : 0);

        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.AddRectFilled({left, corner.y}, {left + bubble.x, corner.y + bubble.y},
                             message.own ? with_alpha(color::blue, 0.3F) : color::raised, em(0.4F));
        canvas.AddText(nullptr, 0, {left + em(0.6F), corner.y + em(1.4F)}, color::text,
                       words_.c_str(), nullptr, wrap);
        ImGui::SetCursorScreenPos({left + em(0.6F), corner.y + em(0.45F)});
        {
            const Sized small(TextSize::small);
            ImGui::TextDisabled("%s #%s", tr(message.author), Grouped(message.number).c_str());
        }
        ImGui::SetCursorScreenPos(corner);
        ImGui::Dummy({room, bubble.y});  // the row is as tall as what it lays out
    }

    void draw_composer() {
        ImGui::SetNextItemWidth(-em(18));
        const bool entered =
            ImGui::InputTextWithHint("##say", tr("Say something"), draft_.data(), draft_.size(),
                                     ImGuiInputTextFlags_EnterReturnsTrue);
        if (entered) ImGui::SetKeyboardFocusHere(-1);
        ImGui::SameLine();
        if ((primary_button(tr("Send")) || entered) && draft_[0] != '\0') {
            append({.number = next_number(),
                    .author = uikit::translatable("You"),
                    .typed = draft_.data(),
                    .own = true});
            draft_[0] = '\0';
            rows_.scroll_to(rows_.count() - 1, uikit::Align::end, 0.3F);
        }
        ImGui::SameLine();
        if (uikit::imgui::button(tr("20 arrive at once"))) {
            for (int i = 0; i < 20; ++i) append(invent(next_number()));
        }
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Clear"))) {
            tasks_.cancel_all();
            messages_.clear();
            oldest_ = 1;
            rows_.set_count(1);
        }
    }

    [[nodiscard]] Index next_number() const { return oldest_ + std::ssize(messages_); }

    void append(Message message) {
        messages_.push_back(std::move(message));
        rows_.insert(rows_.count());
    }

    uikit::Task<> load_history() {
        co_await uikit::delay(0.5, uikit::TaskClock::real);  // stands for a server's answer
        for (Index i = 0; i < page_size; ++i) messages_.push_front(invent(--oldest_));
        rows_.insert(1, page_size);
    }

    std::deque<Message> messages_;
    std::string words_;  // of the message being drawn
    Index oldest_ = 20 * page_size + 1;
    uikit::VirtualList rows_{{.count = 1,
                              .spacing = 6,
                              .measured = true,
                              .follow_end = true,
                              .near_rows = 3,
                              .loading_rows = 1,
                              .rest_at_end = true,
                              .motion_seconds = 0.2F,
                              .overscroll = true}};
    std::array<char, 1024> draft_{};
    uikit::Subscription paging_;
    uikit::TaskScope tasks_;
};

}  // namespace

std::unique_ptr<Screen> make_chat_page(ScreenContext context) {
    return std::make_unique<ChatPage>(context);
}

}  // namespace demo
