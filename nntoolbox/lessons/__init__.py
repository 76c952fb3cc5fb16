"""Five lessons with sliders. In a notebook: ``explore(neuron)``.

Each is a plain function from its settings to a figure, so it also works without a notebook.
"""

from nntoolbox.lessons.fitting import overfitting
from nntoolbox.lessons.neurons import neuron, perceptron_rule
from nntoolbox.lessons.optimisers import descent, race
from nntoolbox.lessons.sliders import explore

__all__ = ["descent", "explore", "neuron", "overfitting", "perceptron_rule", "race"]
