"""The parts of MATLAB's language that toolbox calls rely on."""
