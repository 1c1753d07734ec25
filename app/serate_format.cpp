#include "kempe/app/serate_format.hpp"

#include <optional>

#include <fmt/format.h>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

// serate gives 0.0 to what it cannot rate, and has one name for all such cases. Only the short form is kept here.
NamedRating unrated(std::optional<Status> failure) {
  explainer::Name name{"Unreadable", "O"};
  if (failure == Status::kNone) name.text = "No solution";
  if (failure == Status::kMultiple) name.text = "Several solutions";
  if (failure == Status::kTimeout) name.text = "Timeout";
  return {{}, name, name, name};
}

// The two largest units, cut off and not rounded.
std::string serate_time(double seconds) {
  const auto hundredths = static_cast<long>(100 * seconds);
  const long minutes = hundredths / 6000;
  if (minutes == 0) return fmt::format("{}.{:02}s", hundredths / 100, hundredths % 100);
  if (minutes < 60) return fmt::format("{}m{:02}s", minutes, hundredths / 100 % 60);
  const long hours = minutes / 60;
  return hours < 24 ? fmt::format("{}h{:02}m", hours, minutes % 60) : fmt::format("{}d{:02}h", hours / 24, hours % 24);
}

// False if there is no such field.
bool add_serate_field(std::string& text, char code, const SerateEntry& entry, const NamedRating& rating) {
  const auto add = [&](std::string_view field) {
    text += field;
    return true;
  };
  switch (code) {
    case 'g':
      return add(entry.line.empty() ? std::string_view(entry.ratings.puzzle) : entry.line);
    case 'k':
      return add(entry.ratings.puzzle);
    case 'i':
      return add(entry.cells);
    case 'n':
      return add(std::to_string(entry.number));
    case 'e':
      return add(serate_time(entry.seconds));
    case 'r':
      return add(rating_text(rating.er));
    case 'p':
      return add(rating_text(rating.ep));
    case 'd':
      return add(rating_text(rating.ed));
    case 'R':
      return add(long_name(rating.er_name));
    case 'P':
      return add(long_name(rating.ep_name));
    case 'D':
      return add(long_name(rating.ed_name));
    case 'S':
      return add(short_name(rating.er_name));
    case 'T':
      return add(short_name(rating.ep_name));
    case 'U':
      return add(short_name(rating.ed_name));
    case 't':
      return add("\t");
    case 'l':
      return add("\n");
    case '%':
      return add("%");
    default:
      return false;
  }
}

}  // namespace

std::string serate_text(std::string_view format, const SerateEntry& entry) {
  const NamedRating rating = entry.ratings.explainer.value_or(unrated(entry.ratings.failure));
  std::string text;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%') {
      text += format[at];
    } else if (++at == format.size() || !add_serate_field(text, format[at], entry, rating)) {
      throw InputError(
          fmt::format("--format has no field '{}'; it has %g %k %i %n %e %r %p %d %R %P %D %S %T %U %t %l and %%",
                      excerpt(format.substr(at - 1, 2))));
    }
  }
  text += '\n';
  return text;
}

}  // namespace kempe
