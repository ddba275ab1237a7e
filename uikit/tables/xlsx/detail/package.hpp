#pragma once

#include <uikit/tables/detail/grid.hpp>

#include <pugixml.hpp>
#include <zip.h>

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace uikit::tables::detail {

/// The ZIP file of XML parts that a workbook is. Parts are unpacked a block at a time and parsed an
/// element at a time, because the DOM of a whole sheet is many times the size of its values.
class Package {
public:
    using Visitor = CallbackRef<Result<>(pugi::xml_node)>;
    /// How many elements a scan may visit, and how large each may be.
    struct Allowance {
        std::size_t elements;
        std::size_t bytes_each = max_cell_bytes;
    };

    /// `bytes` and `request` must outlive the package.
    static Result<Package> open(std::string_view bytes, const ReadRequest& request);

    [[nodiscard]] bool has(const std::string& part) const { return index_of(part) >= 0; }
    /// Visits each outermost element of `part` that has one of `names`, with any prefix.
    Result<> scan(const std::string& part, std::initializer_list<std::string_view> names,
                  Allowance allowance, Visitor visit);
    [[nodiscard]] Error damaged(std::string_view detail) const;

private:
    struct Discard {
        void operator()(zip_t* zip) const { zip_discard(zip); }
    };

    Package(zip_t* zip, const ReadRequest& request);
    [[nodiscard]] Error too_large(std::string_view what, std::uint64_t limit,
                                  std::string_view unit) const;
    [[nodiscard]] zip_int64_t index_of(std::string part) const;
    /// The caller closes the file.
    Result<zip_file_t*> open_part(const std::string& part);

    std::unique_ptr<zip_t, Discard> zip_;
    const ReadRequest* request_;
    std::uint64_t unpacked_ = 0;
    std::uint64_t stated_total_ = 0;
};

/// An XML name without its namespace prefix, which each generator chooses for itself.
std::string_view local_name(std::string_view name);
pugi::xml_node child_named(pugi::xml_node node, std::string_view name);
std::string_view attribute_of(pugi::xml_node node, std::string_view name);

}  // namespace uikit::tables::detail
