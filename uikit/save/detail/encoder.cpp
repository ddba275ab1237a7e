#include <uikit/save/detail/encoder.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/json.hpp>
#include <uikit/save/detail/stray_bytes.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace uikit::detail {

void SaveEncoder::flush() {
    text_.append(buffer_.data(), std::exchange(buffered_, 0));
}

void SaveEncoder::raw(std::string_view text) {
    flush();
    text_ += text;
    comma_is_due_ = false;
}

void SaveEncoder::expect(std::size_t bytes) {
    const std::size_t needed = text_.size() + buffer_.size() + bytes;
    if (needed > text_.capacity()) text_.reserve(std::max(needed, 2 * text_.capacity()));
}

std::string SaveEncoder::take_text() {
    flush();
    return std::move(text_);
}

inline void SaveEncoder::begin_value() {
    if (buffer_.size() - buffered_ < max_short_value + 8) flush();
    if (std::exchange(comma_is_due_, true)) {
        buffer_[buffered_++] = ',';
        ++value_count_;
    }
}

template <class Number>
void SaveEncoder::spell(Number number) {
    begin_value();
    char* const first = buffer_.data() + buffered_;
    buffered_ +=
        static_cast<std::size_t>(std::to_chars(first, first + max_short_value, number).ptr - first);
}

void SaveEncoder::flag(bool value) {
    checksum_.flag(value);
    begin_value();
    const std::string_view word = value ? "true" : "false";
    buffered_ += word.copy(buffer_.data() + buffered_, word.size());
}

void SaveEncoder::whole(std::int64_t number) {
    checksum_.whole(number);
    spell(number);
}

void SaveEncoder::real(double number) {
    if (!std::isfinite(number)) return refuse("JSON cannot hold NaN or infinity");
    checksum_.real(number);
    begin_value();
    char* const first = buffer_.data() + buffered_;
    char* last = std::to_chars(first, first + max_short_value, number).ptr;
    if (std::none_of(first, last, [](char c) { return c == '.' || c == 'e'; })) {
        last = std::copy_n(".0", 2, last);  // or it would load as an integer
    }
    buffered_ += static_cast<std::size_t>(last - first);
}

void SaveEncoder::text(std::string_view bytes) {
    begin_value();
    if (bytes.size() > max_short_value) return awkward_text(bytes);
    char* out = buffer_.data() + buffered_;
    *out++ = '"';
    for (const char c : bytes) {
        if (c < ' ' || c > '~' || c == '"' || c == '\\') return awkward_text(bytes);
        *out++ = c;
    }
    *out = '"';
    buffered_ += bytes.size() + 2;
    checksum_.text(bytes);
}

void SaveEncoder::awkward_text(std::string_view bytes) {
    const std::string escaped = has_stray_bytes(bytes) ? escape_bytes(bytes) : std::string();
    if (!escaped.empty()) bytes = escaped;
    checksum_.text(bytes);
    flush();
    const auto needs_backslash = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
    if (std::ranges::any_of(bytes, needs_backslash)) {
        text_ += nlohmann::json(bytes).dump();
    } else {
        ((text_ += '"') += bytes) += '"';
    }
}

void SaveEncoder::key(std::string_view bytes) {
    text(bytes);
    buffer_[buffered_++] = ':';
    comma_is_due_ = false;
}

inline void SaveEncoder::open(char bracket) {
    if (++depth_ > max_data_depth)
        refuse(concat("values nest more than ", max_data_depth, " deep"));
    begin_value();
    buffer_[buffered_++] = bracket;
    ++value_count_;
    comma_is_due_ = false;
}

void SaveEncoder::close(char bracket) {
    --depth_;
    if (buffered_ == buffer_.size()) flush();
    buffer_[buffered_++] = bracket;
    comma_is_due_ = true;
}

void SaveEncoder::begin_list(std::size_t size) {
    checksum_.list(size);
    open('[');
}

void SaveEncoder::begin_object(std::size_t size) {
    checksum_.object(size);
    open('{');
}

void SaveEncoder::refuse(std::string cause) {
    if (!fault_) fault_ = Fault{"", std::move(cause)};
}

void SaveEncoder::written_by(CallbackRef<void(SaveWriter)> write) {
    SectionCopy copy;
    write(copy.writer());
    value(copy.data, copy);
}

void SaveEncoder::section(std::string_view name, const SectionCopy& copy) {
    checksum_.version(copy.version);
    key(name);
    raw(concat(R"({"version":)", copy.version, R"(,"data":)"));
    value(copy.data, copy);
    raw("}");
}

void SaveEncoder::value(const nlohmann::json& json, const SectionCopy& copy) {
    switch (json.type()) {
        case nlohmann::json::value_t::null:
            checksum_.null();
            begin_value();
            buffered_ += std::string_view("null").copy(buffer_.data() + buffered_, 4);
            return;
        case nlohmann::json::value_t::boolean: return flag(json.get<bool>());
        case nlohmann::json::value_t::number_integer: return whole(json.get<std::int64_t>());
        case nlohmann::json::value_t::number_unsigned:
            checksum_.whole(json.get<std::uint64_t>());
            return spell(json.get<std::uint64_t>());
        case nlohmann::json::value_t::number_float: return real(json.get<double>());
        case nlohmann::json::value_t::string: return text(json.get_ref<const std::string&>());
        case nlohmann::json::value_t::object:
            return members(json.get_ref<const nlohmann::json::object_t&>(), copy);
        case nlohmann::json::value_t::array: {
            const auto& list = json.get_ref<const nlohmann::json::array_t&>();
            begin_list(list.size());
            for (std::size_t index = 0; index < list.size() && !fault_; ++index) {
                value(list[index], copy);
                if (fault_) fault_->path.insert(0, concat('[', index, ']'));
            }
            return end_list();
        }
        default: break;
    }
    if (const DeferredValue* deferred = copy.deferred_at(json)) {
        return deferred->encode ? deferred->encode(*this) : written_by(deferred->write);
    }
    const bool is_refusal = json.is_binary() && json.get_binary().subtype() ==
                                                    static_cast<std::uint8_t>(Placeholder::refusal);
    refuse(is_refusal ? std::string(json.get_binary().begin(), json.get_binary().end())
                      : "JSON cannot hold binary data");
}

void SaveEncoder::members(const nlohmann::json::object_t& object, const SectionCopy& copy) {
    begin_object(object.size());
    each_in_file_order(object, [&](const std::string& name, const nlohmann::json& member) {
        if (fault_) return;
        key(name);
        value(member, copy);
        if (fault_) fault_->path.insert(0, json_path_step(name));
    });
    end_object();
}

}  // namespace uikit::detail
