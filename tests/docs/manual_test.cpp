#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

/// Without their indentation.
std::vector<std::string> lines_of(const fs::path& file) {
    std::vector<std::string> lines;
    std::istringstream text(test::read(file.string()));
    for (std::string line; std::getline(text, line);) {
        lines.push_back(line.substr(std::min(line.find_first_not_of(' '), line.size())));
    }
    return lines;
}

std::vector<fs::path> manual_pages() {
    std::vector<fs::path> pages{test::source_file("README.md"),
                                test::source_file("CONTRIBUTING.md")};
    for (const fs::directory_entry& entry : fs::directory_iterator(test::source_file("docs"))) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    return pages;
}

/// `fence` is the opening line of the code block that holds `line`, or empty for prose.
void each_line(const auto& visit) {
    for (const fs::path& page : manual_pages()) {
        std::string fence;
        for (const std::string& line : lines_of(page)) {
            if (line.starts_with("```")) {
                fence = fence.empty() ? line : "";
            } else {
                visit(page, fence, line);
            }
        }
    }
}

}  // namespace

TEST_CASE("every line of C++ in the manual is in a file that the tests compile") {
    std::set<std::string> compiled{""};
    for (const char* folder : {"docs/examples", "tests"}) {
        for (const auto& entry : fs::recursive_directory_iterator(test::source_file(folder))) {
            if (!entry.path().extension().string().ends_with("pp")) continue;
            for (std::string& line : lines_of(entry.path())) compiled.insert(std::move(line));
        }
    }
    each_line([&](const fs::path& page, const std::string& fence, const std::string& line) {
        if (fence == "```cpp") CHECK_MESSAGE(compiled.contains(line), page.string(), ": ", line);
    });
}

TEST_CASE("every link in the manual leads to a file") {
    each_line([](const fs::path& page, const std::string& fence, const std::string& line) {
        for (std::size_t at = 0; fence.empty() && (at = line.find("](", at)) != line.npos;) {
            at += 2;
            const std::string target = line.substr(at, line.find_first_of(")#", at) - at);
            if (target.starts_with("https://")) continue;
            CHECK_MESSAGE(fs::exists(page.parent_path() / target), page.string(), ": ", target);
        }
    });
}

TEST_CASE("the README lists every page") {
    const std::string readme = test::read(test::source_file("README.md"));
    for (const fs::path& page : manual_pages()) {
        if (page.filename() == "README.md") continue;
        CHECK_MESSAGE(readme.find(page.filename().string() + ')') != readme.npos, page.string());
    }
}

TEST_CASE("every public header states its rule for threads") {
    for (const char* library : {"uikit", "sim_bridge"}) {
        for (auto entry = fs::recursive_directory_iterator(test::source_file(library));
             entry != fs::recursive_directory_iterator(); ++entry) {
            const fs::path name = entry->path().filename();
            if (name == "detail" || name == "tool" || name == "cli")
                entry.disable_recursion_pending();
            if (name.extension() != ".hpp") continue;
            const std::string text = test::read(entry->path().string());
            CHECK_MESSAGE(
                (text.find(" thread") != text.npos || text.find("// Threads: ") != text.npos),
                entry->path().string());
        }
    }
}
