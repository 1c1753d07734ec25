#pragma once

#include <string>

#include "kempe/picture/picture.hpp"

namespace kempe {

// A map's digits take these in turn, as the classes colour1, colour2 and so on.
inline constexpr int kMapColours = 8;

// What a page needs after page_picture_style() for pictures of a geometry that is not plain.
std::string page_variant_style();

// Wraps shapes in an <svg> element of this size, with the theme's style and paper. `name` is read out in place of it.
std::string svg_element(double width, double height, Theme theme, const std::string& name, const std::string& shapes,
                        bool is_variant = false);

}  // namespace kempe
