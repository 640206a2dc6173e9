#include "host/files/iso_time.hpp"

#include <chrono>

namespace fermigraph {
namespace {

/// Takes text from the front. After a mismatch, `valid` is false.
struct Cursor {
  std::string_view rest;
  bool valid = true;

  bool take(std::string_view any_of) {
    if (rest.empty() || !any_of.contains(rest.front())) return false;
    rest.remove_prefix(1);
    return true;
  }

  int digits(int count, int most) {
    int value = 0;
    for (int i = 0; i < count && valid; ++i) {
      const char digit = rest.empty() ? ' ' : rest.front();
      valid = take("0123456789");
      value = 10 * value + (digit - '0');
    }
    valid = valid && value <= most;
    return valid ? value : 0;
  }
};

long double time_of_day(Cursor& text) {
  long double seconds = 3600 * text.digits(2, 24);
  if (text.take(":")) seconds += 60 * text.digits(2, 59);
  if (text.take(":")) seconds += text.digits(2, 60);
  if (text.take(".,")) {
    long double unit = 1;
    do {
      unit /= 10;
      seconds += unit * text.digits(1, 9);
    } while (text.valid && text.rest.find_first_of("0123456789") == 0);
  }
  text.take(" ");
  const int sign = text.rest.starts_with('-') ? -1 : 1;
  if (text.take("+-")) {
    seconds -= sign * 3600 * text.digits(2, 23);
    if (text.take(":") || !text.rest.empty()) seconds -= sign * 60 * text.digits(2, 59);
  } else if (text.rest == "Z" || text.rest == "UTC") {
    text.rest = {};
  }
  return seconds;
}

}  // namespace

std::optional<long double> parse_iso_time(std::string_view text) {
  Cursor cursor{text};
  const std::chrono::year year(cursor.digits(4, 9999));
  if (!cursor.take("-")) return std::nullopt;
  const int month = cursor.digits(2, 12);
  const bool has_day = cursor.take("-");
  const std::chrono::year_month_day date = year / month / (has_day ? cursor.digits(2, 31) : 1);
  const long double seconds = has_day && cursor.take("T ") ? time_of_day(cursor) : 0;
  if (!cursor.valid || !cursor.rest.empty() || !date.ok()) return std::nullopt;
  return 86400.0L * std::chrono::sys_days(date).time_since_epoch().count() + seconds;
}

}  // namespace fermigraph
