// kempe._native: the only file that touches the interpreter. python/kempe/_native.pyi describes it.

#include <algorithm>
#include <cstring>
#include <exception>
#include <memory>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "kempe/core/words.hpp"
#include "kempe/formats/diagram_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/python/binding/commands.hpp"
#include "kempe/python/binding/worker.hpp"
#include "kempe/service/convert.hpp"
#include "kempe/service/draw.hpp"
#include "kempe/service/notices.hpp"
#include "kempe/service/pictures.hpp"

namespace py = pybind11;

namespace kempe::python {
namespace {

constexpr double kSecondsBetweenLooks = 0.02;  // for Ctrl-C
constexpr double kSecondsToStop = 0.5;
constexpr double kQuickSeconds = 0.005;

// A message may quote bytes that are not UTF-8.
py::str python_text(std::string_view text) {
  PyObject* made = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace");
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(made);
}

// pybind11's own guard takes the lock back in a destructor. When the interpreter exits, that ends a daemon thread by
// unwinding it, which a destructor turns into an abort.
void without_gil(const std::function<void()>& work) {
  std::exception_ptr failure;
  PyThreadState* state = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  PyEval_RestoreThread(state);
  if (failure) std::rethrow_exception(failure);
}

// `given` is the bytes of a file, or a tuple of texts.
Items items_in(const py::handle& given) {
  Items items;
  if (py::isinstance<py::bytes>(given)) return {.file = given.cast<std::string_view>()};
  items.texts.resize(py::len(given.cast<py::tuple>()));
  PyObject** item = PySequence_Fast_ITEMS(given.ptr());
  for (std::string_view& text : items.texts) {
    Py_ssize_t size = 0;
    const char* bytes = PyUnicode_AsUTF8AndSize(*item++, &size);
    if (bytes == nullptr) throw py::error_already_set();
    text = {bytes, static_cast<std::size_t>(size)};
  }
  return items;
}

// In a tenth of the time that Python would take.
bool are_texts(const py::tuple& given) {
  PyObject** items = PySequence_Fast_ITEMS(given.ptr());
  return std::all_of(items, items + given.size(), [](PyObject* item) { return PyUnicode_Check(item); });
}

// Hands the news of a call to its Python half, a `_Listener` of python/kempe/_calls.py.
class Reporter {
 public:
  explicit Reporter(const py::object& listener)
      : listener_(listener), results_(listener.attr("results")), kind_(listener.attr("kind")) {}

  void report(News news) {
    for (const Answer& answer : news.answers) take(answer);
    listener_.attr("advance")(news.done, news.total);
    for (Question& question : news.questions) {
      question.reply.set_value(listener_.attr("deduce")(question.rule, question.position).cast<std::string>());
    }
  }

 private:
  void take(const Answer& answer) {
    if (const std::optional<Failure>& failure = answer.failure) {
      listener_.attr("fail")(failure->line, python_text(failure->cause), failure->is_timeout);
    }
    for (const std::string& warning : answer.warnings) listener_.attr("warn")(python_text(warning));
    add_results(answer.lines);
    if (!answer.facts.empty()) listener_.attr("note")(answer.facts, !answer.lines.empty());
  }

  // A puzzle is counted in less time than Python takes to call a function or to make a text. So the results of an
  // answer share its lines, and are made without running Python code. They can be in no cycle, and the collector of
  // cycles would take longer over them than all the rest.
  void add_results(const std::string& text) {
    if (text.empty()) return;
    py::list lines;
    lines.append(python_text(text));
    auto* type = reinterpret_cast<PyTypeObject*>(kind_.ptr());
    PyObject* const source = source_slot_.ptr();
    PyObject* const place = place_slot_.ptr();
    PyObject* const shared = lines.ptr();
    PyObject* const places = places_.ptr();
    PyObject* const results = results_.ptr();
    const descrsetfunc set = Py_TYPE(source)->tp_descr_set;
    Py_ssize_t count = 0;
    for (const char* line = text.c_str(); (line = std::strchr(line, '\n')) != nullptr; ++line, ++count) {
      if (count == PyList_Size(places)) places_.append(count);
      PyObject* result = type->tp_alloc(type, 0);
      if (result == nullptr) throw py::error_already_set();
      PyObject_GC_UnTrack(result);
      const bool is_added = set(source, result, shared) == 0 &&
                            set(place, result, PyList_GetItem(places, count)) == 0 &&
                            PyList_Append(results, result) == 0;
      Py_DecRef(result);
      if (!is_added) throw py::error_already_set();
    }
  }

  const py::object& listener_;
  py::list results_;
  py::type kind_;
  py::object source_slot_ = kind_.attr("_source");
  py::object place_slot_ = kind_.attr("_place");
  py::list places_;  // 0, 1, 2 and so on, which results share
};

class Command {
 public:
  Command(const std::string& name, const std::string& json) {
    CommandTable table = item_commands();
    table.merge(run_commands());
    Keywords keywords(json,
                      [call = asking_](int rule, const Position& position) { return (*call)->ask(rule, position); });
    without_gil([&] { work_ = table.at(name)(keywords); });
    keywords.refuse_unread(name);
    is_reusable_ = keywords.allows_reuse();
  }

  bool is_reusable() const { return is_reusable_; }

