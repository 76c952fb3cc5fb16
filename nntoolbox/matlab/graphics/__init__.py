"""MATLAB's plotting functions, over matplotlib.

A handle is matplotlib's own object. It carries a `nodes.Node`, which holds MATLAB's properties and
draws from them: `windows` has the node of a figure, `frames` that of axes, and `curves`, `regions`,
`grids`, `texts` and `legends` those of what is in axes. The other modules with functions for
scripts only read arguments and set properties.
"""
