#include <uikit/save/detail/envelope.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/io/json.hpp>
#include <uikit/save/detail/checksum.hpp>
#include <uikit/save/detail/encoder.hpp>
#include <uikit/save/detail/section_load.hpp>
#include <uikit/save/detail/stray_bytes.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

constexpr int save_format = 1;

/// However short its spelling, a value takes up to 150 bytes in a migration, so the limit on size
/// alone would let a save take tens of gigabytes.
std::uint64_t max_values(std::uint64_t max_bytes) {
    return std::max<std::uint64_t>(max_bytes / 16, 1U << 20U);
}

Error too_many_values(std::string_view file, std::uint64_t max_bytes) {
    return {ErrorCode::too_large,
            {.file = std::string(file)},
            concat("the save has more than the limit of ", max_values(max_bytes),
                   " values, which rises with SaveOptions::max_bytes")};
}

Result<> check_version(std::string_view what, std::int64_t found, int known,
                       std::string_view file) {
    if (found <= known) return {};
    return Error(ErrorCode::newer_version, {.file = std::string(file)},
                 concat("a newer version of the game wrote this save: ", what, " is ", found,
                        ", and this build knows up to ", known));
}

Result<SaveTree> parse_save(std::string_view bytes, std::string_view file, std::uint64_t max_bytes,
                            SaveTree::Progress progress) {
    auto tree = SaveTree::parse(bytes, max_values(max_bytes), progress);
    const auto failed_as = [&](ErrorCode code) { return !tree && tree.error().code() == code; };
    if (failed_as(ErrorCode::bad_data)) {
        const auto text = decode_text(std::string(bytes), file);
        if (!text) return text.error();
        if (*text != bytes) tree = SaveTree::parse(*text, max_values(max_bytes), progress);
        if (failed_as(ErrorCode::bad_data)) {
            // Only the other parser knows lines and columns.
            const auto located =
                JsonDocument::parse(*text, file, {}, [&](std::size_t) { return progress(1); });
            if (!located) return located.error();
            return Error({.file = std::string(file)},
                         "this is not plain JSON: remove its comments");
        }
    }
    if (failed_as(ErrorCode::too_large)) return too_many_values(file, max_bytes);
    return tree;
}

/// Works out the checksum of values that were parsed.
struct TreeChecksum {
    /// False if `value` nests too deep.
    bool add(const SaveValue& value, int depth) {
        switch (value.type) {
            case SaveValue::Type::null: sum.null(); return true;
            case SaveValue::Type::flag: sum.flag(value.bits != 0); return true;
            case SaveValue::Type::whole: sum.whole(value.bits); return true;
            case SaveValue::Type::negative:
                sum.whole(static_cast<std::int64_t>(value.bits));
                return true;
            case SaveValue::Type::real: sum.real(value.real); return true;
            case SaveValue::Type::text: add_text(value.text()); return true;
            case SaveValue::Type::list: sum.list(value.size); break;
            case SaveValue::Type::object: sum.object(value.size); break;
        }
        if (depth == max_data_depth) {
            too_deep = &value;
            return false;
        }
        for (const SaveValue& element : value.elements()) {
            if (!add(element, depth + 1)) return false;
        }
        return std::ranges::all_of(value.members(), [&](const SaveMember& member) {
            add_text(member.key);
            return add(member.value, depth + 1);
        });
    }

    void add_text(std::string_view text) {
        sum.text(text);
        has_escapes = has_escapes || text.find(byte_escape) != text.npos;
    }

    SaveChecksum sum;
    bool has_escapes = false;
    const SaveValue* too_deep = nullptr;
};

/// Checks the shape and the checksum, and gives the sections as `seal_save` was given them.
Result<OpenedSave> unseal_save(SaveTree tree, std::string_view file) {
    const Place place{.file = std::string(file)};
    const std::int64_t version = version_at(tree.root());
    const SaveValue* stated = tree.root().find("checksum");
    const SaveValue* found = tree.root().find("sections");
    if (version_at(tree.root(), "format") != save_format || version == 0 || !stated ||
        stated->type != SaveValue::Type::text || !found || !well_formed_sections(*found)) {
        return Error(place,
                     "this is not a save: it needs a format, a checksum, a version and sections, "
                     "with no decimal point in a version");
    }
    SaveValue sections = *found;
    TreeChecksum actual;
    actual.sum.version(version);
    for (const auto& [name, section] : sections.members()) {
        actual.sum.version(version_at(section));
        actual.add_text(name);
        const SaveValue& data = *section.find("data");
        if (actual.add(data, 0)) continue;
        return Error(
            {.file = place.file, .within = place_in_section(name, path_to(actual.too_deep, data))},
            concat("values nest more than ", max_data_depth, " deep"));
    }
    if (actual.sum.digits() != stated->text()) {
        return Error(place, "the checksum does not match: the save changed after it was written");
    }
    if (actual.has_escapes) tree.restore_stray_bytes(sections);
    return OpenedSave{std::move(tree), version, sections};
}

