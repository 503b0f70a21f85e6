"""The engine that compiles the trick of a `TableGame`.

It knows no error messages. Wherever Python might fail or differ, compiled code raises
`GiveUpError` or one of numba's own errors, and Python plays that game instead.
"""
