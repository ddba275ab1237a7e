#include <uikit/list/grouped_view.hpp>
#include <uikit/list/paged_rows.hpp>
#include <uikit/list/tree_view.hpp>
#include <uikit/list/virtual_list.hpp>

#include <cstddef>
#include <cstdio>
#include <map>
#include <numeric>
#include <string>
#include <vector>

using uikit::Index;
using uikit::RowKey;

namespace {

struct Letter {
    RowKey id = 0;
    int day = 0;
    std::string subject;

    friend bool operator==(const Letter&, const Letter&) = default;
};

void show_mail_by_day() {
    std::vector<Letter> mail{{1, 7, "Welcome"}, {2, 8, "Your reward"}};
    uikit::VirtualList list({.selection = uikit::SelectionMode::single});

    uikit::SortedView view(
        {.count = mail.size(), .key = [&](std::size_t i) { return mail[i].id; }});
    view.sort_by_key([&](std::size_t i) { return mail[i].subject; });
    view.group_by([&](std::size_t i) { return -mail[i].day; });  // the latest day first
    uikit::GroupedView days(view);
    list.show(days);

    list.selection().pick(1);
    view.replace(mail, {{3, 8, "A gift"}, {1, 7, "Welcome"}, {2, 8, "Your reward"}});
    for (Index row = 0; row < list.count(); ++row) {
        if (const auto item = days.find_item(row)) {
            std::printf("%s %s\n", list.selection().contains(row) ? ">" : " ",
                        mail[*item].subject.c_str());
        } else {
            std::printf("Day %d\n", static_cast<int>(-days.group(row).value_or(0)));
        }
    }
}

/// Stands in for the game's clock, in seconds.
double now() {
    static double seconds = 0;
    return seconds += 0.001;
}

void sort_over_frames() {
    std::vector<int> prices(100'000);
    std::iota(prices.begin(), prices.end(), 1);
    uikit::VirtualList list;

    double deadline = 0;
    uikit::SortedView view({.count = prices.size(), .has_time = [&] { return now() < deadline; }});
    list.show(view);
    view.sort_by_key([&](std::size_t i) { return prices[i]; }, {.descending = true});

    int frames = 0;
    for (; view.busy(); ++frames) {
        deadline = now() + 0.002;  // at the start of each frame
        list.advance(1.0 / 60);    // imgui::list calls this for you
    }
    std::printf("%d is first, after %s\n", prices[view.item(0)],
                frames > 1 ? "several frames" : "one frame");
}

void show_quest_tree() {
    std::map<RowKey, std::vector<RowKey>> steps{{uikit::tree_root, {1, 2}}, {1, {10, 11}}};
    uikit::VirtualList list;

    uikit::TreeView tree(
        {.child_count = [&](RowKey node) { return steps[node].size(); },
         .child = [&](RowKey node, Index i) { return steps[node][static_cast<std::size_t>(i)]; }});
    list.show(tree);
    tree.set_open(0, true);

    steps[1].push_back(12);
    tree.inserted(1, 2);  // into node 1, as its third child

    for (Index row = 0; row < list.count(); ++row)
        std::printf("%*s%d\n", 2 * tree[row].depth, "", static_cast<int>(tree[row].key));
}

void show_leaderboard() {
    std::vector<uikit::PageRequest> sent;

    uikit::VirtualList list({.count = 5'000'000});
    uikit::PagedRows<std::string> names(
        list, {.request = [&](const uikit::PageRequest& page) { sent.push_back(page); }});

    list.set_viewport(300, 400);
    list.scroll_to(3'000'000, uikit::Align::center);
    list.advance(1.0 / 60);
    for (const uikit::PageRequest& page : sent) {
        std::printf("asked for %d\n", static_cast<int>(page.first));
        const std::vector<std::string> answer(50, "Ada");
        names.receive(page, answer);  // or names.fail(page)
    }
    const Index row = 3'000'000;
    const std::string* name = names.find(row);  // null until its page arrives
    std::puts(name != nullptr ? name->c_str() : "...");
}

}  // namespace

int main() {
    show_mail_by_day();
    sort_over_frames();
    show_quest_tree();
    show_leaderboard();
}