  void run(const py::object& given, const py::object& listener, bool is_quick) const {
    Items items = items_in(given);
    Reporter reporter(listener);
    if (!is_quick || !run_briefly(items, reporter)) run_aside(given, std::move(items), reporter);
  }

 private:
  // Starting a thread costs more than most counts, so one is first given a moment on the caller's own.
  bool run_briefly(const Items& items, Reporter& reporter) const {
    Call call(Deadline::after(kQuickSeconds));
    try {
      without_gil([&] { work_(items, call); });
    } catch (const TimedOut&) {
      return false;
    }
    if (call.deadline().passed()) return false;
    call.end();
    reporter.report(call.wait(0));
    return true;
  }

  void run_aside(const py::object& given, Items items, Reporter& reporter) const {
    const auto worker = std::make_shared<Worker>(std::move(items));
    if (!is_reusable_) *asking_ = &worker->call();
    worker->start(work_);
    try {
      for (bool has_ended = false; !has_ended;) {
        News news;
        without_gil([&] { news = worker->call().wait(kSecondsBetweenLooks); });
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        has_ended = news.has_ended;
        reporter.report(std::move(news));
      }
    } catch (const std::exception&) {
      give_up(worker, given);
      throw;
    }
    without_gil([&] { worker->finish(); });
  }

  // Work that is slow to stop, such as the report on a large log, must not keep the caller. A thread of Python waits
  // for it instead, which keeps the items alive and the interpreter from exiting under it.
  static void give_up(const std::shared_ptr<Worker>& worker, const py::object& given) {
    bool has_stopped = false;
    without_gil([&] { has_stopped = worker->stop_within(kSecondsToStop); });
    if (has_stopped) return;
    const py::cpp_function wait([worker, given] { without_gil([&] { worker->wait(); }); });
    py::module_::import("kempe._calls").attr("wait_aside")(wait);
  }

  Work work_;
  bool is_reusable_ = false;
  std::shared_ptr<Call*> asking_ = std::make_shared<Call*>();  // a command with rules in Python serves one call
};

Position position_in(const std::string& text, const std::string& json) {
  return service::read_puzzle(text, Keywords(json, {}).notation());
}

Position position_after(Position position, const std::string& json) {
  position.apply(service::Fields(json).step("step", position.geometry()).value());
  return position;
}

py::tuple cells_of(const Position& position) {
  const Geometry& geometry = position.geometry();
  py::list candidates;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    unsigned long long mask = 0;
    for (const Digit digit : position.candidates(cell)) mask |= 1ULL << digit;
    candidates.append(mask);
  }
  return py::make_tuple(position.givens(), position.filling(), candidates);
}

py::list cell_names_of(const Position& position) {
  py::list names;
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell)
    names.append(cell_name(position.geometry(), cell));
  return names;
}

py::list peers_of(const Position& position) {
  py::list peers;
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) peers.append(position.geometry().peers(cell));
  return peers;
}

py::dict houses_of(const Position& position) {
  py::dict houses;
  for (const HouseName& name : position.geometry().house_names()) {
    houses[py::str(house_name(name))] = position.geometry().cells(name.house);
  }
  return houses;
}

std::string picture_of_diagram(const std::string& text, const std::string& geometry, const std::string& caption,
                               const std::string& background) {
  const Diagram diagram = read_diagram(text, GeometrySpec(geometry));
  return service::diagram_picture(diagram, caption, read_symbols(background, diagram.geometry->size()));
}

void raise_own_error(const char* kind, const std::exception& error) {
  const py::object made = py::module_::import("kempe._errors").attr(kind).attr("of_program")(python_text(error.what()));
  PyErr_SetObject(py::type::handle_of(made).ptr(), made.ptr());
}

void translate_error(std::exception_ptr failure) {
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const py::builtin_exception&) {
    throw;
  } catch (const TimedOut& error) {
    raise_own_error("TimedOut", error);
  } catch (const std::runtime_error& error) {  // InputError, and all that is wrong with an experiment's files
    raise_own_error("InputError", error);
  }
}

}  // namespace
}  // namespace kempe::python

PYBIND11_MODULE(_native, module) {
  using kempe::Position;
  namespace own = kempe::python;
  py::register_local_exception_translator(own::translate_error);
  py::class_<own::Command>(module, "Command")
      .def(py::init<const std::string&, const std::string&>())
      .def("is_reusable", &own::Command::is_reusable)
      .def("run", &own::Command::run);
  py::class_<Position>(module, "Position")
      .def(py::init(&own::position_in))
      .def("line", &kempe::position_line)
      .def("grid", &kempe::candidate_grid)
      .def("geometry", [](const Position& position) { return position.geometry().name(); })
      .def("json", &kempe::position_text)
      .def("size", [](const Position& position) { return position.geometry().size(); })
      .def("is_square", [](const Position& position) { return position.geometry().is_square(); })
      .def("cell_names", &own::cell_names_of)
      .def("peers", &own::peers_of)
      .def("picture",
           [](const Position& position) { return kempe::service::Drawing().draw(position).pictures.at(0).text; })
      .def("cells", &own::cells_of)
      .def("houses", &own::houses_of)
      .def("after", &own::position_after);
  module.def("are_texts", &own::are_texts);
  module.def("diagram_picture", &own::picture_of_diagram);
  module.def("tikz", &kempe::service::tikz_picture);
  module.def("version", &kempe::service::version_words);
}
