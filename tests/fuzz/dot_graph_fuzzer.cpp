#include <tests/fuzz/fuzzer.hpp>
#include <uikit/red_dot/dot_file.hpp>

#include <string>

// The input is a series of files, parted by form feeds, each loaded over the one before.
void fuzz(std::string_view input) {
    uikit::RedDots dots;
    const uikit::Dot mail = dots.add_module("mail", [] { return 1; });
    dots.add_module("friends", {.switch_bit = 3}, [] { return 2; });
    dots.add_collection("menu", {mail, dots.add_module("bag", [] { return 4; })});
    dots.flush();

    uikit::DotFile file(dots);
    for (;;) {
        const std::size_t end = input.find('\f');
        const std::uint64_t revision = dots.revision();
        if (!file.parse(input.substr(0, end))) {
            UIKIT_ASSERT(dots.revision() == revision, "a failed load changes nothing");
        }
        dots.flush();
        for (const uikit::Dot node : dots.nodes()) {
            std::int64_t sum = 0;
            for (const uikit::DotReason& lit : dots.why(node)) sum += lit.value;
            UIKIT_ASSERT(dots.value(node) <= sum && (dots.value(node) > 0) == (sum > 0),
                         "a node counts each module below it at most once");
        }
        (void)dots.to_graphviz();
        if (end == std::string_view::npos) return;
        input.remove_prefix(end + 1);
    }
}
