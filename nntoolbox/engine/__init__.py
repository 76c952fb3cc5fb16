"""Outputs and derivatives of a graph of layers. Nothing here knows of `Network`."""
