"""The plugin's settings in `mkdocs.yml`."""

from mkdocs.config import config_options as option
from mkdocs.config.base import BaseConfigOption, Config, ValidationError
from mkdocs.plugins import get_plugin_logger

from mkdocs_webmcp.audit.auditor import level_problem
from mkdocs_webmcp.built.manifest.writer import FILE_NAME, checked_path
from mkdocs_webmcp.built.site import checked_endpoint
from mkdocs_webmcp.vocabulary import REGISTRATIONS

log = get_plugin_logger("webmcp")


class ManifestPath(BaseConfigOption[str | None]):
    def __init__(self) -> None:
        super().__init__()
        self.default = FILE_NAME

    def run_validation(self, value: object) -> str | None:
        if value is None or isinstance(value, bool):
            return None if value is False else FILE_NAME
        try:
            return checked_path(str(value))
        except ValueError as error:
            raise ValidationError(str(error)) from error


class RuleLevels(BaseConfigOption[dict[str, str]]):
    def run_validation(self, value: object) -> dict[str, str]:
        if not isinstance(value, dict | None):
            raise ValidationError("write a line 'RULE: warn', 'RULE: info' or 'RULE: ignore' for each rule")
        levels = {
            str(rule): "off" if level is False else str(level).lower()
            for rule, level in (value or {}).items()
        }
        if problems := [problem for rule, level in levels.items() if (problem := level_problem(rule, level))]:
            raise ValidationError("\n".join(problems))
        return levels


class TrialTokens(BaseConfigOption[list[str]]):
    def __init__(self) -> None:
        super().__init__()
        self.default = []

    def run_validation(self, value: object) -> list[str]:
        if value == []:
            return []
        from mkdocs_webmcp.built.inject import trial_tokens  # Most sites have none.

        given = value if isinstance(value, list) else [value]
        # An `!ENV` that is not set gives None. That is no warning: often only the deploying build has it.
        if any(token in (None, "") for token in given):
            log.info(
                "origin_trial: a token is empty, so it turns WebMCP on for no visitor; "
                "if it comes from !ENV, set that variable for the build that you publish"
            )
        try:
            return [trial_tokens.checked(str(token)) for token in given if token]
        except ValueError as error:
            raise ValidationError(str(error)) from error


class EndpointUrl(BaseConfigOption[str | None]):
    def run_validation(self, value: object) -> str | None:
        try:
            return checked_endpoint(str(value).strip()) if value else None
        except ValueError as error:
            raise ValidationError(str(error)) from error


class PageMenu(option.Type[bool]):
    def post_validation(self, config: Config, key_name: str) -> None:
        if config[key_name] and not config["site_tools"]:
            raise ValidationError("the menu needs the pages' Markdown copies; add 'site_tools: true'")


class WebMCPConfig(Config):
    enabled = option.Type(bool, default=True)
    """Whether the plugin does anything."""

    manifest = ManifestPath()
    """Where in the site the manifest goes, or false for none."""

    styles = option.Type(bool, default=True)
    """Whether pages with a tool link the stylesheet."""

    site_tools = option.Type(bool, default=False)
    """Whether every page registers search_docs, read_page and list_pages."""

    page_menu = PageMenu(bool, default=False)
    """Whether each page has a menu that hands it to an assistant."""

    mcp_url = EndpointUrl()
    """Where the site's MCP endpoint is deployed. The build then writes that endpoint."""

    origin_trial = TrialTokens()
    """One origin trial token, or several."""

    registration = option.Choice(REGISTRATIONS, default="auto")
    """Whether forms become tools through registerTool only where they must, or always."""

    audit = RuleLevels()
    """Audit rules whose level differs from their default."""
