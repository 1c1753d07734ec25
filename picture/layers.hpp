#pragma once

#include <map>
#include <string>
#include <vector>

#include "kempe/picture/canvas.hpp"

namespace kempe {

// Several drawings as one, of which a page shows one at a time. A shape that several have is written once.
class Layers {
 public:
  // The drawings are numbered from 0. The order of shapes within one is not kept.
  void add(const Canvas& drawing);
  // As groups of class `layer`, whose data-lines lists their drawings, as in "0 3-7". Those of drawing 0 are also of
  // class `shown`. If there is only that drawing, it stands as it is.
  void write(Canvas& canvas) const;

 private:
  int count_ = 0;
  std::string first_;
  std::map<std::string, std::vector<int>> drawings_;  // of each shape
};

}  // namespace kempe
