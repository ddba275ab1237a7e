#include <uikit/list/sorted_view.hpp>
#include <uikit/search/natural_order.hpp>
#include <uikit/search/search_query.hpp>

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

struct Item {
    std::string name;
    std::string pinyin{};
};

int main() {
    const std::vector<Item> items{{"Épée 10"}, {"épée 2"}, {"铁矿", "tiekuang tk"}, {"カート"}};

    uikit::SortedView view({.count = items.size(),
                            .text = [&](std::size_t i) { return items[i].name; },
                            .keywords = [&](std::size_t i) { return items[i].pinyin; }});
    view.sort_by_key([&](std::size_t i) { return uikit::natural_key(items[i].name); });
    view.search("epee");  // épée 2, then Épée 10
    std::printf("%s\n", items[view.item(0)].name.c_str());
    view.search("tk");
    std::printf("%s\n", items[view.item(0)].name.c_str());

    const uikit::SearchQuery query("かーと");
    for (const Item& item : items) {
        if (query.matches(item.name)) std::printf("%s\n", item.name.c_str());
    }
}
