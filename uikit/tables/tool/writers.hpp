#pragma once

#include <uikit/core/result.hpp>
#include <uikit/tables/schema.hpp>

#include <span>
#include <string>
#include <string_view>

namespace uikit::tables::tool {

/// A header with a struct for each schema, and `Tables`, which loads them all. Each reference must
/// point at one of `schemas`.
std::string generate_header(std::span<const Schema> schemas, std::string_view name_space);

/// A CSV file with no rows, that `schema` reads whole. It has a Luban header of names, types and
/// comments or, where Luban could not say the same, a row of headings with notes below it.
Result<std::string> csv_template(const Schema& schema, std::span<const Schema> all);

/// The type that a column's cells have: its own, or for a reference that of the key behind it.
Type stored_type(const Column& column, std::span<const Schema> schemas);

/// A column's comment and then its rules, in words, a sentence or more on each line.
std::string describe(const Column& column);

}  // namespace uikit::tables::tool
