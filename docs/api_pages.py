"""What autodoc needs to be told about a public module, which gathers its names from others."""

import re
import sys
from enum import Enum
from importlib import import_module
from inspect import isclass

import attrs
from sphinx.addnodes import pending_xref
from sphinx.domains.python import PyClasslike
from sphinx.pycode import ModuleAnalyzer


def keep_every_name(app, what, name, value, skip, options):
    """A name in `__all__` is shown even if autodoc finds no docstring for it."""
    module = sys.modules.get(app.env.temp_data.get("autodoc:module"))
    is_public = name in getattr(module, "__all__", ()) and getattr(module, name) is value
    return False if is_public and name not in (options.exclude_members or ()) else None


def complete_docstring(app, what, name, value, options, lines):
    """An enum's members make one sentence, and attrs' own long docstrings are left to attrs."""
    short = name.rpartition(".")[2]
    if _is_enum(value) and len(value):
        members = [f"``{each.name}``" for each in value]
        shown = members if len(members) < 12 else [*members[:3], "…", members[-1]]
        lines += ["", f"Members: {', '.join(shown)}.", ""]
    elif short in attrs.__all__ and getattr(attrs, short) is value:
        lines[:] = [f"The same as ``attrs.{short}``.", ""]
    elif what == "module":
        _gather_constants(value)


def _gather_constants(public):
    """Autodoc looks for a constant's docstring only in the module that it is describing."""
    gathered = ModuleAnalyzer.for_module(public.__name__).find_attr_docs()
    for path, module in list(sys.modules.items()):
        for name in public.__all__ if path.startswith("rulespec.") else ():
            if vars(module).get(name) is getattr(public, name):
                found = ModuleAnalyzer.for_module(path).find_attr_docs()
                if ("", name) in found:
                    gathered["", name] = [*found["", name], ":meta hide-value:", ""]


def tidy_signature(app, what, name, value, options, signature, result):
    """An enum shows no arguments. A `<repr>` would stop Sphinx from parsing a signature."""
    if _is_enum(value):
        return "", None
    if "<" not in (signature or ""):
        return None
    signature = re.sub(r"<(?:enum|class) '(?:[\w.]+\.)?(\w+)'>", r"\1", signature)
    return re.sub(r"<(?:[^<>]|<\w+>)*>", "...", signature), result


class PublicClass(PyClasslike):
    """A class is indexed under its public names only. Several modules may give the same one."""

    def run(self):
        self.options.pop("canonical", None)
        return super().run()


def forbid_guessing(app, doctree):
    """Sphinx would link a bare `State` to any game's, though it may be a type variable."""
    for node in doctree.findall(pending_xref):
        if node.get("refdomain") == "py":
            node.attributes.pop("refspecific", None)


def link_to_public_name(app, env, node, text):
    """A type or a name links to its entry on this page, or else to one on another page."""
    if node["refdomain"] != "py" or not node.get("py:module"):
        return None
    python = env.domains.python_domain
    home, _, short = node["reftarget"].rpartition(".")
    if home and not home.startswith("rulespec"):
        return None
    value = getattr(sys.modules.get(home), short, None)
    same = [each for each in python.modules if vars(import_module(each)).get(short, each) is value]
    general = [each for each in python.modules if each.startswith("rulespec.authoring")]
    for module in (node["py:module"], "rulespec", *(same if home else general)):
        if (name := f"{module}.{short}") in python.objects:
            return python.resolve_xref(env, node["refdoc"], app.builder, "obj", name, node, text)
    return None


def _is_enum(value):
    return isclass(value) and issubclass(value, Enum)


def setup(app):
    app.setup_extension("sphinx.ext.autodoc")
    for kind in ("class", "exception"):
        app.add_directive_to_domain("py", kind, PublicClass, override=True)
    app.connect("autodoc-skip-member", keep_every_name)
    app.connect("autodoc-process-docstring", complete_docstring)
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("doctree-read", forbid_guessing)
    app.connect("missing-reference", link_to_public_name)
    return {"parallel_read_safe": True}
