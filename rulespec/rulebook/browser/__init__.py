"""Running this package in a visitor's browser, with Pyodide in a worker.

`static/python.js` starts it and calls a function. `bundle` gathers the files that it loads.
"""
