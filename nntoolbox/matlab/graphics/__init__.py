"""MATLAB's plotting functions, over matplotlib. A handle is matplotlib's own object."""
