#pragma once

#include <map>
#include <string>
#include <vector>

namespace tables_test {

/// A ZIP archive of these files, by name.
std::string zip_of(const std::map<std::string, std::string>& parts);

struct TestSheet {
    std::string name = "Items";
    std::string rows{};   ///< What goes inside `<sheetData>`.
    std::string after{};  ///< What follows it.
    bool hidden = false;
};

/// Style 1 is a built-in date, and styles from 2 on are `formats`.
struct TestWorkbook {
    std::vector<TestSheet> sheets{};
    std::string strings{};
    std::vector<std::string> formats{};
    bool from_1904 = false;
    std::string calculation{};  ///< The attributes of `<calcPr>`.

    [[nodiscard]] std::map<std::string, std::string> parts() const;
    [[nodiscard]] std::string bytes() const { return zip_of(parts()); }
};

/// A `<row>` of cells with no addresses. One that starts with `<` is taken as XML, one that starts
/// with a digit as a number, and any other as an inline string.
std::string sheet_row(int number, const std::vector<std::string>& cells);

}  // namespace tables_test
