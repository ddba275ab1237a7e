#include <tests/limits/capped.hpp>
#include <uikit/core/message.hpp>
#include <uikit/red_dot/dot_file.hpp>

namespace {

using test::Containing;
using test::mib;
using uikit::detail::concat;

struct DotFiles : test::Capped {
    /// The value of the collection `0.0`, or the refusal.
    [[nodiscard]] std::string load_file(const std::string& path) const {
        return call(512, [&] {
            uikit::RedDots dots;
            const uikit::Dot mail = dots.add_module("mail", [] { return 3; });
            uikit::DotFile file(dots);
            if (const auto loaded = file.load(path); !loaded) return test::outcome(loaded);
            dots.flush();
            dots.mark_dirty(mail);
            dots.flush();
            return concat(dots.value(dots.find("0.0")), " from ",
                          dots.why(dots.find("0.0")).size());
        });
    }
    [[nodiscard]] std::string load(test::Pieces collections) const {
        collections.emplace(collections.begin(), R"({"collections":{)");
        collections.emplace_back(R"("last":[]}})");
        return load_file(write("dots.json", collections));
    }
};

/// Each collection watches `fan` of the next layer's, so the ways down multiply.
test::Pieces layers_of(int layers, int width, int fan) {
    std::string text;
    for (int node = 0; node < layers * width; ++node) {
        const int layer = node / width;
        text += concat('"', layer, '.', node % width, R"(":["mail")");
        for (int i = 0; i < fan && layer + 1 < layers; ++i) {
            text += concat(",\"", layer + 1, '.', (node + i) % width, '"');
        }
        text += "],";
    }
    return {text};
}

}  // namespace

TEST_CASE_FIXTURE(DotFiles, "stacked diamonds of dots load, up to the limit on depth") {
    CHECK(load(layers_of(64, 2, 2)) == "3 from 1");
    CHECK(load(layers_of(65, 2, 2)) == Containing{"more than 64 deep"});
    CHECK(load_file(endless_file()) == Containing{"limit of 16777216 bytes"});
}

TEST_CASE_FIXTURE(DotFiles, "a long name is not repeated for each cycle that it is in") {
    const std::string name(mib / 2, 'x');
    CHECK(load({{"\"a\":[\"" + name + "\"],\"" + name + "\":["},
                {R"("c$",)", 1000},
                R"("mail"],)",
                {R"("c$":["a"],)", 1000}}) == Containing{"this makes a cycle"});
}

TEST_CASE_FIXTURE(DotFiles,
                  "a dot file's counts stop at their limits" * doctest::test_suite("soak")) {
    CHECK(load(layers_of(64, 156, 18)) == "3 from 1");
    CHECK(load(layers_of(64, 156, 19)) == Containing{"limit of 200000 values"});
    CHECK(load(layers_of(1, 9999, 0)) == "3 from 1");
    CHECK(load(layers_of(1, 10'000, 0)) == Containing{"the limit is 10000"});
    CHECK(load({R"("0.0":["mail"],")", {"x", 16 * mib - 100}, R"(":[],)"}) == "3 from 1");
}
