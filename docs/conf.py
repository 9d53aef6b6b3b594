"""Builds the site: `make docs`.

`-D rulebook_source=0` leaves the Python out of the rulebook and the theorems.
`-D rulebook_report=FILE` reads another report of the prover; with no FILE, theorems are left out.
"""

project = "rulespec"
html_title = "rulespec"
language = "en"

extensions = ["myst_parser", "rulespec.rulebook.sphinx"]
myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3
smartquotes = False

html_theme = "furo"
html_copy_source = False
html_show_search_summary = False  # It would fetch every chapter that a search finds.
html_show_copyright = False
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
