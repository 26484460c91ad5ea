site_name: Kiln
site_url: https://example.com/manual/
theme: {name: null, custom_dir: theme}
plugins: [search, {webmcp: {site_tools: true}}]
extra: {version: "3"}
