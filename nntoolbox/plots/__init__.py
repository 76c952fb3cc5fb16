"""The toolbox's plots, on matplotlib."""

from nntoolbox.language.cells import HANDLES

HANDLES.extend(["matplotlib", "mpl_toolkits"])
