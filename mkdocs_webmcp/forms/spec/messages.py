"""Messages that may be templates: a check's `message`, and `fetch.success`."""

from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.templates.syntax import has_template
from mkdocs_webmcp.forms.spec.templates.variables import Tree


def compile_message(context: BlockContext, text: str, path: KeyPath) -> Tree:
    """Text that is not a valid template is shown as it stands."""
    if not has_template(text):
        return text
    compiler = context.compiler()
    try:
        tree = compiler.compile(text)
    except InputError as error:
        context.compilers.remove(compiler)
        message = f"'{path[-1]}' is shown as it stands, since {error.message}"
        context.diagnostics.note(path, "likely-slip", message, error.line)
        return text
    compiler.report_notes(path, context.diagnostics)
    return tree
