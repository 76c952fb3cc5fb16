"""The tables of a study: networks and algorithms compared, errors, inputs and intervals."""
