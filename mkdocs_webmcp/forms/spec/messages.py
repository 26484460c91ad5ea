"""Messages that may be templates: a check's `message`, and `fetch.success`."""

from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath
from mkdocs_webmcp.forms.spec.plan import Draft
from mkdocs_webmcp.forms.spec.templates.variables import Tree


def compile_message(draft: Draft, text: str, path: KeyPath) -> Tree:
    """Text that is not a valid template stays as it is, and needs no evaluator."""
    if "{{" not in text and "{%" not in text:
        return text
    compiler = draft.compiler()
    try:
        tree = compiler.compile(text)
    except InputError as error:
        draft.compilers.remove(compiler)
        message = f"'{path[-1]}' is shown as it stands, since {error.message}"
        draft.diagnostics.note(path, "likely-slip", message, error.line)
        return text
    compiler.report_notes(path, draft.diagnostics)
    return tree
