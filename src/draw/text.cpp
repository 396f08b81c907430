#include "draw/text.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace gridhelm::drawing {

std::string json_string(std::string_view text) {
    std::string safe;
    for (const char letter : nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
        safe += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
    }
    return safe;
}

std::string markup_text(std::string_view text) {
    std::string safe;
    for (const char letter : nlohmann::json::parse(json_string(text)).get<std::string>()) {
        if (letter == '<' || letter == '>' || letter == '&') {
            safe += fmt::format("&#{};", int{letter});
        } else {
            safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;  // XML has no control characters.
        }
    }
    return safe;
}

std::string number_text(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text == "-0" ? "0" : text;
}

}  // namespace gridhelm::drawing
