#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/ui/icons.hpp>
#include <demo_app/ui/widgets.hpp>
#include <uikit/core/random.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/text.hpp>
#include <uikit/task/wait.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

namespace demo {
namespace {

using namespace ui;
using uikit::Index;

/// A team to drag into order, and a tavern to pull for new heroes. Rows arrive, leave and move.
class TeamPage final : public Screen {
public:
    explicit TeamPage(ScreenContext context) : Screen(context), tasks_(context.tasks, "tavern") {
        for (int i = 0; i < 14; ++i) team_.add(i, invent());
        for (int i = 0; i < 5; ++i) tavern_.add(i, invent());
        team_.rows.set_keys({.key_of = [this](Index row) { return team_.at(row).number; }});
        dragging_ = team_.rows.subscribe<uikit::RowDragged>(
            [this](uikit::RowDragged drag) { team_.move(drag.from, drag.to); });
        pulling_ = tavern_.rows.subscribe<uikit::PulledToRefresh>(
            [this] { tasks_.start("arrivals", await_arrivals()); });
    }

    void draw() override {
        const float width = (ImGui::GetContentRegionAvail().x - em(1)) / 2;
        ImGui::BeginGroup();
        if (uikit::imgui::button(tr("Strongest first"))) sort_team();
        ImGui::SameLine();
        label(tr("Hold a hero, then drag."), color::muted);
        draw_roster("team", team_, tr("Dismiss"), tavern_, {.size = {width, 0}, .reorder = true});
        ImGui::EndGroup();

        ImGui::SameLine(0, em(1));
        ImGui::BeginGroup();
        if (uikit::imgui::button(tr("Refresh")) && !tavern_.rows.refreshing()) {
            tavern_.rows.set_refreshing(true);
            tasks_.start("arrivals", await_arrivals());
        }
        ImGui::SameLine();
        label(tr("Pull down for new heroes."), color::muted);
        draw_roster("tavern", tavern_, tr("Hire"), team_, {.size = {width, 0}});
        ImGui::EndGroup();
    }

    [[nodiscard]] bool animating() const override {
        return team_.rows.animating() || tavern_.rows.animating();
    }

private:
    struct Hero {
        uikit::RowKey number = 0;
        const char* role = "";
        const char* icon = "";
        int power = 0;
    };

    /// Heroes and the list that shows them. Each edit changes the one, and then tells the other.
    struct Roster {
        [[nodiscard]] const Hero& at(Index row) const {
            return heroes[static_cast<std::size_t>(row)];
        }
        void add(Index row, const Hero& hero) {
            heroes.insert(heroes.begin() + row, hero);
            rows.insert(row);
        }
        void remove(Index row) {
            heroes.erase(heroes.begin() + row);
            rows.remove(row);
        }
        void move(Index from, Index to) {
            const Hero hero = at(from);
            heroes.erase(heroes.begin() + from);
            heroes.insert(heroes.begin() + to, hero);
            rows.move(from, to);
        }

        uikit::VirtualList rows;
        std::vector<Hero> heroes{};
    };

    static uikit::VirtualList hero_rows(float pull_to_refresh) {
        return uikit::VirtualList({.spacing = 4,
                                   .follow_start = true,
                                   .motion_seconds = 0.25F,
                                   .overscroll = true,
                                   .pull_to_refresh = pull_to_refresh});
    }

    Hero invent() {
        constexpr std::array<Hero, 4> kinds{
            {{.role = uikit::translatable("Scout"), .icon = "boots"},
             {.role = uikit::translatable("Healer"), .icon = "staff"},
             {.role = uikit::translatable("Smith"), .icon = "axe"},
             {.role = uikit::translatable("Archer"), .icon = "bow"}}};
        Hero hero = kinds.at(random_.next() % kinds.size());
        hero.number = ++invented_;
        hero.power = static_cast<int>(random_.between(100, 999));
        return hero;
    }

    /// Each row has a button that sends its hero to `other`. Where the order is the player's,
    /// another moves the hero up, for those who cannot drag.
    static void draw_roster(std::string_view id, Roster& roster, std::string_view action,
                            Roster& other, const uikit::imgui::ListStyle& style) {
        roster.rows.set_row_size(em(3));
        Index raised = uikit::no_row;
        const auto draw_row = [&](Index row) {
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            const ImVec2 size = ImGui::GetContentRegionAvail();
            const float height = ImGui::GetFrameHeight();
            const ImVec2 at{corner.x + size.x - em(5.6F), corner.y + (size.y - height) / 2};
            draw_hero(roster.at(row), row == roster.rows.held());
            ImGui::SetCursorScreenPos({at.x - height - em(0.4F), at.y});
            if (style.reorder && ImGui::ArrowButton("up", ImGuiDir_Up) && row > 0) raised = row;
            ImGui::SetCursorScreenPos(at);
            if (!primary_button(action, {em(5), 0})) return;
            other.add(0, roster.at(row));
            roster.remove(row);
        };
        uikit::imgui::list(id, roster.rows, draw_row, style);
        if (raised == uikit::no_row) return;
        roster.move(raised, raised - 1);
        roster.rows.scroll_to(raised - 1, uikit::Align::nearest);
    }

    static void draw_hero(const Hero& hero, bool held) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size = ImGui::GetContentRegionAvail();
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                             held ? color::hovered : color::raised, em(0.3F));
        draw_icon(canvas, hero.icon, {corner.x + em(0.6F), corner.y + em(0.5F)}, em(2),
                  rarity_color(hero.power / 200));
        draw_text({corner.x + em(3.2F), corner.y + em(0.4F)}, color::text,
                  tr("{0} #{1}", tr(hero.role), static_cast<int>(hero.number)));
        draw_text({corner.x + em(3.2F), corner.y + em(1.6F)}, color::muted,
                  tr("Power {0}", hero.power));
    }

    void sort_team() {
        team_.rows.scroll_to(0);  // where a sort leaves it
        team_.rows.rearrange([this] {
            std::ranges::stable_sort(team_.heroes, std::greater{}, &Hero::power);
            return team_.rows.count();
        });
    }

    uikit::Task<> await_arrivals() {
        co_await uikit::delay(0.8, uikit::TaskClock::real);  // stands for a server's answer
        for (int i = 0; i < 2; ++i) tavern_.add(0, invent());
        tavern_.rows.set_refreshing(false);
    }

    uikit::Random random_;
    uikit::RowKey invented_ = 0;
    Roster team_{hero_rows(0)};
    Roster tavern_{hero_rows(em(3))};
    uikit::Subscription dragging_;
    uikit::Subscription pulling_;
    uikit::TaskScope tasks_;
};

}  // namespace

std::unique_ptr<Screen> make_team_page(ScreenContext context) {
    return std::make_unique<TeamPage>(context);
}

}  // namespace demo