Result<> check_versions(const OpenedSave& save, const SaveSchema& schema, std::string_view file) {
    auto known = check_version("its version", save.version, schema.file.number, file);
    for (const auto& [name, version] : schema.sections) {
        const SaveValue* section = save.sections.find(name);
        if (known && section) {
            known = check_section_version(name, version_at(*section), version.number, file);
        }
    }
    return known;
}

}  // namespace

Result<std::string> seal_save(const SectionCopies& sections, const SaveSchema& schema,
                              std::string_view file) {
    const std::string head = concat(R"({"format":)", save_format, R"(,"checksum":")");
    SaveEncoder out;
    out.raw(concat(head, std::string(SaveChecksum::digit_count, '0'), R"(","version":)",
                   schema.file.number, R"(,"sections":{)"));
    out.checksum().version(schema.file.number);
    const std::string* last = nullptr;
    each_in_file_order(sections, [&](const std::string& name, const auto& section) {
        if (out.fault()) return;
        out.raw(last ? ",\n" : "\n");
        last = &name;
        out.section(name, *section);
    });
    if (const auto& fault = out.fault()) {
        return Error({.file = std::string(file), .within = place_in_section(*last, fault->path)},
                     fault->cause);
    }
    out.raw("\n}}\n");
    std::string text = out.take_text();
    text.replace(head.size(), SaveChecksum::digit_count, out.checksum().digits());

    if (auto small = check_save_size(text.size(), schema.max_bytes, file); !small) {
        return small.error();
    }
    // The envelope has four members, and each section is one with two of its own.
    const std::uint64_t in_envelope = 4 + std::max<std::uint64_t>(3 * sections.size(), 1);
    if (out.value_count() + in_envelope > max_values(schema.max_bytes)) {
        return too_many_values(file, schema.max_bytes);
    }
    return text;
}

Result<OpenedSave, LoadError> open_save(std::string_view bytes, const SaveSchema& schema,
                                        std::string_view file, SaveTree::Progress progress) {
    using Kind = LoadError::Kind;
    auto tree = parse_save(bytes, file, schema.max_bytes, progress);
    if (!tree) return load_error(Kind::damaged, tree.error());
    // A later format may work its checksum out differently. In ours, damage can fake a version.
    auto known = check_version("its format", version_at(tree->root(), "format"), save_format, file);
    if (!known) return load_error(Kind::newer, known.error());
    auto save = unseal_save(*std::move(tree), file);
    if (!save) return load_error(Kind::damaged, save.error());
    known = check_versions(*save, schema, file);
    if (!known) return load_error(Kind::newer, known.error());
    return *std::move(save);
}

Result<> check_save_size(std::size_t size, std::uint64_t max_bytes, std::string_view file) {
    if (size <= max_bytes) return {};
    return Error(ErrorCode::too_large, {.file = std::string(file)},
                 concat("the save is ", size, " bytes, over the limit of ", max_bytes,
                        " (SaveOptions::max_bytes)"));
}

Result<> check_section_version(std::string_view name, std::int64_t found, int known,
                               std::string_view file) {
    return check_version("the version of section " + in_quotes(name), found, known, file);
}

bool well_formed_sections(const SaveValue& sections) {
    return sections.type == SaveValue::Type::object &&
           std::ranges::all_of(sections.members(), [](const SaveMember& section) {
               return version_at(section.value) > 0 && section.value.find("data") != nullptr &&
                      section.value.size == 2;
           });
}

std::shared_ptr<const SectionCopy> copy_of_section(const SaveValue& section) {
    auto copy = std::make_shared<SectionCopy>();
    copy->version = version_at(section);
    copy->data = section.find("data")->to_json();
    return copy;
}

std::int64_t version_at(const SaveValue& object, std::string_view key) {
    const SaveValue* value = object.find(key);
    if (value == nullptr || value->type != SaveValue::Type::whole) return 0;
    return std::max<std::int64_t>(static_cast<std::int64_t>(value->bits), 0);
}

}  // namespace uikit::detail
