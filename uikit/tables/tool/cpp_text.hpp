#pragma once

#include <set>
#include <string>
#include <string_view>

// Designers' text in generated code. Whatever it holds, it stays a name, a string or a comment.
namespace uikit::tables::tool {

/// Hands out identifiers that are legal and distinct within one C++ scope.
class Scope {
public:
    /// `maxStack` and `Max Stack` give `max_stack`. Chinese, Japanese and Korean are kept.
    std::string snake_case(std::string_view text);
    std::string pascal_case(std::string_view text);

private:
    std::string claim(const std::string& name);

    std::set<std::string> taken_;
};

/// Whether `name` can follow `namespace`: `game` or `game::config`.
bool is_namespace_name(std::string_view name);

/// An expression, in ASCII, that converts to a `std::string` holding exactly `text`.
std::string string_literal(std::string_view text);

/// `text` as `///` lines, each after `indent` and ending in a line break.
std::string doc_comment(std::string_view text, std::string_view indent);

}  // namespace uikit::tables::tool
