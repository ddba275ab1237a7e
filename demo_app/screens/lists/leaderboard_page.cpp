#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/random.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/list/paged_rows.hpp>
#include <uikit/task/wait.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;

/// Five million players, who live on a slow server that can be switched off.
class LeaderboardPage final : public Screen {
public:
    explicit LeaderboardPage(ScreenContext context)
        : Screen(context), tasks_(context.tasks, "leaderboard") {}

    void draw() override {
        if (primary_button(tr("Find me"))) rows_.scroll_to(my_row, uikit::Align::center, 0.6F);
        ImGui::SameLine();
        if (uikit::imgui::button(tr("Top"))) rows_.scroll_to(0, uikit::Align::start, 0.6F);
        ImGui::SameLine();
        ImGui::Checkbox(uikit::imgui::Label(tr("Server is down")).c_str(), &server_is_down_);
        ImGui::SameLine();
        uikit::imgui::text_disabled(tr("Pages asked for: {0}", requests_));

        rows_.set_row_size(em(1.8F));
        uikit::imgui::list("ranks", rows_, [this](Index row) { draw_row(row); });
    }

    [[nodiscard]] bool animating() const override { return rows_.animating() || scores_.busy(); }

private:
    static constexpr Index players = 5'000'000;
    static constexpr Index my_row = 3'141'591;

    struct Score {
        std::string player;
        Index points = 0;
    };

    /// Stands for the server's own table.
    static Score score_at(Index row) {
        constexpr std::array firsts{"Ash", "Bright", "Crow", "Dusk",
                                    "Elm", "Frost",  "Iron", "Wolf"};
        constexpr std::array seconds{"blade", "born", "fang", "heart", "song", "step", "ward"};
        uikit::Random random(static_cast<std::uint64_t>(row), static_cast<std::uint64_t>(row));
        std::string name = firsts.at(random.next() % firsts.size());
        name += seconds.at(random.next() % seconds.size());
        return {name + std::to_string(random.below(100)),
                2 * (players - row) + 90'000'000 / (row + 9)};
    }

    uikit::Task<> fetch(uikit::PageRequest page) {
        ++requests_;
        co_await uikit::delay(0.4, uikit::TaskClock::real);
        if (server_is_down_) {
            scores_.fail(page);
            co_return;
        }
        std::vector<Score> answer;
        for (Index row = page.first; row < page.first + page.count; ++row)
            answer.push_back(score_at(row));
        scores_.receive(page, std::move(answer));
    }

    void draw_row(Index row) const {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float y = corner.y + (ImGui::GetContentRegionAvail().y - em()) / 2;
        const auto draw_number = [&](Index number, float right, ImU32 tint) {
            const Grouped digits(number);
            draw_text({corner.x + right - text_width(digits.c_str()), y}, tint, digits.c_str());
        };
        const ImVec2 name_at{corner.x + em(7), y};
        draw_number(row + 1, em(5.5F), color::muted);
        if (const Score* score = scores_.find(row)) {
            const ImU32 tint = row == my_row ? color::gold : color::text;
            draw_text(name_at, tint, row == my_row ? std::string_view(tr("You")) : score->player);
            draw_number(score->points, em(24), tint);
        } else if (scores_.status(row) == uikit::PageStatus::failed) {
            draw_text(name_at, color::red, tr("No answer. Trying again..."));
        } else {
            ImGui::GetWindowDrawList()->AddRectFilled(name_at, {name_at.x + em(7), y + em()},
                                                      color::raised, em(0.3F));
        }
    }

    uikit::VirtualList rows_{{.count = players}};
    uikit::PagedRows<Score> scores_{rows_, {.request = [this](const uikit::PageRequest& page) {
                                        tasks_.start("page", fetch(page));
                                    }}};
    bool server_is_down_ = false;
    int requests_ = 0;
    uikit::TaskScope tasks_;
};

}  // namespace

std::unique_ptr<Screen> make_leaderboard_page(ScreenContext context) {
    return std::make_unique<LeaderboardPage>(context);
}

}  // namespace demo
