function varargout = spread(x)
for k = 1:nargout
  varargout{k} = k*x;
end
end
