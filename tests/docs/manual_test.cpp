#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

using Lines = std::vector<std::string>;

/// Without their indentation.
Lines lines_of(const fs::path& file) {
    Lines lines;
    std::istringstream text(test::read(file.string()));
    for (std::string line; std::getline(text, line);) {
        lines.push_back(line.substr(std::min(line.find_first_not_of(' '), line.size())));
    }
    return lines;
}

std::vector<fs::path> manual_pages() {
    std::vector<fs::path> pages{test::source_file("README.md"), test::source_file("CHANGELOG.md"),
                                test::source_file("CONTRIBUTING.md")};
    for (const fs::directory_entry& entry : fs::directory_iterator(test::source_file("docs"))) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    return pages;
}

/// `fence` is the opening line of the code block that `line` is in or closes, or empty for prose.
void each_line(const auto& visit) {
    for (const fs::path& page : manual_pages()) {
        std::string fence;
        for (const std::string& line : lines_of(page)) {
            visit(page, fence, line);
            if (line.starts_with("```")) fence = fence.empty() ? line : "";
        }
    }
}

/// Whether `file` holds the lines of `block` in a row. A line `// ...` stands for any others, and a
/// block shows only the includes that it needs.
bool quotes(Lines block, const Lines& file) {
    std::erase_if(block, [&](const std::string& line) {
        return line.starts_with("#include") && std::ranges::find(file, line) != file.end();
    });
    auto at = file.begin();
    for (auto run = block.begin(); run != block.end();) {
        const auto gap = std::find(run, block.end(), "// ...");
        at = std::search(at, file.end(), run, gap);
        if (file.end() - at < gap - run) return false;
        at += gap - run;
        run = gap == block.end() ? gap : gap + 1;
    }
    return true;
}

/// Visits each link or picture that points into the repository, as a file and what follows its `#`.
void each_link(const auto& visit) {
    each_line([&](const fs::path& page, const std::string& fence, const std::string& line) {
        for (std::size_t at = 0; fence.empty() && (at = line.find("](", at)) != line.npos;) {
            at += 2;
            const std::string link = line.substr(at, line.find(')', at) - at);
            if (link.starts_with("https://")) continue;
            const std::size_t hash = link.find('#');
            const fs::path file = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
            visit(page, file.lexically_normal(), hash == link.npos ? "" : link.substr(hash + 1));
        }
    });
}

/// The name by which a link reaches a heading, such as `2-sort-and-search`.
std::string anchor_of(const std::string& heading) {
    std::string anchor;
    for (const char letter : heading.substr(heading.find(' ') + 1)) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == ' ' || letter == '-') anchor += '-';
        if (std::isalnum(byte) != 0) anchor += static_cast<char>(std::tolower(byte));
    }
    return anchor;
}

}  // namespace

TEST_CASE(
    "every block of C++ or Lua in the manual is a run of lines from one file that is tested") {
    std::vector<Lines> compiled;
    for (const char* folder : {"docs/examples", "tests"}) {
        for (const auto& entry : fs::recursive_directory_iterator(test::source_file(folder))) {
            const std::string extension = entry.path().extension().string();
            if (!extension.ends_with("pp") && extension != ".lua") continue;
            std::erase(compiled.emplace_back(lines_of(entry.path())), "");
        }
    }
    Lines block;
    each_line([&](const fs::path& page, const std::string& fence, const std::string& line) {
        if ((fence != "```cpp" && fence != "```lua") || line.empty()) return;
        if (line != "```") return block.push_back(line == "-- ..." ? "// ..." : line);
        CHECK_MESSAGE(
            std::ranges::any_of(compiled, [&](const Lines& file) { return quotes(block, file); }),
            page.string(), ": ", block.front());
        block.clear();
    });
}

TEST_CASE("a block may skip lines only where it says so, and keeps their order") {
    const Lines file{"a", "b", "c", "d"};
    CHECK(quotes({"b", "c"}, file));
    CHECK(quotes({"a", "// ...", "c", "d"}, file));
    CHECK_FALSE(quotes({"a", "c"}, file));
    CHECK_FALSE(quotes({"c", "// ...", "a"}, file));
}

TEST_CASE("every link in the manual leads to a file, and to its heading if it names one") {
    each_link([](const fs::path& page, const fs::path& file, const std::string& anchor) {
        REQUIRE_MESSAGE(fs::exists(file), page.string(), ": ", file.string());
        if (anchor.empty()) return;
        const auto is_target = [&](const std::string& line) {
            return line.starts_with('#') && anchor_of(line) == anchor;
        };
        CHECK_MESSAGE(std::ranges::any_of(lines_of(file), is_target), page.string(), ": #", anchor);
    });
}

TEST_CASE("the contents list every page, and every picture is on a page") {
    const fs::path docs = fs::path(test::source_file("docs")).lexically_normal();
    std::vector<fs::path> reached{docs / "README.md"};
    each_link([&](const fs::path& page, const fs::path& file, const std::string& /*anchor*/) {
        if (file.extension() != ".md" || fs::equivalent(page, reached[0])) reached.push_back(file);
    });
    for (const fs::path& folder : {docs, docs / "pictures"}) {
        for (const fs::path& file : fs::directory_iterator(folder)) {
            if (folder == docs && file.extension() != ".md") continue;
            CHECK_MESSAGE(std::ranges::find(reached, file) != reached.end(), file.string());
        }
    }
}

TEST_CASE("the manual stays short") {
    int pages = 0;
    std::ptrdiff_t words = 0;
    for (const fs::path& page : manual_pages()) {
        if (page.filename() == "CHANGELOG.md" || page.filename() == "CONTRIBUTING.md") continue;
        std::istringstream text(test::read(page.string()));
        pages += 1;
        words += std::distance(std::istream_iterator<std::string>(text), {});
    }
    CHECK(pages <= 36);
    CHECK(words <= 25'000);
}
