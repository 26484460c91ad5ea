"""`let`: expressions that have a name in every template."""

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.spec.data import name_problem
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.templates.variables import Let

_MAX_CHARACTERS = 20_000
"""Each use of a name repeats its expression in the spec, so names that use names could double without end."""


def compile_lets(context: BlockContext) -> None:
    """A name is known even if its expression is broken, so that one fault gives one error."""
    for name, source in context.block.let.items():
        path = ("let", name)
        is_data = name in context.block.data
        problem = f"{quoted(name)} is also in 'data'; rename one" if is_data else name_problem(name, context)
        if problem:
            context.diagnostics.add(path, problem)
            continue
        compiler = context.compiler()
        tree = context.template(source, path, compiler, expression=True)
        if len(compact(tree)) > _MAX_CHARACTERS:
            tree = None
            context.diagnostics.add(
                path, "with the names that it uses written out, it is too long; simplify it"
            )
        reads_data = bool(compiler.data_used or compiler.extras_used) or any(
            context.lets[other].reads_data for other in compiler.lets_used
        )
        context.lets[name] = Let(source, tree, frozenset(compiler.fields_used), reads_data)
