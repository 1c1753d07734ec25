#pragma once

#include <string>

#include "kempe/picture/picture.hpp"

namespace kempe {

// Wraps shapes in an <svg> element of this size, with the theme's style and paper. `name` is read out in place of it.
std::string svg_element(double width, double height, Theme theme, const std::string& name, const std::string& shapes);

}  // namespace kempe
