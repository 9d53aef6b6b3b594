"""The table: a page on which a game's own rules run in the browser.

`static/table.js` knows no game. It sends each tap to `actions.respond`, and shows the HTML and
the link that come back.
"""
