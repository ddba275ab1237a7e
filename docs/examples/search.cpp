#include <uikit/list/sorted_view.hpp>
#include <uikit/search/search_query.hpp>

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

int main() {
    const std::vector<std::string> names{"Épée rouillée", "Iron sword", "ガード", "カート"};

    uikit::SortedView view(
        {.count = names.size(), .text = [&](std::size_t i) { return names[i]; }});
    view.search("epee");
    std::printf("%s\n", names[view.item(0)].c_str());

    const uikit::SearchQuery query("かーと");
    for (const std::string& name : names) {
        if (query.matches(name)) std::printf("%s\n", name.c_str());
    }
}
