project = html_title = "Kuhn poker"
html_theme = "furo"
html_show_copyright = False
extensions = ["myst_parser", "rulespec.rulebook.sphinx"]

rulebook_games = ["kuhn"]
rulebook_report = "proofs.jsonl"
