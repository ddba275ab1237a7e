#pragma once

#include <uikit/core/result.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Schemas are plain values, which any thread may load or copy.

namespace uikit::tables {

/// What a column's cells are read as.
enum class Type : std::uint8_t {
    any,      ///< Whatever the file says: its `##type` row, or else each cell's own type.
    integer,  ///< Exact, to 64 bits.
    number,
    boolean,
    text,
    enumeration,  ///< One of `Column::values`.
    date,         ///< With an optional time of day, and no time zone.
    reference,    ///< The key of a row in the table `Column::target`.
};

/// A default or a bound: `1`, `0.5`, `true`, `"2024-03-15"`, `"fire|ice"`.
struct Literal {
    Literal() = default;
    // NOLINTBEGIN(google-explicit-constructor): a schema is written `.min = 1`
    Literal(std::string value) : text(std::move(value)) {}
    Literal(const char* value) : text(value) {}
    Literal(double value);
    template <std::integral Whole>
    Literal(Whole value) : text(std::to_string(+value)) {}
    // NOLINTEND(google-explicit-constructor)

    explicit operator bool() const noexcept { return text.has_value(); }

    std::optional<std::string> text{};  ///< As a cell would spell it, with a decimal point.
};

/// One column of a schema: where the file has it, and what its cells must hold.
struct Column {
    std::string name{};
    Type type = Type::any;
    bool list = false;        ///< A cell holds any number of values of `type`.
    bool required = false;    ///< The file must have the column, and no cell may be empty.
    bool unique = false;      ///< No two filled cells are equal.
    Literal default_value{};  ///< Fills empty cells, and a column that the file lacks.
    Literal min{};            ///< Inclusive, for integers, numbers and dates.
    Literal max{};
    std::vector<std::string> values{};  ///< What an enumeration allows.
    std::string target{};               ///< The name of the table that a reference points into.
    /// Headings to try after `name`, in order; list `name` here to try it later. Case, spaces, `_`
    /// and `-` never matter.
    std::vector<std::string> aliases{};
    /// The one heading to read, in place of `name` and `aliases`. The file must have it.
    std::string heading{};
    /// The characters between a list's items. If unset, the first of `|`, `;`, `,` in the cell.
    std::string separators{};
    std::string comment{};
};

/// How to read a date such as `01/02/2024`.
enum class DateOrder : std::uint8_t { detect, day_first, month_first };

/// How a file was saved. What is left unset is detected, and refused where it is ambiguous.
struct Format {
    std::string sheet{};     ///< A workbook's sheet, or the member of a JSON object with the rows.
    std::string encoding{};  ///< Such as "windows-1252". A byte order mark overrules it.
    char delimiter = 0;
    char decimal = 0;  ///< '.' or ','.
    DateOrder date_order = DateOrder::detect;
    std::uint32_t header_row = 0;  ///< The row of column names: from 1, as a spreadsheet counts.
    std::uint32_t first_data_row = 0;  ///< Rows between the header and this one are skipped.
    std::uint32_t last_data_row =
        0;  ///< Rows below this one are skipped, and none is taken for totals.
    /// A row that starts with this text, such as "#", is skipped. With "", no row is a comment.
    std::optional<std::string> comment_mark{};
};

/// What to do with a file's columns that the schema does not name.
enum class OtherColumns : std::uint8_t {
    ignore,
    keep,    ///< Adds them after the schema's columns, as `Type::any`.
    refuse,  ///< Catches a misspelt heading. Headings that start with `#` are allowed.
};

/// What a table must hold. A schema with no columns keeps all that the file has.
struct Schema {
    std::string name{};  ///< What references and `TableSet` call the table.
    std::string file{};  ///< The file that `load_tables` reads, relative to its folder.
    std::string key{};   ///< The column that identifies a row: required, unique and indexed.
    std::vector<Column> columns{};
    /// Groups of columns whose values, taken together, no two rows share.
    std::vector<std::vector<std::string>> unique_together{};
    OtherColumns other_columns = OtherColumns::ignore;
    Format format{};
    std::string comment{};
};

/// Reads a schema file that describes one table. What the file leaves out is taken from `base`,
/// column by column, so a user's file need only name the sheet and the headings that differ.
Result<Schema> load_schema(std::string_view path, const Schema& base = {});

/// Reads a schema file that describes one table or several.
Result<std::vector<Schema>> load_schemas(std::string_view path);

/// As `load_schema`, for a file that the game has read itself. `name` stands for the file's path in
/// messages, and names a table that has no name.
Result<Schema> parse_schema(std::string_view bytes, std::string_view name, const Schema& base = {});

/// As `load_schemas`, for a file that the game has read itself. Messages call it `name`.
Result<std::vector<Schema>> parse_schemas(std::string_view bytes, std::string_view name);

}  // namespace uikit::tables
