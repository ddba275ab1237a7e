#include <uikit/tables/load.hpp>

#include <uikit/io/file.hpp>
#include <uikit/tables/detail/schema_check.hpp>
#include <uikit/tables/detail/table_builder.hpp>

#include <algorithm>
#include <map>

namespace uikit::tables {
namespace detail {
namespace {

struct TableFile {
    std::string name;
    std::string bytes;
};

// Keeps every offset within 32 bits.
Limits capped(Limits limits) {
    limits.max_file_bytes = std::min<std::uint64_t>(limits.max_file_bytes, 1U << 30U);
    limits.max_unpacked_bytes = std::min<std::uint64_t>(limits.max_unpacked_bytes, 1U << 31U);
    limits.max_rows = std::min<std::size_t>(limits.max_rows, 1U << 30U);
    limits.max_columns = std::min<std::size_t>(limits.max_columns, UINT16_MAX);
    limits.max_cells = std::min<std::size_t>(limits.max_cells, 1U << 30U);
    limits.max_problems = std::max<std::size_t>(limits.max_problems, 1);
    return limits;
}

// Every header is read before any row, because a reference takes the type of its target's key.
class SetLoader {
public:
    using Opener = CallbackRef<Result<TableFile>(const Schema&)>;

    SetLoader(std::span<const Schema> schemas, const LoadOptions& options, bool alone)
        : options_(options),
          limits_(capped(options.limits)),
          alone_(alone),
          problems_(limits_.max_problems),
          shared_(std::make_shared<std::vector<TableData>>(schemas.size())),
          tables_(*shared_),
          sheets_(schemas.size()) {
        for (std::size_t i = 0; i < schemas.size(); ++i) tables_[i].schema = schemas[i];
    }

    Result<TableSet> run(Opener open) {
        for (const TableData& table : tables_) check(table.schema);
        if (!problems_.empty()) return problems_.error();

        for (std::size_t i = 0; i < tables_.size() && !stopped_; ++i) collect(read_file(i, open));
        for (TableData& table : tables_) resolve_reference_types(table);
        for (std::size_t i = 0; i < tables_.size() && !stopped_; ++i) {
            if (sheets_[i].empty()) continue;
            collect(read_rows(std::move(sheets_[i]), tables_[i], limits_, share(i, 0.6, 0.95),
                              problems_));
        }
        if (stopped_) return problems_.error();
        for (TableData& table : tables_) link(table);
        if (!problems_.empty()) return problems_.error();
        if (!on_progress_(1)) return cancelled({});
        return TableData::publish(shared_);
    }

private:
    void collect(const Result<>& result) {
        if (!result) problems_.add(result.error());
    }

    [[nodiscard]] Progress share(std::size_t table, double from, double to) const {
        return Progress{&on_progress_, from, to}.nth(table, tables_.size());
    }

    [[nodiscard]] TableData* named(std::string_view name) const {
        const auto found =
            std::find_if(tables_.begin(), tables_.end(),
                         [&](const TableData& table) { return table.schema.name == name; });
        return found != tables_.end() ? &*found : nullptr;
    }

    void check(const Schema& schema) {
        const auto report = [&](std::optional<std::size_t> column, std::string cause) {
            std::string within =
                schema.name.empty() ? "the schema" : "schema " + in_quotes(schema.name);
            if (column) within += ", column " + in_quotes(schema.columns[*column].name);
            problems_.add({.within = std::move(within)}, std::move(cause));
        };
        for (SchemaFault& fault : check_schema(schema))
            report(fault.column, std::move(fault.cause));
        if (!alone_ && schema.name.empty()) report({}, "a table in a set needs a name");
        if (&named(schema.name)->schema != &schema) report({}, "two tables have this name");
        for (std::size_t i = 0; i < schema.columns.size(); ++i) {
            const std::string& name = schema.columns[i].target;
            if (name.empty()) continue;
            if (const TableData* target = named(name); target == nullptr && !alone_) {
                report(i, concat("there is no table named ", in_quotes(name)));
            } else if (target != nullptr && target->schema.key.empty()) {
                report(i, concat("the table ", in_quotes(name), " has no key to refer to"));
            }
        }
    }

    Result<> read_file(std::size_t index, Opener open) {
        TableData& table = tables_[index];
        Result<TableFile> file = open(table.schema);
        if (!file) return file.error();
        const Progress progress = share(index, 0, 0.6);
        if (!progress.report(0, 1)) return cancelled(file->name);
        Result<std::vector<Grid>> grids =
            read_grids(std::move(file->bytes), {file->name, table.schema, limits_, progress},
                       options_.workbooks, problems_);
        if (!grids) return grids.error();
        Result<std::vector<MatchedGrid>> matched =
            match_columns(std::move(*grids), table, problems_);
        if (!matched) return matched.error();
        sheets_[index] = std::move(*matched);
        return {};
    }

