"""The plugin's settings in `mkdocs.yml`."""

from pathlib import PureWindowsPath

from mkdocs.config import config_options as option
from mkdocs.config.base import BaseConfigOption, Config, ValidationError

from mkdocs_webmcp.audit.auditor import level_fault
from mkdocs_webmcp.built.manifest import FILE_NAME


class ManifestPath(BaseConfigOption[str | None]):
    def __init__(self) -> None:
        super().__init__()
        self.default = FILE_NAME

    def run_validation(self, value: object) -> str | None:
        if value is None or isinstance(value, bool):
            return None if value is False else FILE_NAME
        path = PureWindowsPath(str(value))  # It knows both kinds of separator.
        if path.anchor or ".." in path.parts or path.suffix != ".json":
            raise ValidationError(
                f"'{value}' is not a .json path within the site; write {FILE_NAME} or false"
            )
        return path.as_posix()


class RuleLevels(BaseConfigOption[dict[str, str]]):
    def run_validation(self, value: object) -> dict[str, str]:
        if not isinstance(value, dict | None):
            raise ValidationError("write a line 'RULE: warn', 'RULE: info' or 'RULE: ignore' for each rule")
        levels = {str(rule): str(level).lower() for rule, level in (value or {}).items()}
        if faults := [fault for rule, level in levels.items() if (fault := level_fault(rule, level))]:
            raise ValidationError("\n".join(faults))
        return levels


class WebMCPConfig(Config):
    enabled = option.Type(bool, default=True)
    """Whether the plugin does anything."""

    manifest = ManifestPath()
    """Where in the site the manifest goes, or false for none."""

    styles = option.Type(bool, default=True)
    """Whether pages with a tool link the stylesheet."""

    audit = RuleLevels()
    """Audit rules whose level differs from their default."""
