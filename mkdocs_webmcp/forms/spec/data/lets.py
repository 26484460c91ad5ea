"""`let`: expressions that have a name in every template."""

import re
from contextlib import suppress

from jinja2 import nodes

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.spec.data.variables import name_problem
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.variables import Let, Tree

_MAX_CHARACTERS = 20_000
"""Limits a name's compiled size, since the spec repeats its expression wherever the name is used."""


class _LetCompiler(Compiler):
    later: frozenset[str] = frozenset()

    def named(self, name: str) -> Tree:
        return ["let", name]

    def expression(self, node: nodes.Node) -> Tree:
        if isinstance(node, nodes.Name) and node.name in self.later:
            raise InputError(
                f"{quoted(node.name)} is not defined yet; a name may use only the names above it"
            )
        return super().expression(node)


def compile_lets(context: BlockContext) -> None:
    """Compiles each name. A broken one is still defined, so that one fault gives one error."""
    for name, source in context.block.let.items():
        path = ("let", name)
        is_data = name in context.block.data
        problem = f"{quoted(name)} is also in 'data'; rename one" if is_data else name_problem(name, context)
        if problem:
            context.diagnostics.add(path, problem)
            continue
        compiler = context.compiler(_LetCompiler)
        assert isinstance(compiler, _LetCompiler)
        compiler.later = frozenset(one for one in context.block.let if not compiler.knows(one))
        tree = context.template(source, path, compiler, expression=True)
        uses = frozenset(compiler.lets_used).union(*(context.lets[one].uses for one in compiler.lets_used))
        if len(compact([tree, *(context.lets[one].tree for one in uses)])) > _MAX_CHARACTERS:
            tree, uses = None, frozenset()
            context.diagnostics.add(
                path, "with the names that it uses written out, it is too long; simplify it"
            )
        reads_data = bool(compiler.data_used or compiler.extras_used) or any(
            context.lets[other].reads_data for other in compiler.lets_used
        )
        context.lets[name] = Let(
            source, tree, uses, frozenset(compiler.fields_used), reads_data, compiler.reads_settings
        )
    _refuse_encoded_names(context)


def _refuse_encoded_names(context: BlockContext) -> None:
    """Refuses a name with `urlencode` in a URL, since a URL's template would encode it again."""
    lets = context.lets
    encoding = {name for name, let in lets.items() if re.search(r"\|\s*urlencode\b", let.source)}
    encoded = {name for name, let in lets.items() if encoding & {name, *let.uses}}
    for key in ("link", "action") if encoded else ():
        with suppress(InputError):  # Compiling the URL reports it.
            used = {one.name for one in syntax.parse(getattr(context.block, key) or "").find_all(nodes.Name)}
            for name in sorted(used & encoded):
                message = (
                    f"{quoted(name)} would be encoded a second time; move its urlencode from 'let' to here"
                )
                context.diagnostics.add((key,), message)