    void resolve_reference_types(TableData& table) {
        constexpr std::size_t most_hops = 16;
        for (std::size_t i = 0; i < table.columns.size(); ++i) {
            const Column* column = &table.schema.columns[i];
            if (column->type == Type::reference) table.columns[i].target = named(column->target);
            // A key can be a reference too. In a ring of those, nothing gives a type.
            for (std::size_t hops = 0; hops < most_hops && column->type == Type::reference;
                 ++hops) {
                const TableData* target = named(column->target);
                const auto key =
                    target ? column_named(target->schema, target->schema.key) : std::nullopt;
                if (key) column = &target->schema.columns[*key];
            }
            table.columns[i].type = column->type == Type::reference ? Type::any : column->type;
            if (column->type != Type::enumeration) continue;
            std::shared_ptr<const Choices>& shared = choices_[column];
            if (!shared) shared = std::make_shared<Choices>(column->values);
            table.columns[i].choices = shared;
        }
    }

    void link(TableData& table) {
        // A target whose keys could not be read has its own problem, which need not echo.
        for (ColumnData& column : table.columns) {
            if (column.target == nullptr || problems_.empty()) continue;
            const std::vector<std::size_t>& key = column.target->by_key.columns();
            if (key.empty() || !column.target->columns[key[0]].in_file) column.target = nullptr;
        }
        link_references(table, problems_);
    }

    const LoadOptions& options_;
    Limits limits_;
    bool alone_;
    bool stopped_ = false;
    Callback<bool(double)> on_progress_ = [this](double done) {
        stopped_ = stopped_ || (options_.progress && !options_.progress(done));
        return !stopped_;
    };
    Problems problems_;
    std::shared_ptr<std::vector<TableData>> shared_;
    std::vector<TableData>& tables_;
    std::vector<std::vector<MatchedGrid>> sheets_;  // for each table
    std::map<const Column*, std::shared_ptr<const Choices>> choices_;
};

Result<TableFile> open_path(std::string_view path, const LoadOptions& options) {
    Result<std::string> bytes = read_file(path, capped(options.limits).max_file_bytes);
    if (!bytes) return bytes.error();
    return TableFile{std::string(path), std::move(*bytes)};
}

Result<std::string> path_in_folder(std::string_view folder, const Schema& schema) {
    const auto path = [&](std::string_view name) { return to_path(folder) / to_path(name); };
    const auto exists = [&](std::string_view name) {
        std::error_code unreadable;
        return std::filesystem::exists(path(name), unreadable);
    };
    std::vector<std::string> found;
    if (schema.file.empty() || !exists(schema.file)) {
        for (const char* extension : {".csv", ".tsv", ".xlsx", ".json"}) {
            if (exists(schema.name + extension)) found.push_back(schema.name + extension);
        }
    }
    if (found.size() == 1) return to_utf8(path(found[0]));
    if (!schema.file.empty()) return to_utf8(path(schema.file));
    return Error(found.empty() ? ErrorCode::not_found : ErrorCode::conflict,
                 {.file = to_utf8(path(schema.name))},
                 found.empty() ? "there is no .csv, .tsv, .xlsx or .json file of this name"
                               : concat("both ", in_quotes(found[0]), " and ", in_quotes(found[1]),
                                        " are here; remove one, or set \"file\" in the schema"));
}

Result<Table> load_alone(SetLoader::Opener open, const Schema& schema, const LoadOptions& options) {
    const Result<TableSet> set = SetLoader({&schema, 1}, options, true).run(open);
    if (!set) return set.error();
    return set->all().front();
}

}  // namespace
}  // namespace detail

Result<Table> load_table(std::string_view path, const Schema& schema, const LoadOptions& options) {
    return detail::load_alone([&](const Schema&) { return detail::open_path(path, options); },
                              schema, options);
}

Result<Table> parse_table(std::string bytes, std::string_view name, const Schema& schema,
                          const LoadOptions& options) {
    return detail::load_alone(
        [&](const Schema&) { return detail::TableFile{std::string(name), std::move(bytes)}; },
        schema, options);
}

Result<TableSet> load_tables(std::string_view folder, std::span<const Schema> schemas,
                             const LoadOptions& options) {
    return detail::SetLoader(schemas, options, false)
        .run([&](const Schema& schema) -> Result<detail::TableFile> {
            const Result<std::string> path = detail::path_in_folder(folder, schema);
            if (!path) return path.error();
            return detail::open_path(*path, options);
        });
}

Result<TableSet> parse_tables(FileSource source, std::span<const Schema> schemas,
                              const LoadOptions& options) {
    return detail::SetLoader(schemas, options, false)
        .run([&](const Schema& schema) -> Result<detail::TableFile> {
            Result<std::string> bytes = source(schema);
            if (!bytes) return bytes.error();
            return detail::TableFile{schema.file.empty() ? schema.name : schema.file,
                                     std::move(*bytes)};
        });
}

}  // namespace uikit::tables
