#include <demo_app/screens/lists/pages.hpp>
#include <demo_app/screens/screen.hpp>
#include <demo_app/ui/widgets.hpp>

#include <array>
#include <cstddef>
#include <string>

namespace demo {
namespace {

using namespace ui;

class ListsScreen final : public Screen {
public:
    using Screen::Screen;

    void draw() override {
        ImGui::SetCursorPos(em(0.25F, 0.25F));  // room for a focus ring
        for (std::size_t tab = 0; tab < tabs_.size(); ++tab) {
            if (tab > 0) ImGui::SameLine();
            if (choice_button(tr(tabs_[tab].title), tab == current_)) current_ = tab;
            if (tab == current_) start_focus_here();
        }
        Tab& tab = tabs_[current_];
        if (!tab.page) tab.page = tab.make(context());
        const Panel panel(tab.name);
        tab.page->draw();
    }

    void opened(std::string_view section) override {
        for (std::size_t tab = 0; tab < tabs_.size(); ++tab) {
            if (tabs_[tab].name == section) current_ = tab;
        }
    }

    [[nodiscard]] bool animating() const override {
        return tabs_[current_].page && tabs_[current_].page->animating();
    }

    [[nodiscard]] const char* source() const override { return tabs_[current_].source.c_str(); }

private:
    struct Tab {
        const char* name;
        const char* title;
        std::unique_ptr<Screen> (*make)(ScreenContext);
        std::unique_ptr<Screen> page{};
        std::string source = "demo_app/screens/lists/" + std::string(name) + "_page.cpp";
    };

    std::array<Tab, 9> tabs_{{
        {"endless", uikit::translatable("10^16 rows"), make_endless_page},
        {"chat", uikit::translatable("Chat"), make_chat_page},
        {"tree", uikit::translatable("Tree"), make_tree_page},
        {"groups", uikit::translatable("Groups"), make_groups_page},
        {"leaderboard", uikit::translatable("Ranks"), make_leaderboard_page},
        {"carousel", uikit::translatable("Carousel"), make_carousel_page},
        {"icons", uikit::translatable("Late icons"), make_icons_page},
        {"table", uikit::translatable("Table"), make_table_page},
        {"team", uikit::translatable("Team"), make_team_page},
    }};
    std::size_t& current_ = context().memory.of<std::size_t>("lists: tab");
};

}  // namespace

std::unique_ptr<Screen> make_lists_screen(ScreenContext context) {
    return std::make_unique<ListsScreen>(context);
}

}  // namespace demo
