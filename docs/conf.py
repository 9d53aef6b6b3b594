"""Builds the site: `make docs`.

`-D rulebook_source=0` leaves the Python out of the rulebook and the theorems.
`-D rulebook_python=0` leaves out Pyodide, which npm fetches, and the pages that need it say so.
`-D html_baseurl=URL` gives the site's address, which link previews need for their picture.
`-D translations=` leaves out the French site.
`-D rulebook_report=FILE` reads another report of the prover; with no FILE, theorems are left out.
"""

import sys
from pathlib import Path

sys.path += [str(Path(__file__).parent), str(Path(__file__).parents[1])]

project = "rulespec"
html_title = "rulespec"
language = "en"
locale_dirs = ["locale"]
gettext_compact = "pages"

extensions = [
    "myst_parser",
    "rulespec.rulebook.sphinx",
    "api_pages",
    "downloads",
    "coverage_table",
    "languages",
    "untranslated",
]
exclude_patterns = ["examples"]  # Packages of their own, one with its own site.
myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3
smartquotes = False
rulebook_python = True
rulebook_preview = "preview.png"  # `python -m tools.site_images` draws it.
rulebook_figures = "option-figures.jsonl"

default_role = "py:obj"  # In a docstring, `name` is code, and a link if the name is public.
add_module_names = False
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_copy_source = False
html_show_search_summary = False  # It would fetch every chapter that a search finds.
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["languages.css", "site.css"]
html_favicon = "_static/favicon.svg"
templates_path = ["_templates"]
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#a63a08",
        "color-brand-content": "#a63a08",
        "color-brand-visited": "#a63a08",
    },
    "dark_css_variables": {
        "color-brand-primary": "#ffa057",
        "color-brand-content": "#ffa057",
        "color-brand-visited": "#ffa057",
    },
}
