#pragma once

#include <uikit/tables/detail/grid.hpp>
#include <uikit/text/decimal.hpp>

#include <optional>
#include <string>

// Sheets in the form of Luban, github.com/focus-creative-games/luban. The rules follow its
// SheetLoadUtil, DefUtil and SheetDataCreator. What it refuses is refused, and so is whatever it
// reads in a way that is not done here.

namespace uikit::tables::detail {

struct Header;

/// The most bytes in a heading with its tags, or in a type.
constexpr std::size_t longest_luban_declaration = 4096;

/// One end of a `#range`, or of what a type such as `byte` can hold.
struct LubanBound {
    Decimal value{};
    bool open = false;  ///< The value itself is outside.
};

/// What a `##type` cell says.
struct LubanType {
    std::string spelling{};  ///< For messages. Empty if the sheet has no `##type` row.
    Type type = Type::any;   ///< Of the value or of each item, if Luban has it built in.
    bool list = false;
    bool set = false;          ///< A list in which no item repeats.
    bool nullable = true;      ///< `int?`
    bool not_default = false;  ///< `int!`: 0, false and "" are refused.
    bool escapes = false;      ///< `string#escape=1`
    std::string separators{};
    std::optional<LubanBound> min{};
    std::optional<LubanBound> max{};
    std::string comment{};
    /// What Luban would read or check here and this reader cannot. The column is refused, unless
    /// the schema gives it a type or leaves it out.
    std::string unsupported{};
};

/// What a sheet's header says of one column.
struct LubanField {
    LubanType type{};
    std::string comment{};
    std::string separators{};     ///< `drops#sep=|`
    std::string default_text{};   ///< `count#default=1`
    bool non_empty = false;       ///< `!count`
    std::uint32_t width = 1;      ///< How many cells the heading covers.
    bool first = false;           ///< Luban takes the first column for the key.
    bool schema_typed = false;    ///< The schema gives the column a type, or makes it a list.
    bool schema_default = false;  ///< The schema gives the column a default.
};

/// Whether the cell starts with `##`. In the first column, that marks a row that is not data.
bool is_luban_mark(const Grid& grid, const RawCell& cell);

/// Whether a sheet that begins with `start` is Luban's, whose cells keep the spaces around them.
inline bool starts_luban_sheet(std::string_view start) {
    return start.starts_with("##") && !start.starts_with("## ");
}

/// The row of names, if the sheet is meant for Luban. `read_luban_header` may still refuse it.
std::optional<std::size_t> find_luban_names(const Grid& grid);

/// A heading without Luban's marks and tags: `drops` for `[drops#sep=|`.
std::string luban_name(std::string_view heading);

/// Turns the headings in `header.columns` into Luban's columns, and fills `header.luban_fields`.
Result<> read_luban_header(const Grid& grid, const Format& format, Header& header);

/// Fails, with no place, on a type that Luban would refuse.
Result<LubanType> parse_luban_type(std::string_view text);

/// Splits at `mark`, except where a backslash comes before it.
std::vector<std::string> split_unescaped(std::string_view text, char mark);

/// Whether `a` is the smaller number.
bool is_less(const Decimal& a, const Decimal& b);

}  // namespace uikit::tables::detail
