site_name: Widget gallery
site_description: Widgets for documentation sites, in YAML alone
site_url: https://example.com/

theme:
  name: material
  font: false
  features:
    - content.code.copy
    - navigation.instant
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

plugins:
  - search
  - webmcp

hooks:
  - endpoints.py

markdown_extensions:
  - pymdownx.superfences
  - pymdownx.highlight:
      extend_pygments_lang:
        - { name: block, lang: yaml }
  - pymdownx.tabbed:
      alternate_style: true
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true

nav:
  - index.md
  - install.md
  - methods.md
  - jobs.md
  - config.md
  - calculator.md
  - software.md
  - checks.md
  - feedback.md
  - console.md
