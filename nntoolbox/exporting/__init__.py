"""Write a network as Python, MATLAB, C, ONNX, a workbook or LaTeX."""
