"""MATLAB text to Python text.

`parsing` reads a file into the tree of `syntax`. `program` drives the translation, which is built
up in layers: `expressions`, `calls`, `assignments`, `workspace`, `statements`. What is known of
each value (`kinds`, `scope`) decides between plain Python and a function of `nntoolbox.matlab`.
`code` lays the lines out, and `running` runs them.
"""
