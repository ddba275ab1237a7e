#include <tests/fuzz/fuzzer.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/io/json.hpp>

#include <string>

void fuzz(std::string_view input) {
    using uikit::detail::JsonDocument;
    const auto text = uikit::detail::decode_text(std::string(input), "f");
    const auto document = JsonDocument::parse(text ? *text : input, "f");
    if (!document) return;
    const std::string dump = document->root().dump();
    UIKIT_ASSERT(JsonDocument::parse(dump, "f")->root().dump() == dump, "a dump reads back");
}
