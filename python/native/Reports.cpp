//===- Reports.cpp - Diagnostics, remarks and statistics for Python -------===//

#include "Reports.h"

#include <nanobind/stl/string.h>

using namespace pare;
using namespace pare::python;

void python::appendTo(MlirStringRef part, void *text) {
  static_cast<std::string *>(text)->append(part.data, part.length);
}

nb::str python::decode(std::string_view bytes) {
  PyObject *text = PyUnicode_DecodeUTF8(
      bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "replace");
  if (!text)
    throw nb::python_error();
  return nb::steal<nb::str>(text);
}

nb::object python::getReportClass(const char *name) {
  return nb::module_::import_("pare.reports").attr(name);
}

void python::raise(nb::handle exception) {
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
  throw nb::python_error();
}

Position Position::of(MlirLocation location) {
  if (mlirLocationIsAFileLineColRange(location))
    return {toString(mlirIdentifierStr(
                mlirLocationFileLineColRangeGetFilename(location))),
            mlirLocationFileLineColRangeGetStartLine(location),
            mlirLocationFileLineColRangeGetStartColumn(location)};
  std::vector<MlirLocation> parts;
  if (mlirLocationIsAName(location)) {
    parts = {mlirLocationNameGetChildLoc(location)};
  } else if (mlirLocationIsACallSite(location)) {
    parts = {mlirLocationCallSiteGetCallee(location),
             mlirLocationCallSiteGetCaller(location)};
  } else if (mlirLocationIsAFused(location)) {
    parts.resize(mlirLocationFusedGetNumLocations(location));
    mlirLocationFusedGetLocations(location, parts.data());
  }
  for (MlirLocation part : parts)
    if (Position position = of(part); !position.file.empty())
      return position;
  return {};
}

nb::object Position::toPython() const {
  return getReportClass("Position")(decode(file), line, column);
}

static Diagnostics::Entry record(MlirDiagnostic diagnostic) {
  Diagnostics::Entry entry = {
      mlirDiagnosticGetSeverity(diagnostic),
      Position::of(mlirDiagnosticGetLocation(diagnostic)),
      {},
      {}};
  mlirDiagnosticPrint(diagnostic, appendTo, &entry.message);
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); ++i)
    entry.notes.push_back(record(mlirDiagnosticGetNote(diagnostic, i)));
  return entry;
}

static MlirLogicalResult handle(MlirDiagnostic diagnostic, void *self) {
  static_cast<Diagnostics *>(self)->entries.push_back(record(diagnostic));
  return mlirLogicalResultSuccess();
}

Diagnostics::Diagnostics(MlirContext context)
    : context(context), handler(mlirContextAttachDiagnosticHandler(
                            context, handle, this, nullptr)) {}

Diagnostics::~Diagnostics() {
  mlirContextDetachDiagnosticHandler(context, handler);
}

static nb::list convert(const std::vector<Diagnostics::Entry> &entries) {
  static constexpr const char *severities[] = {"error", "warning", "note",
                                               "remark"};
  nb::list list;
  for (const Diagnostics::Entry &entry : entries)
    list.append(getReportClass("Diagnostic")(
        severities[entry.severity], entry.position.toPython(),
        decode(entry.message), nb::tuple(convert(entry.notes))));
  return list;
}

nb::list Diagnostics::toPython() const { return convert(entries); }

void Diagnostics::raise(const char *kind, std::string_view message) const {
  python::raise(getReportClass(kind)(decode(message), toPython()));
}

PareListener PassReports::getListener() {
  auto addRemark = [](const PareRemark *it, void *self) {
    static_cast<PassReports *>(self)->remarks.push_back(
        {it->isMissed, toString(it->pass), toString(it->name),
         toString(it->function), Position::of(it->location),
         toString(it->message)});
  };
  auto addStatistic = [](const PareStatistic *it, void *self) {
    static_cast<PassReports *>(self)->statistics.push_back(
        {toString(it->pass), toString(it->name), it->value});
  };
  return {addRemark, addStatistic, this};
}

nb::list PassReports::getRemarks() const {
  nb::list list;
  nb::object make = getReportClass("Remark");
  for (const Remark &it : remarks)
    list.append(make(it.isMissed ? "missed" : "passed", it.pass, it.name,
                     decode(it.function), it.position.toPython(),
                     decode(it.message)));
  return list;
}

nb::dict PassReports::getStatistics() const {
  nb::dict byPass;
  for (const Statistic &it : statistics)
    byPass.attr("setdefault")(it.pass, nb::dict())[it.name.c_str()] = it.value;
  return byPass;
}
