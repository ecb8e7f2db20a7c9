"""Makes Python import from onscope's throwaway copy what it would import from the user's project."""

import importlib.machinery
import importlib.util
import os
import sys

PROJECT = os.environ.get("ONSCOPE_COPY_OF", "")
COPY = os.environ.get("ONSCOPE_COPY", "")


def in_copy(path):
    if not os.path.isabs(path):
        return path
    real = os.path.realpath(path) + os.sep
    if real.startswith(PROJECT + os.sep) and not real.startswith(COPY + os.sep):
        return os.path.normpath(COPY + real[len(PROJECT):])
    return path


class CopyFinder:
    """An editable install either extends sys.path or, as setuptools does for a flat layout, adds a finder."""

    def __init__(self, finder):
        self.finder = finder

    def __getattr__(self, name):
        return getattr(self.finder, name)

    def find_spec(self, name, path=None, target=None):
        spec = self.finder.find_spec(name, path, target)
        if spec is None or not spec.origin or in_copy(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(in_copy(spec.origin)):
            return None
        return importlib.util.spec_from_file_location(name, in_copy(spec.origin))


def redirect(finder):
    if "editable" in getattr(finder, "__module__", "") and hasattr(finder, "find_spec"):
        return CopyFinder(finder)
    return finder


def run_hidden_sitecustomize():
    here = os.path.dirname(os.path.abspath(__file__))
    others = [folder for folder in sys.path if os.path.abspath(folder) != here]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec is not None and "onscope-copy-" not in (spec.origin or ""):
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


if PROJECT and COPY:
    sys.path[:] = [in_copy(folder) for folder in sys.path]
    sys.meta_path[:] = [redirect(finder) for finder in sys.meta_path]
run_hidden_sitecustomize()
