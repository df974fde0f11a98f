//===- Function.cpp - A compiled function for Python ----------------------===//

#include "Function.h"

#include "../GIL.h"

#include "Call.h"

#include <alloca.h>
#include <cstdio>
#include <map>

using namespace pare;
using namespace pare::python;

namespace {
class Function {
public:
  Function(std::shared_ptr<Compilation> owner, Signature signature);

  nb::object call(std::span<PyObject *const> arguments);

  PyMethodDef definition;

private:
  void checkCallable(size_t numArguments) const;
  Function &getStrided(const std::vector<unsigned> &positions);
  void run(Call &call, void *const *addresses);

  std::shared_ptr<Compilation> owner;
  Signature signature;
  std::string name, description;
  /// The size of all arguments and results.
  size_t numWords = 0;
  const Parameter *unsupported = nullptr;
  std::map<std::vector<unsigned>, std::unique_ptr<Function>> variants;
};
} // namespace

static PyObject *callFromPython(PyObject *self, PyObject *const *arguments,
                                Py_ssize_t count) noexcept {
  try {
    auto *function =
        static_cast<Function *>(PyCapsule_GetPointer(self, nullptr));
    return function->call({arguments, static_cast<size_t>(count)})
        .release()
        .ptr();
  } catch (nb::python_error &error) {
    error.restore();
  } catch (const std::exception &error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

Function::Function(std::shared_ptr<Compilation> owner, Signature given)
    : owner(std::move(owner)), signature(std::move(given)),
      name(decode(signature.name).c_str()) {
  auto list = [&](const std::vector<Parameter> &all, Parameter::Kind refused) {
    std::string types;
    for (const Parameter &it : all) {
      types += (types.empty() ? "" : ", ") + it.type;
      numWords += it.numWords;
      if (it.kind == Parameter::Unsupported || it.kind == refused)
        unsupported = &it;
    }
    return "(" + types + ")";
  };
  description = name + list(signature.parameters, Parameter::Unsupported);
  description += " -> " + list(signature.results, Parameter::UnrankedMemRef);
  definition = {name.c_str(),
                reinterpret_cast<PyCFunction>(
                    reinterpret_cast<void (*)()>(callFromPython)),
                METH_FASTCALL, description.c_str()};
}

void Function::checkCallable(size_t numArguments) const {
  if (unsupported)
    refuse(PyExc_TypeError, *unsupported,
           "has the type " + unsupported->type + ", which Python cannot pass");
  size_t count = signature.parameters.size();
  if (numArguments == count)
    return;
  std::string tally = "takes " + std::to_string(count) +
                      (count == 1 ? " argument" : " arguments") + ", not " +
                      std::to_string(numArguments);
  if (numArguments < count)
    refuse(PyExc_TypeError, signature.parameters[numArguments],
           "is missing: the function " + tally);
  raise(nb::handle(PyExc_TypeError)(decode(name + "() " + tally)));
}

Function &Function::getStrided(const std::vector<unsigned> &positions) {
  if (auto found = variants.find(positions); found != variants.end())
    return *found->second;
  try {
    auto variant = std::make_unique<Function>(
        owner, owner->loadStrided(signature.name, positions));
    // Another thread may have been faster.
    return *variants.try_emplace(positions, std::move(variant)).first->second;
  } catch (nb::python_error &error) {
    if (!error.matches(getReportClass("CompileError")))
      throw;
    const Parameter &first = signature.parameters[positions.front()];
    nb::str cause(nb::handle(error.value().attr("error_diagnostics")[0]));
    refuse(PyExc_ValueError, first,
           "must have the strides of a " + first.type + "\n" + cause.c_str());
  }
}

void Function::run(Call &call, void *const *addresses) {
  // Python and C each have a buffer.
  if (nb::handle stream = owner->mayPrint ? PySys_GetObject("stdout") : nullptr;
      stream && nb::hasattr(stream, "flush"))
    stream.attr("flush")();
  for (Handle *gift : call.gifts)
    gift->numReferences = 0;
  bool locks =
      owner->hasGlobalObjects ||
      (call.sharesObjects && (!owner->isAtomic || owner->mayWriteCells));
  bool prints = owner->mayPrint, succeeded = false;
  PareError error;
  {
    WithoutGIL released;
    std::unique_lock lock(owner->counts, std::defer_lock);
    if (locks)
      lock.lock();
    for (PareObject *object : call.consumed)
      pare_rc_retain(object);
    succeeded =
        pareFunctionCall(signature.function, addresses,
                         addresses + signature.parameters.size(), &error);
    if (prints)
      std::fflush(stdout);
  }
  if (locks)
    owner->releaseDeferred();
  if (succeeded)
    return;
  nb::str message = decode({error.message, error.length});
  Position position = {error.file, static_cast<int>(error.line),
                       static_cast<int>(error.column)};
  raise(getReportClass("CheckError")(message, position.toPython()));
}

nb::object Function::call(std::span<PyObject *const> arguments) {
  size_t count = arguments.size(), numResults = signature.results.size();
  if (count != signature.parameters.size() || unsupported)
    checkCallable(count);
  auto *words = static_cast<Word *>(alloca(sizeof(Word) * numWords));
  auto **addresses =
      static_cast<void **>(alloca(sizeof(void *) * (count + numResults)));
  Call call = {
      owner,
      {static_cast<PyArrayObject **>(alloca(sizeof(void *) * count)), count}};
  for (unsigned i = 0; i < count + numResults; ++i) {
    const Parameter &it =
        i < count ? signature.parameters[i] : signature.results[i - count];
    if (i < count)
      call.pass(i, it, arguments[i], words);
    addresses[i] = std::exchange(words, words + it.numWords);
  }
  if (!call.strided.empty())
    return getStrided(call.strided).call(arguments);

  run(call, addresses);
  auto receive = [&](size_t i) {
    return call.receive(signature.results[i],
                        static_cast<Word *>(addresses[count + i]));
  };
  if (numResults <= 1)
    return numResults == 0 ? nb::none() : receive(0);
  nb::object results = check(PyTuple_New(static_cast<Py_ssize_t>(numResults)));
  for (size_t i = 0; i < numResults; ++i)
    PyTuple_SET_ITEM(results.ptr(), i, receive(i).release().ptr());
  return results;
}

nb::object python::createFunction(const std::shared_ptr<Compilation> &owner,
                                  Signature signature) {
  auto *function = new Function(owner, std::move(signature));
  nb::capsule self(
      function, [](void *it) noexcept { delete static_cast<Function *>(it); });
  return check(PyCFunction_New(&function->definition, self.ptr()));
}
