site_name: First release
site_url: https://example.com/manual/
theme: {name: mkdocs, highlightjs: false}
plugins: [search, {webmcp: {site_tools: true}}]
extra: {link_version: "2.4"}
extra_javascript: [scripts/tyre-pressure.js]
